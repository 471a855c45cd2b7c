"""Many calls, much metadata, and messages that grow as they are decompressed."""

import asyncio
import sys

import grpc
import pytest

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.tonic import Code, Request, Response, Status
from generated.rust.tonic.codec import CompressionEncoding
from generated.rust.tonic.transport import Server
from tests.rust.services.support import client_of, depot, run_async, serving, status_of
from tests.support import ROOT

MIB = 1 << 20


async def check_all_are_answered(client, count):
    calls = (client.get_shelf(ShelfQuery(number=n)) for n in range(count))
    responses = await asyncio.gather(*calls)
    assert [each.get_ref().number for each in responses] == list(range(count))


@run_async
async def test_thousands_of_calls_at_once_are_answered():
    async with client_of(depot()) as client:
        await check_all_are_answered(client, 2500)


@run_async
async def test_shutdown_answers_the_calls_that_wait_for_a_handler():
    async def handler(request):
        started.set()
        return Response.new(Shelf(number=request.get_ref().number))

    started = asyncio.Event()
    async with client_of(depot(get_shelf=handler)) as client:
        burst = asyncio.create_task(check_all_are_answered(client, 200))
        await started.wait()
    await burst


@pytest.mark.parametrize("limit", [4, None, 2**32 - 1])
@run_async
async def test_calls_beyond_the_stream_limit_wait(limit):
    async def handler(request):
        open_calls.add(request)
        counts.append(len(open_calls))
        await asyncio.sleep(0.002)
        while limit != 4 and len(counts) < 5:
            await asyncio.sleep(0.002)
        open_calls.remove(request)
        return Response.new(Shelf(number=request.get_ref().number))

    open_calls, counts = set(), []
    builder = Server.builder().max_concurrent_streams(1).max_concurrent_streams(limit)
    async with client_of(depot(get_shelf=handler), builder) as client:
        await check_all_are_answered(client, 200)
    assert (max(counts) <= 4) == (limit == 4)


@run_async
async def test_metadata_passes_up_to_16_kib():
    async def echo(request):
        text = request.metadata()["text"]
        if request.get_ref().number:
            raise Status.aborted(text)
        response = Response.new(Shelf())
        response.metadata_mut().insert("text", text)
        return response

    def call(number, text):
        request = Request.new(ShelfQuery(number=number))
        request.metadata_mut().insert("text", text)
        return client.get_shelf(request)

    text = "x" * 15_000
    async with client_of(depot(get_shelf=echo)) as client:
        for _ in range(10):
            assert (await call(0, text)).metadata()["text"] == text
            assert (await status_of(call(1, text))).message() == text
        assert (await status_of(call(0, "x" * 17_000))).code() is Code.ResourceExhausted


RECEIVER = """
import asyncio, pathlib, re, sys
from generated.rust.showcase import ShelfQuery, depot_client, depot_server
from generated.rust.tonic import Status, transport

def peak():
    status = pathlib.Path("/proc/self/status").read_text()
    return int(re.search(r"VmHWM:\\s*(\\d+)", status)[1]) * 1024

async def main():
    client = await depot_client.DepotClient.connect(sys.argv[1])
    service = depot_server.DepotServer.new(depot_server.Depot())
    builder = transport.Server.builder().add_service(service)
    async with await builder.start("127.0.0.1:0") as server:
        before = peak()
        for each in client, client.clone().max_decoding_message_size(6 << 20):
            try:
                await each.get_shelf(ShelfQuery())
            except Status as status:
                print(status.code().name)
        print(server.local_addr(), flush=True)
        await asyncio.to_thread(sys.stdin.read)
        print(peak() - before)

asyncio.run(main())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in /proc")
@run_async
async def test_a_compressed_message_is_refused_at_the_limit():
    async def handler(request):
        return Response.new(bomb)

    async def line():
        return (await peer.stdout.readline()).decode().strip()

    bomb, gzip = Shelf(labels=["x" * 64 * MIB]), CompressionEncoding.Gzip
    pipes = dict.fromkeys(["stdin", "stdout"], asyncio.subprocess.PIPE)
    async with serving(depot(get_shelf=handler).send_compressed(gzip)) as url:
        command = sys.executable, "-c", RECEIVER, url
        peer = await asyncio.create_subprocess_exec(*command, cwd=ROOT, **pipes)
        try:
            assert [await line(), await line()] == ["ResourceExhausted"] * 2
            async with grpc.aio.insecure_channel(await line()) as channel:
                call = channel.unary_unary("/showcase.Depot/GetShelf")(
                    bomb.encode_to_vec(), compression=grpc.Compression.Gzip
                )
                assert await call.code() is grpc.StatusCode.RESOURCE_EXHAUSTED
        finally:
            peer.stdin.close()
            growth = await line()
            await peer.wait()
    assert int(growth) < 40 * MIB
