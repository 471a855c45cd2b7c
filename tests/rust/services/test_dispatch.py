"""Where a call goes and when it starts: balancing, origins and limits."""

import asyncio
import contextlib
import time

import grpc
import pytest

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Request, Response
from generated.rust.tonic.transport import Channel, Endpoint, Error, Server
from generated.rust.tonic.transport.channel import Change
from tests.rust.services.support import (
    Stuck,
    client_of,
    depot,
    numbers,
    reserved_address,
    run_async,
    serving,
    status_of,
    until,
)

QUERY = ShelfQuery(number=2)


@contextlib.asynccontextmanager
async def numbered(number):
    """The endpoint of a server that answers with its number."""

    async def get_shelf(request):
        return Response.new(Shelf(number=number))

    async with serving(depot(get_shelf=get_shelf)) as url:
        yield Endpoint.from_shared(url)


async def answers(client, count):
    return [(await client.get_shelf(QUERY)).into_inner().number for _ in range(count)]


@run_async
async def test_the_endpoints_that_are_up_take_turns():
    with reserved_address() as nobody:
        async with numbered(1) as one, numbered(2) as two:
            down = Endpoint.from_shared(f"http://{nobody}")
            client = DepotClient.new(Channel.balance_list(iter([down, one, two])))
            seen = set()
            while seen != {1, 2}:
                seen.update(await answers(client, 1))
            assert await answers(client, 4) in ([1, 2, 1, 2], [2, 1, 2, 1])
            assert await numbers(await client.list_shelves(QUERY)) == [0, 1]
            assert await numbers(await client.browse([QUERY])) == [2]
            tally = await client.count_parcels([Shelf(labels=["a"])])
            assert tally.into_inner().parcels == 1
        assert (await status_of(client.get_shelf(QUERY))).code() == Code.Unavailable


@run_async
async def test_each_endpoint_keeps_its_settings():
    async with serving(depot(get_shelf=Stuck().handler)) as url:
        channel = Channel.balance_list([Endpoint.from_shared(url).timeout(0.05)])
        status = await status_of(DepotClient.new(channel).get_shelf(QUERY))
    assert status.code() == Code.DeadlineExceeded


@run_async
async def test_endpoints_come_and_go():
    channel, changes = Channel.balance_channel(10)
    client = DepotClient.new(channel)
    async with numbered(1) as one, numbered(2) as two:
        early = asyncio.ensure_future(answers(client, 1))
        await asyncio.sleep(0)
        await changes.send(Change.Insert("one", one))
        assert await early == [1]
        queries = asyncio.Queue()

        async def later():
            yield await queries.get()

        stream = await client.browse(later())
        await changes.send(Change.Remove("one"))
        await changes.send(Change.Insert("two", two))
        assert await answers(client, 3) == [2, 2, 2]
        queries.put_nowait(QUERY)
        assert await numbers(stream) == [2]


@run_async
async def test_as_in_tonic_a_timeout_starts_once_there_is_an_endpoint():
    channel, changes = Channel.balance_channel(1)
    request = Request.new(QUERY)
    request.set_timeout(0.05)
    call = asyncio.ensure_future(DepotClient.new(channel).get_shelf(request))
    assert not (await asyncio.wait([call], timeout=0.2))[0]
    async with serving(depot(get_shelf=Stuck().handler)) as url:
        await changes.send(Change.Insert("one", Endpoint.from_shared(url)))
        assert (await status_of(call)).code() == Code.DeadlineExceeded


def test_what_could_never_make_a_call_is_refused():
    endpoint = Endpoint.from_static("http://127.0.0.1:1")
    for mistake in (
        lambda: Channel.balance_list([]),
        lambda: endpoint.concurrency_limit(0),
        lambda: endpoint.rate_limit(0, 1),
        lambda: endpoint.rate_limit(1, 0),
        lambda: Server.builder().concurrency_limit_per_connection(0),
    ):
        with pytest.raises(ValueError, match=r"forever|at least one|cannot be 0"):
            mistake()
    with pytest.raises(TypeError, match="expected Endpoint, got Uri"):
        Channel.balance_list([endpoint.uri()])
    with pytest.raises(Error, match="invalid origin"):
        endpoint.origin("depot.test")


@run_async
async def test_an_origins_path_goes_before_the_methods():
    class Paths(grpc.GenericRpcHandler):
        def service(self, details):
            paths.append(details.method)

    paths = []
    async with serving(Paths()) as url:
        channel = await Endpoint.from_shared(url).connect()
        for origin in ("http://depot.test/api/v1", "http://depot.test/"):
            await status_of(DepotClient.with_origin(channel, origin).get_shelf(QUERY))
    assert paths == ["/api/v1/showcase.Depot/GetShelf", "/showcase.Depot/GetShelf"]


class Gate:
    """A handler that waits until the gate opens, and counts those that wait."""

    def __init__(self):
        self.opened, self.inside, self.most = asyncio.Event(), 0, 0

    async def handler(self, request):
        self.inside += 1
        self.most = max(self.most, self.inside)
        await self.opened.wait()
        self.inside -= 1
        return Response.new(Shelf())


@pytest.mark.parametrize("end", ["client", "server"])
@run_async
async def test_a_concurrency_limit_holds_for_each_connection(end):
    gate, builder = Gate(), Server.builder()
    if end == "server":
        builder.concurrency_limit_per_connection(2)
    async with serving(depot(get_shelf=gate.handler), builder) as url:
        endpoint = Endpoint.from_shared(url)
        if end == "client":
            endpoint.concurrency_limit(2)
        clients = [await DepotClient.connect(endpoint) for _ in range(2)]
        calls = [asyncio.ensure_future(c.get_shelf(QUERY)) for c in clients * 5]
        await until(lambda: gate.inside == 4)
        # By the end of a call on a third connection, the others would have come in.
        await (await DepotClient.connect(url)).count_parcels([])
        assert gate.most == 4
        # Calls that give up leave their places to others.
        for each in calls[:4]:
            each.cancel()
        gate.opened.set()
        await asyncio.gather(*calls[4:])


@run_async
async def test_a_stream_gives_up_its_place_once_it_has_started():
    builder = Server.builder().concurrency_limit_per_connection(1)
    async with serving(depot(list_shelves=Stuck().streaming_handler), builder) as url:
        client = await DepotClient.connect(Endpoint.new(url).concurrency_limit(1))
        stream = (await client.list_shelves(QUERY)).into_inner()
        assert await answers(client, 1) == [2]
        await stream.aclose()


@run_async
async def test_load_is_shed():
    gate = Gate()
    builder = Server.builder().concurrency_limit_per_connection(1).load_shed(True)
    async with client_of(depot(get_shelf=gate.handler), builder) as client:
        first = asyncio.ensure_future(client.get_shelf(QUERY))
        await until(lambda: gate.inside)
        status = await status_of(client.get_shelf(QUERY))
        gate.opened.set()
        await first
        await client.get_shelf(QUERY)
    assert status.code() == Code.ResourceExhausted
    assert status.message() == "Too many active requests for the connection"


@run_async
async def test_calls_beyond_a_rate_wait_for_the_next_period():
    async with numbered(1) as endpoint:
        client = await DepotClient.connect(endpoint.rate_limit(2, 0.05))
        start = time.monotonic()
        await asyncio.gather(*(client.get_shelf(QUERY) for _ in range(5)))
        assert time.monotonic() - start >= 0.1  # A slow machine only takes longer.
        client = await DepotClient.connect(endpoint.rate_limit(2, 3600))
        assert await answers(client, 2) == [1, 1]
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(client.get_shelf(QUERY), 0.05)
