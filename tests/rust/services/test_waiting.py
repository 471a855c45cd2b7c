"""Long timeouts, reads that time out, and servers that stop and come back."""

import asyncio
import contextlib
import gc
import math
import socket
from datetime import timedelta

import pytest

from generated.rust._runtime.tonic import server as server_module
from generated.rust.showcase import Shelf, ShelfQuery, Tally
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.transport import Endpoint, Server
from tests.rust.services.support import (
    Stuck,
    client_of,
    depot,
    numbers,
    reserved_address,
    run_async,
    serving,
    status_of,
)

QUERY = ShelfQuery(number=1)


@pytest.mark.parametrize("long", [timedelta.max, 8e9, math.inf])
@run_async
async def test_a_very_long_duration_never_passes(long):
    builder = Server.builder().timeout(long).http2_keepalive_interval(long)
    async with serving(depot(), builder.http2_keepalive_timeout(long)) as url:
        endpoint = Endpoint.from_shared(url).timeout(long).connect_timeout(long)
        endpoint = endpoint.http2_keep_alive_interval(long).keep_alive_timeout(long)
        request = Request.new(QUERY)
        request.set_timeout(long)
        for target, sent in ((url, request), (endpoint, QUERY)):
            client = await DepotClient.connect(target)
            assert (await client.get_shelf(sent)).get_ref().number == 1
            assert await numbers(await client.list_shelves(sent)) == [0]


class Impatient:
    """Its source sends each shelf only after a read of it has timed out."""

    def __init__(self):
        self.timed_out = asyncio.Event()

    async def source(self):
        for number in range(20):
            await self.timed_out.wait()
            self.timed_out.clear()
            yield Shelf(number=number)

    async def read(self, stream):
        seen = []
        while True:
            try:
                shelf = await asyncio.wait_for(stream.message(), 0.001)
            except asyncio.TimeoutError:
                self.timed_out.set()
                continue
            if shelf is None:
                return seen
            seen.append(shelf.number)


@run_async
async def test_a_read_that_times_out_loses_nothing_on_either_side():
    async def list_shelves(request):
        return Response.new(download.source())

    async def count(request):
        uploaded.extend(await upload.read(request.into_inner()))
        return Response.new(Tally())

    download, upload, uploaded = Impatient(), Impatient(), []
    service = depot(list_shelves=list_shelves, count_parcels=count)
    async with client_of(service) as client:
        stream = (await client.list_shelves(QUERY)).into_inner()
        assert await download.read(stream) == list(range(20))
        await client.count_parcels(upload.source())
        assert uploaded == list(range(20))


@run_async
async def test_a_handler_may_answer_after_a_read_timed_out():
    async def count(request):
        with contextlib.suppress(asyncio.TimeoutError):
            while True:
                await asyncio.wait_for(request.get_ref().message(), 0.01)
        return Response.new(Tally(parcels=1))

    async with client_of(depot(count_parcels=count)) as client:
        assert (await client.count_parcels(Stuck().stream(Shelf()))).get_ref().parcels


@run_async
async def test_two_readers_share_a_stream():
    async with client_of(depot()) as client:
        response = await client.list_shelves(ShelfQuery(number=50))
        first, second = await asyncio.gather(numbers(response), numbers(response))
        assert sorted(first + second) == list(range(50))


@pytest.fixture
def no_cycle_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize("owner", ["a task", "a handler"])
@run_async
async def test_cancelling_the_owner_of_a_stream_ends_it(owner, no_cycle_collector):
    async def own(request=None):
        async for _ in (await client.list_shelves(QUERY)).into_inner():
            reading.set()

    server, reading = Stuck(), asyncio.Event()
    service = depot(get_shelf=own, list_shelves=server.streaming_handler)
    async with client_of(service) as client:
        work = own() if owner == "a task" else client.get_shelf(QUERY)
        task = asyncio.create_task(work)
        await reading.wait()
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task
        await server.freed.wait()


@run_async
async def test_closing_a_stream_ends_another_tasks_read():
    server = Stuck()
    async with client_of(depot(list_shelves=server.streaming_handler)) as client:
        stream = (await client.list_shelves(QUERY)).into_inner()
        await stream.message()
        read = asyncio.create_task(status_of(stream.message()))
        await asyncio.sleep(0)
        await stream.aclose()
        assert (await read).code() is Code.Cancelled


@run_async
async def test_leaving_a_server_lets_open_calls_finish():
    async def slow(request):
        started.set()
        await asyncio.sleep(0.3)
        return Response.new(Shelf(number=1))

    started = asyncio.Event()
    async with client_of(depot(get_shelf=slow)) as client:
        call = asyncio.create_task(client.get_shelf(QUERY))
        await started.wait()
    assert (await call).get_ref().number == 1


@pytest.mark.parametrize("how", ["normally", "by an exception", "and being cancelled"])
@run_async
async def test_leaving_a_server_ends_an_idle_stream(how, monkeypatch):
    async def use():
        async with client_of(depot(list_shelves=server.streaming_handler)) as client:
            streams.append(await client.list_shelves(QUERY))
            await server.started.wait()
            leaving.set()
            if how == "by an exception":
                raise KeyError

    monkeypatch.setattr(server_module, "_GRACE", 0.1 if how == "normally" else 1000)
    server, streams, leaving = Stuck(), [], asyncio.Event()
    task = asyncio.create_task(use())
    await leaving.wait()
    if how == "and being cancelled":
        task.cancel()
    await asyncio.gather(task, return_exceptions=how != "normally")
    await server.freed.wait()
    assert (await status_of(numbers(streams[0]))).code() is Code.Unavailable


@run_async
async def test_a_channel_keeps_trying_and_finds_its_server_again():
    loop = asyncio.get_running_loop()
    with reserved_address() as address:
        channel = Endpoint.from_shared(f"http://{address}").connect_lazy()
        client = DepotClient.new(channel)
        with socket.create_server(("127.0.0.1", int(address.split(":")[1]))) as rude:
            rude.setblocking(False)
            call = asyncio.create_task(status_of(client.get_shelf(QUERY)))
            # With grpcio's own backoff, these attempts would take minutes.
            for _ in range(12):
                (await loop.sock_accept(rude))[0].close()
            assert (await call).code() is Code.Unavailable
        async with await Server.builder().add_service(depot()).start(address):
            while True:
                with contextlib.suppress(Status):
                    assert (await client.get_shelf(QUERY)).get_ref().number == 1
                    break
                await asyncio.sleep(0.01)
