"""The four kinds of call, with their metadata, statuses and limits."""

import asyncio
import logging
from dataclasses import dataclass

import grpc
import pytest

from generated.rust.showcase import Shelf, ShelfQuery, Tally, depot_server
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.metadata import MetadataMap
from generated.rust.tonic.transport import Channel
from tests.rust.services.support import (
    ANY_PORT,
    Shelves,
    client_of,
    depot,
    numbers,
    run_async,
    serving,
    status_of,
)

QUERY = ShelfQuery(number=3)
CALLS = {
    "get_shelf": QUERY,
    "list_shelves": QUERY,
    "count_parcels": [Shelf()],
    "browse": [QUERY],
}


async def check_all_kinds(client):
    assert (await client.get_shelf(Request.new(QUERY))).into_inner() == Shelf(number=3)
    assert await numbers(await client.list_shelves(QUERY)) == [0, 1, 2]
    assert await numbers(await client.list_shelves(ShelfQuery())) == []
    shelves = [Shelf(labels=["a", "b"]), Shelf(), Shelf(labels=["c"])]
    assert (await client.count_parcels(shelves)).get_ref() == Tally(parcels=3)
    assert (await client.count_parcels([])).get_ref() == Tally()

    queue = asyncio.Queue()

    async def queries():
        while (query := await queue.get()) is not None:
            yield query

    stream = (await client.browse(Request.new(queries()))).into_inner()
    for number in (5, 0, 7):
        queue.put_nowait(ShelfQuery(number=number))
        assert await stream.message() == Shelf(number=number)
    queue.put_nowait(None)
    assert await stream.message() is None
    assert await stream.message() is None


@run_async
async def test_all_kinds_of_call():
    assert depot_server.SERVICE_NAME == DepotServer.NAME == "showcase.Depot"
    async with client_of(depot()) as client:
        await check_all_kinds(client)


@run_async
async def test_grpcio_own_channel_server_and_interceptors():
    seen = []

    class OnServer(grpc.aio.ServerInterceptor):
        async def intercept_service(self, continuation, details):
            seen.append(details.method)
            return await continuation(details)

    async def pass_on(self, continuation, details, request):
        seen.append("client")
        return await continuation(details, request)

    on_client = [
        type("OnClient", (base,), dict.fromkeys(base.__abstractmethods__, pass_on))()
        for base in (
            grpc.aio.UnaryUnaryClientInterceptor,
            grpc.aio.UnaryStreamClientInterceptor,
            grpc.aio.StreamUnaryClientInterceptor,
            grpc.aio.StreamStreamClientInterceptor,
        )
    ]
    server = grpc.aio.server(interceptors=[OnServer()])
    server.add_generic_rpc_handlers([DepotServer.new(Shelves())])
    target = f"127.0.0.1:{server.add_insecure_port(ANY_PORT)}"
    await server.start()
    for interceptors in (None, on_client):
        async with grpc.aio.insecure_channel(
            target, interceptors=interceptors
        ) as plain:
            await check_all_kinds(DepotClient.new(plain))
    await server.stop(None)
    assert seen.count("client") == 6
    assert seen.count("/showcase.Depot/Browse") == 2


@run_async
async def test_a_foreign_server_that_sends_empty_headers_and_then_waits():
    async def browse(queries, context):
        await context.send_initial_metadata(())
        async for query in queries:
            yield query
        context.set_trailing_metadata((("total", "1"),))

    handlers = {"Browse": grpc.stream_stream_rpc_method_handler(browse)}
    server = grpc.aio.server(
        handlers=[grpc.method_handlers_generic_handler("showcase.Depot", handlers)]
    )
    url = f"http://127.0.0.1:{server.add_insecure_port(ANY_PORT)}"
    await server.start()
    client, is_open = await DepotClient.connect(url), asyncio.Event()

    async def queries():
        await is_open.wait()
        yield QUERY

    stream = (await client.browse(queries())).into_inner()
    is_open.set()
    assert await stream.message() == Shelf(number=3)
    assert (await stream.trailers()).get("total") == "1"
    assert (await status_of(client.list_shelves(QUERY))).code() is Code.Unimplemented
    await server.stop(None)


@pytest.mark.parametrize("method", CALLS)
@run_async
async def test_a_method_left_out_is_unimplemented(method):
    async with client_of(DepotServer.new(Depot())) as client:
        status = await status_of(getattr(client, method)(CALLS[method]))
    assert status.code() is Code.Unimplemented


@pytest.mark.parametrize("method", CALLS)
@run_async
async def test_a_status_arrives_whole(method):
    async def refuse(request):
        trailers = MetadataMap.new()
        trailers.insert("retry", "later")
        trailers.insert_bin("trace-bin", b"\0\xff")
        raise Status.with_details_and_metadata(Code.NotFound, "é 100%", b"\1", trailers)

    async with client_of(depot(**{method: refuse})) as client:
        status = await status_of(getattr(client, method)(CALLS[method]))
    assert (status.code(), status.message()) == (Code.NotFound, "é 100%")
    assert status.details() == b"\1"
    assert dict(status.metadata()) == {"retry": "later", "trace-bin": b"\0\xff"}


@pytest.mark.parametrize("method", ["count_parcels", "browse"])
@run_async
async def test_a_refusal_is_not_hidden_by_a_failed_write(method):
    async def refuse(request):
        await request.get_ref().message()
        raise Status.permission_denied("no")

    async with client_of(depot(**{method: refuse})) as client:
        for _ in range(50):
            endless = iter(lambda: CALLS[method][0], None)
            status = await status_of(getattr(client, method)(endless))
            assert status.code() is Code.PermissionDenied


