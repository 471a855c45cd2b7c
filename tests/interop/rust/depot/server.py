"""server.rs, line by line."""

import asyncio
import sys

from generated.rust.showcase import Shelf, Tally
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Code, Response, Status
from generated.rust.tonic.metadata import MetadataMap, MetadataValue
from generated.rust.tonic.transport import Server

MISSING = 404
SILENT = 408
BROKEN = 500
DETAILS = b"\x08\x05"


async def main():
    async with await start(Shelves()) as depot, await start(Bare()) as bare:
        print(depot.local_addr().port(), bare.local_addr().port(), flush=True)
        await asyncio.to_thread(sys.stdin.read)


async def start(depot):
    return (
        await Server.builder().add_service(DepotServer.new(depot)).start("127.0.0.1:0")
    )


def missing():
    metadata = MetadataMap.new()
    metadata.append("hint", "try 1")
    metadata.append("hint", "try 2")
    metadata.insert_bin("map-bin", MetadataValue.from_bytes(b"\x00\xff"))
    return Status.with_details_and_metadata(
        Code.NotFound, "100% not in the café", DETAILS, metadata
    )


async def shelf(number):
    if number == MISSING:
        raise missing()
    if number == SILENT:
        await asyncio.Future()
    if number == BROKEN:
        raise RuntimeError("secret")
    return Shelf(number=number, labels=[f"parcel-{number}"])


class Bare(Depot):
    pass


class Shelves(Depot):
    async def get_shelf(self, request):
        response = Response.new(await shelf(request.get_ref().number))
        if (clerk := request.metadata().get("clerk")) is not None:
            response.metadata_mut().insert("served-for", clerk)
        return response

    async def list_shelves(self, request):
        first = request.into_inner().number
        await shelf(first)
        return Response.new(await shelf(number) for number in range(first, first + 3))

    async def count_parcels(self, request):
        shelves = request.into_inner()
        tally = Tally.default()
        while (each := await shelves.message()) is not None:
            await shelf(each.number)
            tally.parcels += each.labels.len()
        return Response.new(tally)

    async def browse(self, request):
        shelves = (await shelf(query.number) async for query in request.into_inner())
        return Response.new(shelves)


if __name__ == "__main__":
    asyncio.run(main())
