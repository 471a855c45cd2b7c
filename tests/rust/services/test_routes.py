"""Services that are gathered before there is a server."""

import pytest

from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Status
from generated.rust.tonic.service import Routes, RoutesBuilder
from generated.rust.tonic.transport import Server
from generated.rust.tonic.transport.server import Router
from generated.rust.tonic_health.pb import HealthCheckRequest
from generated.rust.tonic_health.pb.health_client import HealthClient
from generated.rust.tonic_health.server import health_reporter
from tests.rust.services.support import ANY_PORT, depot, run_async


async def served_by(router):
    """Which of the two services answer."""
    assert isinstance(router, Router)
    names = set()
    async with await router.start(ANY_PORT) as server:
        url = f"http://{server.local_addr()}"
        calls = {
            "depot": (await DepotClient.connect(url)).get_shelf(ShelfQuery()),
            "health": (await HealthClient.connect(url)).check(HealthCheckRequest()),
        }
        for name, call in calls.items():
            try:
                await call
                names.add(name)
            except Status as status:
                assert status.code() == Code.Unimplemented
    return names


@run_async
async def test_a_server_has_the_routes_of_that_moment():
    server, builder = Server.builder(), RoutesBuilder.default()
    none = builder.routes()
    builder.add_service(depot())
    copy = builder.clone()
    builder.add_service(health_reporter()[1])
    assert await served_by(server.add_routes(builder.routes())) == {"depot", "health"}
    assert await served_by(server.add_routes(copy.routes())) == {"depot"}
    assert await served_by(server.add_routes(none)) == set()


@run_async
async def test_routes_and_routers_take_further_services():
    health, routes = health_reporter()[1], Routes.new(depot())
    for router in (
        Server.builder().add_routes(routes).add_service(health),
        Server.builder().add_routes(routes.clone().add_service(health).prepare()),
        Server.builder().add_routes(
            RoutesBuilder.from_(routes).add_service(health).routes()
        ),
    ):
        assert await served_by(router) == {"depot", "health"}


def test_mistakes_are_refused():
    with pytest.raises(ValueError, match=r"showcase\.Depot was already added"):
        Routes.new(depot()).add_service(depot())
    with pytest.raises(TypeError, match="expected Routes, got RoutesBuilder"):
        Server.builder().add_routes(Routes.builder())
    with pytest.raises(TypeError, match="use add_routes"):
        Server.builder().add_service(Routes.default())
