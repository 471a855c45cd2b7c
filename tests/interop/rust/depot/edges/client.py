"""client.rs, line by line."""

import asyncio
import sys

from generated.rust._runtime.tonic import Method
from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Request, Status
from generated.rust.tonic.codec import CompressionEncoding
from generated.rust.tonic.transport import Endpoint

GZIP = CompressionEncoding.Gzip


async def main(narrow, gzip, stopping):
    client = DepotClient.new(await connect(narrow))

    await report("ok status, get", get(client, query(200)))
    await report("ok status, count", client.count_parcels([]))
    await report("ok status, list", list_(client, 200))
    await report("ok status, list later", list_(client, 2))

    for name, count in [("no request", 0), ("two requests", 2)]:
        for method in ["GetShelf", "ListShelves"]:
            await report(name, mismatched(narrow, method, [query(1)] * count))
    for name, count in [("no response", 0), ("two responses", 2)]:
        await report(name, mismatched(narrow, "ListShelves", [query(count)]))

    for _ in range(10):
        await report("long status", get(client, query(431)))
        request = Request.new(query(1))
        request.metadata_mut().insert("text", "x" * 12_000)
        response = await client.get_shelf(request)
        print(f"long metadata: {len(response.metadata().get('text'))}")

    for name, number in [("passed on", 307), ("asked anew", 303)]:
        request = Request.new(query(number))
        request.set_timeout(60)
        await report(name, get(client, request))

    await report("queued", many(client, 200))
    plain = DepotClient.new(await connect(gzip))
    await report("at once", many(plain, 2000))

    await report("gzip not offered", get(plain, query(1)))
    zipping = plain.send_compressed(GZIP).accept_compressed(GZIP)
    await report("gzip offered", get(zipping, query(1)))
    try:
        await get(zipping, query(413))
    except Status as refused:
        print(f"gzip over the limit: {refused.code():?}")
    roomy = zipping.max_decoding_message_size(6 << 20)
    await report("gzip within the limit", get(roomy, query(413)))

    client = DepotClient.new(await connect(stopping))
    await report("open at shutdown", get(client, query(503)))
    try:
        await get(client, query(1))
        print("after shutdown: served")
    except Status:
        print("after shutdown: refused")


async def connect(port):
    return await Endpoint.from_shared(f"http://127.0.0.1:{port}").connect()


def query(number):
    return ShelfQuery(number=number)


async def get(client, request):
    return brief((await client.get_shelf(request)).into_inner().labels[0])


async def list_(client, number):
    shelves = (await client.list_shelves(query(number))).into_inner()
    count = 0
    while await shelves.message() is not None:
        count += 1
    return f"{count} shelves"


async def mismatched(port, method, queries):
    client = DepotClient.new(await connect(port))
    route = Method(f"/showcase.Depot/{method}", ShelfQuery, Shelf)
    await client._client_streaming(route, queries)
    return "a shelf"


async def many(client, count):
    answers = await asyncio.gather(*(get(client, query(1)) for _ in range(count)))
    return f"{len(answers)} answers"


def brief(text):
    return text if len(text) < 100 else f"{len(text)} bytes"


async def report(call, result):
    try:
        print(f"{call}: {await result}")
    except Status as status:
        print(f"{call}: {status.code():?} {brief(status.message())}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
