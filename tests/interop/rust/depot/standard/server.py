"""server.rs, in the Rust style, with both services on one port."""

import asyncio
import sys
from datetime import timedelta

from generated.rust.showcase import Shelf
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Code, Response, Status
from generated.rust.tonic.metadata import MetadataMap
from generated.rust.tonic.transport import Server
from generated.rust.tonic_health.server import health_reporter
from generated.rust.tonic_types import (
    BadRequest,
    ErrorDetail,
    ErrorDetails,
    FieldViolation,
    Help,
    LocalizedMessage,
    QuotaFailure,
    QuotaViolation,
    RetryInfo,
)


async def main():
    reporter, health = health_reporter()
    await reporter.set_serving(DepotServer)
    router = Server.builder().add_service(health)
    router.add_service(DepotServer.new(Failing(reporter)))
    async with await router.start("127.0.0.1:0") as server:
        port = server.local_addr().port()
        print(port, port, flush=True)
        await asyncio.to_thread(sys.stdin.read)


class Failing(Depot):
    def __init__(self, reporter):
        self.reporter = reporter

    async def get_shelf(self, request):
        reporter = self.reporter.clone()
        match request.into_inner().number:
            case 0:
                raise one_of_each()
            case 1:
                raise in_a_list()
            case 2:
                raise Status.with_error_details(Code.Aborted, "", ErrorDetails.new())
            case 3:
                raise Status.not_found("no details")
            case 4:
                raise Status.with_details(Code.Internal, "damaged", b"\xff")
            case 5:
                await reporter.set_not_serving(DepotServer)
            case _:
                await reporter.clear_service_status("showcase.Depot")
        return Response.new(Shelf.default())


def one_of_each():
    details = ErrorDetails.with_localized_message("fr", 'étagère "pleine"')
    (
        details.add_help_link("manual", "https://depot.test/manual")
        .set_resource_info("shelf", "7", "clerk", "full")
        .set_request_info("id", "data")
        .add_bad_request_violation("number", "odd")
        .add_bad_request_violation("number", "large")
        .add_precondition_failure_violation("TERMS", "clerk", "unsigned")
        .set_error_info("FULL", "depot.test", {"k": "v"})
        .add_quota_failure_violation("clerk", "too many")
        .set_debug_info(["outer", "inner"], "trace")
        .set_retry_info(1.5)
    )
    return Status.with_error_details(Code.InvalidArgument, "one of each", details)


def in_a_list():
    quota = QuotaViolation(
        api_service="depot.test",
        quota_metric="shelves",
        quota_id="daily",
        quota_dimensions={"region": "north"},
        quota_value=-3,
        futura_quota_value=0,
    )
    field = FieldViolation.new("number", "odd")
    field.reason = "ODD"
    field.localized_message = LocalizedMessage.default()
    details = [
        BadRequest.new([field]).into(),
        ErrorDetail.QuotaFailure(QuotaFailure.new([quota])),
        Help.new([]).into(),
        RetryInfo.new(None).into(),
    ]
    for micros in [0, 7, 20_500, 100_000, 60_000_000]:
        details.append(RetryInfo.new(timedelta(microseconds=micros)).into())
    trailers = MetadataMap.new()
    trailers.insert("shelf", "7")
    return Status.with_error_details_vec_and_metadata(
        Code.Unavailable, "a list", details, trailers
    )


asyncio.run(main())
