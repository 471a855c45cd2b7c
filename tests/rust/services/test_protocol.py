"""Peers that send too few or too many messages, and services that cannot work."""

import asyncio
import contextlib
import itertools
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import grpc
import pytest

from generated.rust._runtime.tonic import Method, batches
from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.metadata import MetadataMap
from tests.rust.services.support import (
    ANY_PORT,
    Stuck,
    client_of,
    depot,
    forever,
    numbers,
    run_async,
    serving,
    status_of,
)

QUERY = ShelfQuery(number=1)


@pytest.fixture(params=["a known grpcio", "an unknown grpcio"])
def any_grpcio(request, monkeypatch):
    if request.param == "an unknown grpcio":
        monkeypatch.setattr(batches, "IS_SUPPORTED", False)


@contextlib.asynccontextmanager
async def foreign_client(answer):
    """A client of a server on which `answer(context)` serves each single response."""

    async def handle(requests, context):
        await answer(context)

    handler = grpc.stream_stream_rpc_method_handler(handle)
    handlers = dict.fromkeys(["GetShelf", "CountParcels"], handler)
    server = grpc.aio.server(
        handlers=[grpc.method_handlers_generic_handler("showcase.Depot", handlers)]
    )
    url = f"http://127.0.0.1:{server.add_insecure_port(ANY_PORT)}"
    await server.start()
    try:
        yield await DepotClient.connect(url)
    finally:
        await server.stop(0.05)


@pytest.mark.parametrize(
    ("responses", "then_idles"), [(0, False), (2, False), (3, False), (2, True)]
)
@run_async
async def test_a_wrong_number_of_responses_fails(responses, then_idles, any_grpcio):
    async def answer(context):
        for _ in range(responses):
            await context.write(b"")
        if then_idles:
            await forever()

    async with foreign_client(answer) as client:
        for call in (
            client.get_shelf(QUERY),
            client.count_parcels([Shelf()]),
            client.count_parcels(itertools.repeat(Shelf())),
        ):
            status = await status_of(call)
            assert status.code() is Code.Internal
            assert ("More than one" if responses else "Missing") in status.message()


@pytest.mark.parametrize("code", [grpc.StatusCode.OK, grpc.StatusCode.ABORTED])
@run_async
async def test_a_response_waits_for_its_late_status(code, any_grpcio):
    async def answer(context):
        await context.send_initial_metadata((("early", "1"),))
        await context.write(Shelf(number=7).encode_to_vec())
        await asyncio.sleep(0.02)
        context.set_trailing_metadata((("late", "2"),))
        context.set_code(code)

    async with foreign_client(answer) as client:
        if code is grpc.StatusCode.OK:
            ending = await client.get_shelf(QUERY)
            assert (ending.get_ref().number, ending.metadata()["early"]) == (7, "1")
        else:
            ending = await status_of(client.get_shelf(QUERY))
            assert ending.code() is Code.Aborted
    assert ending.metadata()["late"] == "2"


@run_async
async def test_a_response_may_come_before_the_request_has_left():
    async def answer(context):
        await context.write(Shelf(number=7).encode_to_vec())

    # Only a method that takes a `Shelf` can be sent so much.
    method = Method("/showcase.Depot/GetShelf", Shelf, Shelf)
    large = Shelf(labels=["x" * (16 << 20)])
    async with foreign_client(answer) as client:
        for _ in range(3):
            assert (await client._unary(method, large)).get_ref().number == 7


@run_async
async def test_a_unary_call_ends_by_a_cancel_or_a_deadline(any_grpcio):
    server = Stuck()
    async with client_of(depot(get_shelf=server.handler)) as client:
        call = asyncio.create_task(client.get_shelf(QUERY))
        await server.started.wait()
        call.cancel()
        await server.freed.wait()
        assert call.cancelled()
        request = Request.new(QUERY)
        request.set_timeout(0.02)
        status = await status_of(client.get_shelf(request))
        assert status.code() is Code.DeadlineExceeded


@pytest.mark.parametrize("method", ["GetShelf", "ListShelves"])
@pytest.mark.parametrize(
    ("requests", "message"),
    [(0, "Missing request message."), (2, "More than one request message.")],
)
@run_async
async def test_a_wrong_number_of_requests_fails(method, requests, message):
    async with (
        serving(depot()) as url,
        grpc.aio.insecure_channel(url.removeprefix("http://")) as channel,
    ):
        call = channel.stream_stream(f"/showcase.Depot/{method}")([b""] * requests)
        assert await call.code() is grpc.StatusCode.INTERNAL
        assert await call.details() == message


@run_async
async def test_an_ok_status_ends_a_stream_and_fails_a_single_response():
    trailers = MetadataMap.new()
    trailers.insert("total", "1")

    async def at_once(request):
        raise Status.ok("")

    async def later(request):
        ending = Status.with_metadata(Code.Ok, "", trailers)
        return Response.new([Shelf(number=1), ending, Shelf(number=2)])

    service = depot(
        get_shelf=at_once, count_parcels=at_once, browse=at_once, list_shelves=later
    )
    async with client_of(service) as client:
        for call in (client.get_shelf(QUERY), client.count_parcels([])):
            assert (await status_of(call)).code() is Code.Internal
        assert await numbers(await client.browse([QUERY])) == []
        response = await client.list_shelves(QUERY)
        assert await numbers(response) == [1]
        assert (await response.get_ref().trailers())["total"] == "1"


@pytest.mark.parametrize("how", ["whole", "in parts", "not"])
@run_async
async def test_a_deadline_is_passed_on_with_the_metadata(how):
    async def front(request):
        metadata, extensions, query = request.into_parts()
        parts = Request.from_parts(metadata, extensions, query)
        passed = {"whole": request, "in parts": parts, "not": query}[how]
        return await back_client.get_shelf(passed)

    async def back(request):
        seen.append(request.metadata().get("grpc-timeout"))
        return Response.new(Shelf())

    seen, request = [], Request.new(QUERY)
    request.set_timeout(30)
    # The example in tonic's documentation of `set_timeout`.
    assert request.metadata().get("grpc-timeout") == "30000000u"
    async with (
        client_of(depot(get_shelf=back)) as back_client,
        client_of(depot(get_shelf=front)) as client,
    ):
        await client.get_shelf(request)
    (header,) = seen
    assert header is None if how == "not" else 10e6 < int(header[:-1]) < 31e6


def test_a_synchronous_server_refuses_a_service():
    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(TypeError, match=r"grpc\.aio\.server"):
            grpc.server(pool).add_generic_rpc_handlers([depot()])
        with pytest.raises(TypeError, match=r"grpc\.aio\.server"):
            grpc.server(pool, handlers=[depot()])
    with pytest.raises(TypeError, match=r"grpc\.aio\.server"):
        depot().service(SimpleNamespace(method="/showcase.Depot/GetShelf"))


@pytest.mark.parametrize("method", ["get_shelf", "list_shelves", "browse"])
def test_a_handler_that_yields_is_refused(method):
    async def asynchronous(request):
        yield Shelf()

    def plain(request):
        yield Shelf()

    for handler in (asynchronous, plain):
        with pytest.raises(TypeError, match=r"uses yield.*Response\.new"):
            depot(**{method: handler})
