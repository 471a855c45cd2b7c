"""However a call ends, its handler and its streams end too."""

import asyncio
import contextlib
import itertools
import logging
import sys
from datetime import timedelta

import pytest

from generated.rust.showcase import Shelf, ShelfQuery, Tally
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.transport import Endpoint, Server
from tests.rust.services.support import (
    ANY_PORT,
    Stuck,
    client_of,
    depot,
    numbers,
    run_async,
    serving,
    status_of,
    until,
)
from tests.support import ROOT

QUERY = ShelfQuery()


@pytest.fixture(autouse=True)
def nothing_is_logged(caplog):
    yield
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]


@pytest.mark.parametrize(
    "method", ["get_shelf", "list_shelves", "count_parcels", "browse"]
)
@run_async
async def test_cancelling_a_call_frees_both_sides(method):
    server, source = Stuck(), Stuck()
    first = {"count_parcels": Shelf(), "browse": QUERY}.get(method)
    async with client_of(depot(**{method: server.handler})) as client:
        request = QUERY if first is None else source.stream(first)
        call = asyncio.create_task(getattr(client, method)(request))
        await server.started.wait()
        call.cancel()
        await server.freed.wait()
        if first is not None:
            await source.freed.wait()
        await asyncio.wait([call])
        assert call.cancelled()


@pytest.mark.parametrize("how", ["drop", "aclose", "drop after a timed-out read"])
@run_async
async def test_giving_up_a_stream_frees_both_sides(how):
    server, source = Stuck(), Stuck()
    async with client_of(depot(browse=server.streaming_handler)) as client:
        stream = (await client.browse(source.stream(QUERY))).into_inner()
        assert await stream.message() == Shelf()
        if how == "drop":
            del stream
        elif how == "aclose":
            await stream.aclose()
        else:
            with pytest.raises(asyncio.TimeoutError):
                await asyncio.wait_for(stream.message(), 0.01)
            assert not server.freed.is_set()
            del stream
        await server.freed.wait()
        await source.freed.wait()


@run_async
async def test_a_stream_outlives_its_client():
    async with serving(depot()) as url:
        client = await DepotClient.connect(url)
        response = await client.list_shelves(ShelfQuery(number=20))
        del client
        assert await numbers(response) == list(range(20))


@run_async
async def test_an_early_answer_ends_the_request_stream():
    source = Stuck()

    async def answer(request):
        await source.started.wait()
        return Response.new(Tally(parcels=1))

    async with client_of(depot(count_parcels=answer)) as client:
        assert (await client.count_parcels(source.stream(Shelf()))).get_ref().parcels
        await source.freed.wait()


@run_async
async def test_a_cancelled_upload_is_not_taken_for_a_whole_one():
    taken, reading = [], asyncio.Queue()

    async def store(request):
        try:
            async for shelf in request.into_inner():
                reading.put_nowait(shelf)
            taken.append(request)
        finally:
            reading.put_nowait(None)

    async with client_of(depot(count_parcels=store)) as client:
        for _ in range(30):
            call = asyncio.create_task(client.count_parcels(Stuck().stream(Shelf())))
            await reading.get()
            call.cancel()
            await reading.get()
    assert not taken


@run_async
async def test_a_deadline_frees_both_sides():
    async def call(request):
        await numbers(await client.browse(request))

    server, source = Stuck(), Stuck()
    async with client_of(depot(browse=server.streaming_handler)) as client:
        timeout = timedelta(milliseconds=50)
        # On a busy machine, a short deadline may pass before the handler starts.
        while not server.started.is_set():
            request = Request.new(source.stream(QUERY))
            request.set_timeout(timeout := timeout * 2)
            assert (await status_of(call(request))).code() is Code.DeadlineExceeded
        await server.freed.wait()
        await source.freed.wait()


@run_async
async def test_the_timeouts_of_an_endpoint_and_a_server():
    service = depot(get_shelf=Stuck().handler, list_shelves=Stuck().handler)
    async with serving(service) as url:
        client = await DepotClient.connect(Endpoint.from_static(url).timeout(0.02))
        for call in (client.get_shelf, client.list_shelves):
            assert (await status_of(call(QUERY))).code() is Code.DeadlineExceeded
    async with client_of(service, Server.builder().timeout(0.02)) as client:
        status = await status_of(client.get_shelf(QUERY))
        assert (status.code(), status.message()) == (Code.Cancelled, "Timeout expired")


@run_async
async def test_a_handler_that_is_cancelled_by_itself_still_answers():
    async def handler(request):
        raise asyncio.CancelledError

    async with client_of(depot(get_shelf=handler)) as client:
        assert (await status_of(client.get_shelf(QUERY))).code() is Code.Cancelled


@pytest.mark.parametrize("fails", [True, False])
@run_async
async def test_a_failed_write_does_not_hide_how_a_call_ended(fails):
    async def count(request):
        await request.get_ref().message()
        if fails:
            raise Status.aborted("enough")
        return Response.new(Tally(parcels=1))

    async def shelves(request):
        await count(request)
        yield Shelf(number=1)

    async def browse(request):
        return Response.new(shelves(request))

    async def counted():
        response = await client.count_parcels(itertools.repeat(Shelf()))
        return [response.get_ref().parcels]

    async def browsed():
        return await numbers(await client.browse(itertools.repeat(QUERY)))

    async with client_of(depot(count_parcels=count, browse=browse)) as client:
        for _ in range(10):
            calls = [call() for call in (counted, browsed) * 5]
            for result in await asyncio.gather(*calls, return_exceptions=True):
                assert result.code() is Code.Aborted if fails else result == [1]


