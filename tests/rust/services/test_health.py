"""The health service as grpcio's client sees it, and grpcio's own servicers."""

import contextlib

import grpc
import pytest
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import DepotServer
from generated.rust.tonic.server import NamedService
from generated.rust.tonic.transport import Server
from generated.rust.tonic_health import ServingStatus, pb
from generated.rust.tonic_health.pb.health_client import HealthClient
from generated.rust.tonic_health.server import health_reporter
from tests.rust.services.support import ANY_PORT, depot, run_async, serving, until

ANSWER = health_pb2.HealthCheckResponse
DEPOT = health_pb2.HealthCheckRequest(service="showcase.Depot")


@contextlib.asynccontextmanager
async def stub_of(service):
    async with serving(service) as url, grpc.aio.insecure_channel(url[7:]) as channel:
        yield health_pb2_grpc.HealthStub(channel)


async def assert_not_registered(call):
    assert await call.code() is grpc.StatusCode.NOT_FOUND
    assert await call.details() == "service not registered"


@run_async
async def test_check():
    reporter, service = health_reporter()
    async with stub_of(service) as stub:
        whole = await stub.Check(health_pb2.HealthCheckRequest())
        assert whole.status == ANSWER.SERVING
        await assert_not_registered(stub.Check(DEPOT))
        await reporter.set_serving(DepotServer)
        assert (await stub.Check(DEPOT)).status == ANSWER.SERVING
        await reporter.clone().set_not_serving(DepotServer)
        assert (await stub.Check(DEPOT)).status == ANSWER.NOT_SERVING
        await reporter.clear_service_status(DepotServer.NAME)
        await assert_not_registered(stub.Check(DEPOT))


@run_async
async def test_watch_gives_each_status_until_it_is_cleared():
    reporter, service = health_reporter()
    async with stub_of(service) as stub:
        await assert_not_registered(stub.Watch(DEPOT))
        await reporter.set_service_status("showcase.Depot", ServingStatus.Unknown)
        watches = [stub.Watch(DEPOT), stub.Watch(DEPOT)]
        assert [(await each.read()).status for each in watches] == [ANSWER.UNKNOWN] * 2
        for _ in range(2):
            await reporter.set_serving(DepotServer)
            for each in watches:
                assert (await each.read()).status == ANSWER.SERVING
        watches.pop().cancel()
        await until(lambda: len(reporter._statuses["showcase.Depot"]._wakers) == 1)
        await reporter.set_not_serving(DepotServer)
        await reporter.clear_service_status("showcase.Depot")
        assert (await watches[0].read()).status == ANSWER.NOT_SERVING
        assert await watches[0].read() is grpc.aio.EOF


@run_async
async def test_mistakes_are_refused():
    reporter, _ = health_reporter()
    with pytest.raises(TypeError, match="GreeterServer"):
        await reporter.set_serving("showcase.Depot")
    with pytest.raises(TypeError, match="expected ServingStatus"):
        await reporter.set_service_status("", True)
    assert [f"{each}" for each in ServingStatus] == ["Unknown", "Serving", "NotServing"]
    with pytest.raises(TypeError, match=r"expected tonic_health\.ServingStatus, .*pb"):
        await reporter.set_service_status("", ServingStatus.Serving.into())
    with pytest.raises(TypeError, match="GreeterServer"):
        await reporter.set_serving(NamedService)


@pytest.mark.parametrize("number", range(4))
def test_a_status_equals_that_of_a_response_which_reports_it(number):
    status = pb.HealthCheckResponse(status=number).status
    names = [each.name for each in ServingStatus if status == each]
    assert names == [["Unknown"], ["Serving"], ["NotServing"], []][number]


def test_a_response_takes_a_status():
    response = pb.HealthCheckResponse(status=ServingStatus.NotServing)
    assert response.status is pb.health_check_response.ServingStatus.NotServing


@run_async
async def test_any_named_service_is_reported():
    class Own(NamedService):
        NAME = "showcase.Depot"

    reporter, service = health_reporter()
    await reporter.set_not_serving(Own)
    async with stub_of(service) as stub:
        assert (await stub.Check(DEPOT)).status == ANSWER.NOT_SERVING


@pytest.mark.parametrize("servicer", [health.aio.HealthServicer, health.HealthServicer])
@pytest.mark.parametrize("is_alone", [True, False])
@run_async
async def test_a_builder_takes_grpcios_servicer(servicer, is_alone):
    builder = Server.builder()
    health_pb2_grpc.add_HealthServicer_to_server(servicer(), builder)
    with pytest.raises(ValueError, match=r"v1\.Health was already added"):
        builder.add_service(health_reporter()[1])
    router = builder if is_alone else builder.add_service(depot())
    async with await router.start(ANY_PORT) as server:
        url = f"http://{server.local_addr()}"
        client = await HealthClient.connect(url)
        response = await client.check(pb.HealthCheckRequest())
        serving = pb.health_check_response.ServingStatus.Serving
        assert response.into_inner().status == serving
        if not is_alone:
            await (await DepotClient.connect(url)).get_shelf(ShelfQuery())


@run_async
async def test_add_service_takes_a_generic_handler():
    async def echo(request, context):
        return request

    methods = {"Echo": grpc.unary_unary_rpc_method_handler(echo)}
    handler = grpc.method_handlers_generic_handler("test.Raw", methods)
    async with serving(handler) as url, grpc.aio.insecure_channel(url[7:]) as channel:
        assert await channel.unary_unary("/test.Raw/Echo")(b"hello") == b"hello"
