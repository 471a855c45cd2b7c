"""Run with `python -m unittest examples.secured_depot.rust_style.test_depot`."""

import unittest

from examples.secured_depot.rust_style.client import with_token
from examples.secured_depot.rust_style.server import Shelves, router
from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import DepotServer
from generated.rust.tonic import Code, Request, Status
from generated.rust.tonic.transport import Endpoint
from generated.rust.tonic_health import ServingStatus
from generated.rust.tonic_health.pb import HealthCheckRequest
from generated.rust.tonic_health.pb.health_client import HealthClient
from generated.rust.tonic_types import BadRequest

TOKEN = "open sesame"
DEPOT = Shelves({1: ["books"]})


class HandlerTest(unittest.IsolatedAsyncioTestCase):
    """A handler is a plain method, which needs no server."""

    async def test_a_missing_shelf_is_named(self) -> None:
        with self.assertRaises(Status) as caught:
            await DEPOT.get_shelf(Request.new(ShelfQuery(number=2)))
        resource = caught.exception.get_details_resource_info()
        self.assertEqual(caught.exception.code(), Code.NotFound)
        self.assertEqual(resource and resource.resource_name, "2")


class ServerTest(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self) -> None:
        services, self.reporter = await router(DEPOT, TOKEN)
        server = await services.start("127.0.0.1:0")
        self.addAsyncCleanup(server.abort)
        self.channel = await Endpoint.new(f"http://{server.local_addr()}").connect()

    async def test_the_token_opens_the_depot(self) -> None:
        response = await with_token(self.channel, TOKEN).get_shelf(ShelfQuery(number=1))
        self.assertEqual(response.into_inner().labels, ["books"])

    async def test_a_wrong_or_missing_token_is_refused(self) -> None:
        for client in (
            with_token(self.channel, "guess"),
            DepotClient.new(self.channel),
        ):
            with self.assertRaises(Status) as caught:
                await client.get_shelf(ShelfQuery(number=1))
            self.assertEqual(caught.exception.code(), Code.Unauthenticated)

    async def test_the_client_learns_which_field_was_wrong(self) -> None:
        with self.assertRaises(Status) as caught:
            await with_token(self.channel, TOKEN).get_shelf(ShelfQuery(number=0))
        self.assertEqual(
            caught.exception.get_error_details().bad_request(),
            BadRequest.with_violation("number", "starts at 1"),
        )

    async def test_health_needs_no_token(self) -> None:
        health = HealthClient.new(self.channel)
        request = HealthCheckRequest(service=DepotServer.NAME)
        response = await health.check(request)
        self.assertEqual(response.get_ref().status, ServingStatus.Serving.into())
        await self.reporter.set_not_serving(DepotServer)
        response = await health.check(request)
        self.assertEqual(response.get_ref().status, ServingStatus.NotServing.into())