@pytest.mark.parametrize("ending", ["ok", "error", "dropped"])
@run_async
async def test_a_failed_write_loses_no_unread_message(ending):
    source_closed = asyncio.Event()

    def queries():
        try:
            yield from itertools.repeat(QUERY)
        finally:
            source_closed.set()

    async def browse(request):
        last = [Status.aborted("enough")] if ending == "error" else []
        return Response.new([Shelf(number=1), Shelf(number=2), *last])

    async with client_of(depot(browse=browse)) as client:
        idle = len(asyncio.all_tasks())
        stream = (await client.browse(queries())).into_inner()
        await source_closed.wait()
        if ending == "dropped":
            del stream
            await until(lambda: len(asyncio.all_tasks()) <= idle)
            return
        assert [(await stream.message()).number for _ in range(2)] == [1, 2]
        if ending == "error":
            assert (await status_of(stream.message())).code() is Code.Aborted
        assert await stream.message() is None


PEER = """
import asyncio, sys
from generated.rust.showcase import Shelf, ShelfQuery, depot_client, depot_server
from generated.rust.tonic import Response, transport

async def stuck(first):
    yield first
    await asyncio.Event().wait()

class Depot(depot_server.Depot):
    async def browse(self, request):
        return Response.new(stuck(Shelf()))

async def main():
    builder = transport.Server.builder()
    builder = builder.add_service(depot_server.DepotServer.new(Depot()))
    server = await builder.start("127.0.0.1:0")
    print(server.local_addr(), flush=True)
    client = await depot_client.DepotClient.connect(sys.argv[1])
    async for _ in (await client.browse(stuck(ShelfQuery()))).into_inner():
        pass

asyncio.run(main())
"""


@run_async
async def test_a_killed_peer_frees_the_server_and_the_client():
    server, source = Stuck(), Stuck()
    async with serving(depot(browse=server.streaming_handler)) as url:
        peer = await asyncio.create_subprocess_exec(
            sys.executable, "-c", PEER, url, cwd=ROOT, stdout=asyncio.subprocess.PIPE
        )
        try:
            address = (await peer.stdout.readline()).decode().strip()
            client = await DepotClient.connect(f"http://{address}")
            stream = (await client.browse(source.stream(QUERY))).into_inner()
            await stream.message()
            await server.started.wait()
        finally:
            peer.kill()
            await peer.wait()
        assert (await status_of(stream.message())).code() is Code.Unavailable
        await server.freed.wait()
        await source.freed.wait()


class Flood:
    """Makes 100 kB messages for as long as they are taken, up to 200 MB."""

    def __init__(self):
        self.made, self.is_closed = 0, False

    def __iter__(self):
        shelf = Shelf(labels=["x" * 100_000])
        try:
            while self.made < 2000:
                self.made += 1
                yield shelf
        finally:
            self.is_closed = True

    async def check_it_stalls(self):
        before = 0
        while self.made == 0 or self.made != before:
            before = self.made
            await asyncio.sleep(0.15)
        assert self.made < 500


@run_async
async def test_a_slow_client_holds_the_server_back():
    flood = Flood()

    async def handler(request):
        return Response.new(flood)

    async with client_of(depot(list_shelves=handler)) as client:
        stream = (await client.list_shelves(QUERY)).into_inner()
        await flood.check_it_stalls()
        for _ in range(flood.made + 1):
            assert await stream.message() is not None
        del stream
        await until(lambda: flood.is_closed)
        assert flood.made < 2000


@run_async
async def test_a_slow_server_holds_the_client_back():
    flood = Flood()
    async with client_of(depot(count_parcels=Stuck().handler)) as client:
        call = asyncio.create_task(client.count_parcels(flood))
        await flood.check_it_stalls()
        call.cancel()
        await until(lambda: flood.is_closed)


@run_async
async def test_shutdown_waits_for_open_calls_and_abort_does_not():
    started, finish, stuck = asyncio.Event(), asyncio.Event(), Stuck()

    async def slow(request):
        started.set()
        await finish.wait()
        return Response.new(Shelf(number=1))

    service = depot(get_shelf=slow, list_shelves=stuck.handler)
    server = await Server.builder().add_service(service).start(ANY_PORT)
    client = await DepotClient.connect(f"http://{server.local_addr()}")
    call = asyncio.create_task(client.get_shelf(QUERY))
    endless = asyncio.create_task(status_of(client.list_shelves(QUERY)))
    await started.wait()
    await stuck.started.wait()
    stopping = asyncio.create_task(server.shutdown())
    with contextlib.suppress(Status):
        while True:
            await client.count_parcels([])
    finish.set()
    assert (await call).get_ref().number == 1
    assert not stopping.done()
    await server.abort()
    await asyncio.gather(stopping, endless, stuck.freed.wait())
