"""client.rs, line by line."""

import asyncio
import sys
from datetime import timedelta

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Request, Status


async def main(ports):
    depot = await connect(ports[0])
    bare = await connect(ports[1])
    await call_all("ok", depot, 1)
    await call_all("missing", depot, 404)
    await call_all("broken", depot, 500)
    await call_all("unimplemented", bare, 1)
    await report("missing later, list", list_("missing later, list", depot, 402))
    await report("nothing, count", count(depot, []))
    try:
        await get(depot, 408, timedelta(milliseconds=200))
    except Status as late:
        code = late.code()
        is_expired = code in (Code.Cancelled, Code.DeadlineExceeded)
        print(f"deadline, get: {'expired' if is_expired else code.description()}")
    await report("in time, get", get(depot, 1, timedelta(seconds=60)))


async def connect(port):
    return await DepotClient.connect(f"http://127.0.0.1:{port}")


async def call_all(label, client, number):
    await report(f"{label}, get", get(client, number, None))
    call = f"{label}, list"
    await report(call, list_(call, client, number))
    await report(f"{label}, count", count(client, [7, number]))
    call = f"{label}, browse"
    await report(call, browse(call, client, [7, number]))


async def get(client, number, timeout):
    request = Request.new(ShelfQuery(number=number))
    request.metadata_mut().insert("clerk", "night shift")
    if timeout is not None:
        request.set_timeout(timeout)
    response = await client.get_shelf(request)
    clerk = response.metadata().get("served-for").to_str()
    return f"{response.get_ref():?} for {clerk}"


async def list_(call, client, number):
    shelves = (await client.list_shelves(ShelfQuery(number=number))).into_inner()
    while (shelf := await shelves.message()) is not None:
        print(f"{call}: {shelf:?}")
    return "end"


async def count(client, numbers):
    shelves = [Shelf(number=number, labels=["a", "b"]) for number in numbers]
    response = await client.count_parcels(shelves)
    return f"{response.into_inner():?}"


async def browse(call, client, numbers):
    sender = asyncio.Queue()
    shelves = (await client.browse(receive(sender))).into_inner()
    for number in numbers:
        sender.put_nowait(ShelfQuery(number=number))
        print(f"{call}: {await shelves.message():?}")
    sender.put_nowait(None)
    return "more" if await shelves.message() is not None else "end"


async def receive(queue):
    """tokio's `UnboundedReceiverStream`; `None` stands for dropping the sender."""
    while (item := await queue.get()) is not None:
        yield item


async def report(call, result):
    try:
        print(f"{call}: {await result}")
    except Status as status:
        print(f"{call}: {explain(status)}")


def explain(status):
    text = f"{status.code():?} {status.message()}"
    for hint in status.metadata().get_all("hint"):
        text += f" [{hint.to_str()}]"
    if (map_ := status.metadata().get_bin("map-bin")) is not None:
        text += f" {list(map_.to_bytes())} {list(status.details())}"
    return text


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
