"""A depot that asks for a token, reports its health, and says what was wrong."""

import hmac
from collections.abc import Mapping, Sequence

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.transport import Server
from generated.rust.tonic_health.server import HealthReporter, health_reporter
from generated.rust.tonic_types import ErrorDetails


class Shelves(Depot):
    def __init__(self, labels: Mapping[int, Sequence[str]]) -> None:
        self._labels = labels

    async def get_shelf(self, request: Request[ShelfQuery]) -> Response[Shelf]:
        number = request.into_inner().number
        if number < 1:
            details = ErrorDetails.with_bad_request_violation("number", "starts at 1")
            raise Status.with_error_details(Code.InvalidArgument, "bad query", details)
        if number not in self._labels:
            details = ErrorDetails.with_resource_info("shelf", str(number), "", "")
            raise Status.with_error_details(Code.NotFound, "no such shelf", details)
        return Response.new(Shelf(number=number, labels=self._labels[number]))


class CheckToken:
    """The server's interceptor."""

    def __init__(self, token: str) -> None:
        self._expected = f"Bearer {token}".encode()

    def call(self, request: Request[None]) -> Request[None]:
        given = request.metadata().get("authorization") or ""
        # Unlike `==`, this does not tell by its speed how much of a guess was right.
        if not hmac.compare_digest(given.encode(), self._expected):
            raise Status.unauthenticated("no valid token")
        return request


async def router(depot: Depot, token: str) -> tuple[Server, HealthReporter]:
    """What to serve. Only the depot needs the token, so that probes can do without."""
    reporter, health = health_reporter()
    await reporter.set_serving(DepotServer)
    secured = DepotServer.with_interceptor(depot, CheckToken(token))
    return Server.builder().add_service(health).add_service(secured), reporter
