"""A depot to call, and ways to serve it on loopback."""

import asyncio
import contextlib
import functools
import gc
import socket

import pytest

from generated.rust.showcase import Shelf, Tally
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Response, Status
from generated.rust.tonic.transport import Server

ANY_PORT = "127.0.0.1:0"
PATIENCE = 30
"""Seconds, after which a test counts as hung."""


class Shelves(Depot):
    async def get_shelf(self, request):
        return Response.new(Shelf(number=request.into_inner().number))

    async def list_shelves(self, request):
        return Response.new(Shelf(number=n) for n in range(request.get_ref().number))

    async def count_parcels(self, request):
        stream, parcels = request.into_inner(), 0
        while (shelf := await stream.message()) is not None:
            parcels += len(shelf.labels)
        return Response.new(Tally(parcels=parcels))

    async def browse(self, request):
        return Response.new(Shelf(number=q.number) async for q in request.into_inner())


def run_async(test):
    """Run a test in an event loop. It may leave no task and no unhandled error."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        errors = []

        async def main():
            asyncio.get_running_loop().set_exception_handler(
                lambda _, error: errors.append(error)
            )
            await asyncio.wait_for(test(*arguments, **fixtures), PATIENCE)
            await until(lambda: len(asyncio.all_tasks()) == 1)

        asyncio.run(main())
        gc.collect(1)
        assert not errors, errors

    return run


async def until(condition):
    for _ in range(PATIENCE * 200):
        if condition():
            return
        await asyncio.sleep(0.005)
    pytest.fail(f"waited in vain, with {asyncio.all_tasks()}")


def depot(**handlers):
    """A depot in which functions of the request stand in for some methods."""
    inner = Shelves()
    vars(inner).update(handlers)
    return DepotServer.new(inner)


@contextlib.asynccontextmanager
async def serving(service, builder=None):
    """The URL of a server."""
    builder = builder or Server.builder()
    async with await builder.add_service(service).start(ANY_PORT) as server:
        yield f"http://{server.local_addr()}"


@contextlib.asynccontextmanager
async def client_of(service, builder=None):
    async with serving(service, builder) as url:
        yield await DepotClient.connect(url)


async def status_of(awaitable):
    with pytest.raises(Status) as caught:
        await awaitable
    return caught.value


async def numbers(response):
    return [shelf.number async for shelf in response.into_inner()]


async def forever():
    await asyncio.Event().wait()


class Stuck:
    """Waits forever, as a handler or as a stream, and tells when it is freed."""

    def __init__(self):
        self.started, self.freed = asyncio.Event(), asyncio.Event()

    async def handler(self, request=None):
        self.started.set()
        try:
            await forever()
        finally:
            self.freed.set()

    async def stream(self, first):
        try:
            yield first
            await self.handler()
        finally:
            self.freed.set()

    async def streaming_handler(self, request):
        return Response.new(self.stream(Shelf()))


@contextlib.contextmanager
def reserved_address():
    """Nobody listens there, and only a server that asks for it can."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{holder.getsockname()[1]}"