@pytest.mark.parametrize("is_raised", [True, False])
@run_async
async def test_a_stream_gives_its_messages_and_then_its_status(is_raised):
    async def shelves():
        for number in range(3):
            yield Shelf(number=number)
        if is_raised:
            raise Status.data_loss("gone")
        yield Status.data_loss("gone")

    async def handler(request):
        return Response.new(shelves())

    async with client_of(depot(list_shelves=handler)) as client:
        stream = (await client.list_shelves(QUERY)).into_inner()
        await client.get_shelf(QUERY)
        assert [(await stream.message()).number for _ in range(3)] == [0, 1, 2]
        assert (await status_of(stream.message())).code() is Code.DataLoss
        assert await stream.message() is None


async def crash(request):
    raise KeyError("secret")


async def crash_in_stream(request):
    return Response.new({}["secret"] for _ in range(1))


async def wrong_message(request):
    return Response.new(Tally())


async def no_response(request):
    return Shelf()


@pytest.mark.parametrize(
    ("method", "handler", "logged"),
    [
        *((method, crash, "secret") for method in CALLS),
        ("list_shelves", crash_in_stream, "secret"),
        ("list_shelves", wrong_message, "expected a stream of messages, got Tally"),
        ("get_shelf", wrong_message, "showcase.Shelf, got "),
        ("get_shelf", no_response, "returned Shelf, not Response"),
    ],
)
@run_async
async def test_an_exception_is_logged_and_not_sent(method, handler, logged, caplog):
    async def call():
        await numbers(await getattr(client, method)(CALLS[method]))

    async with client_of(depot(**{method: handler})) as client:
        status = await status_of(call())
    assert (status.code(), status.message()) == (Code.Unknown, "")
    (record,) = (each for each in caplog.records if each.levelno >= logging.WARNING)
    assert "/showcase.Depot/" in record.getMessage()
    assert logged in str(record.exc_info[1])


@run_async
async def test_a_wrong_request_raises_in_the_caller():
    def failing():
        yield QUERY
        raise KeyError("mine")

    async with client_of(depot()) as client:
        with pytest.raises(TypeError, match="ShelfQuery, got"):
            await client.get_shelf(Shelf())
        with pytest.raises(TypeError, match="expected a stream"):
            await client.count_parcels(Shelf())
        with pytest.raises(TypeError, match="Shelf, got"):
            await client.count_parcels([Shelf(), QUERY])
        with pytest.raises(KeyError, match="mine"):
            await numbers(await client.browse(failing()))


@run_async
async def test_bytes_that_are_no_message_are_internal():
    async with (
        serving(depot()) as url,
        grpc.aio.insecure_channel(url.removeprefix("http://")) as channel,
    ):
        with pytest.raises(grpc.aio.AioRpcError) as caught:
            await channel.unary_unary("/showcase.Depot/GetShelf")(b"\xff")
    assert caught.value.code() is grpc.StatusCode.INTERNAL


@pytest.mark.parametrize("method", ["get_shelf", "list_shelves"])
@run_async
async def test_metadata_goes_both_ways(method):
    async def echo(request):
        assert request.remote_addr().ip() == "127.0.0.1"
        # grpcio's client may lose the headers of a stream that ends with no message.
        response = Response.new(Shelf() if method == "get_shelf" else [Shelf()])
        for value in request.metadata().get_all("tag"):
            response.metadata_mut().append("echo", value)
        response.metadata_mut().insert_bin("b-bin", request.metadata().get_bin("a-bin"))
        return response

    request = Request.new(QUERY)
    request.metadata_mut().append("Tag", "one")
    request.metadata_mut().append("tag", "two")
    request.metadata_mut().insert_bin("a-bin", b"\xfe")
    async with client_of(depot(**{method: echo})) as client:
        metadata = (await getattr(client, method)(request)).metadata()
    assert metadata.get_all("echo") == ["one", "two"]
    assert metadata.get_bin("b-bin").to_bytes() == b"\xfe"


@run_async
async def test_interceptors_on_both_sides():
    @dataclass
    class User:
        number: int

    class Signer:
        def call(self, request):
            request.metadata_mut().append("user", "42")
            return request

    def check(request):
        if len(users := request.metadata().get_all("user")) != 1:
            raise Status.unauthenticated("who?")
        request.extensions_mut().insert(User(int(users[0])))
        return request

    class Personal(Shelves):
        async def get_shelf(self, request):
            return Response.new(Shelf(number=request.extensions().get(User).number))

    async with serving(DepotServer.with_interceptor(Personal(), check)) as url:
        channel = await Channel.from_static(url).connect()
        for method, request in CALLS.items():
            call = getattr(DepotClient.new(channel), method)(request)
            assert (await status_of(call)).code() is Code.Unauthenticated
        client, request = DepotClient.with_interceptor(channel, Signer()), Request(
            QUERY
        )
        for _ in range(2):
            assert (await client.get_shelf(request)).get_ref().number == 42


@run_async
async def test_size_limits():
    large = Shelf(labels=["x" * (5 << 20)])

    async def handler(request):
        return Response.new(large)

    async def check_refused(call):
        assert (await status_of(call)).code() is Code.ResourceExhausted

    async with client_of(depot(get_shelf=handler)) as client:
        await check_refused(client.count_parcels([large]))
        await check_refused(client.get_shelf(QUERY))
        roomy = client.clone().max_decoding_message_size(2**64 - 1)
        assert (await roomy.get_shelf(QUERY)).get_ref() == large
        await check_refused(client.get_shelf(QUERY))
        await check_refused(roomy.max_encoding_message_size(1).get_shelf(QUERY))
    service = depot().max_decoding_message_size(6 << 20).max_encoding_message_size(2)
    async with client_of(service) as client:
        assert (await client.count_parcels([large])).get_ref().parcels == 1
        await check_refused(client.get_shelf(ShelfQuery(number=1000)))
