"""server.rs, line by line."""

import asyncio
import sys

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import Depot, DepotServer
from generated.rust.tonic import Response, Status
from generated.rust.tonic.codec import CompressionEncoding
from generated.rust.tonic.transport import Server

OK_STATUS = 200
LONG_STATUS = 431
LARGE = 413
PASS_ON = 307
ASK_ANEW = 303
STOP = 503

GZIP = CompressionEncoding.Gzip
STOPPING = asyncio.Event()
TASKS = []


async def main():
    back = await start(Server.builder(), depot(0), asyncio.Future())
    narrow = Server.builder().max_concurrent_streams(4)
    narrow = await start(narrow, depot(back), asyncio.Future())
    gzip = depot(back).send_compressed(GZIP).accept_compressed(GZIP)
    gzip = await start(Server.builder(), gzip, asyncio.Future())
    stopping = await start(Server.builder(), depot(back), STOPPING.wait())
    print(narrow, gzip, stopping, flush=True)
    await asyncio.to_thread(sys.stdin.read)


def depot(back):
    return DepotServer.new(Edges(back))


async def start(builder, service, signal):
    async def serve():
        await signal
        await server.shutdown()

    server = await builder.add_service(service).start("127.0.0.1:0")
    TASKS.append(asyncio.create_task(serve()))
    return server.local_addr().port()


class Edges(Depot):
    def __init__(self, back):
        self.back = back

    async def get_shelf(self, request):
        number = request.get_ref().number
        if number == OK_STATUS:
            raise Status.ok("")
        if number == LONG_STATUS:
            raise Status.aborted("x" * 12_000)
        if number in (PASS_ON, ASK_ANEW):
            back = await DepotClient.connect(f"http://127.0.0.1:{self.back}")
            query = ShelfQuery.default()
            if number == PASS_ON:
                return await back.get_shelf(request.map(lambda _: query))
            return await back.get_shelf(query)
        if number == LARGE:
            label = "x" * (5 << 20)
        elif number == STOP:
            STOPPING.set()
            await asyncio.sleep(0.3)
            label = "finished"
        else:
            label = (
                f"deadline {request.metadata().contains_key('grpc-timeout')}".lower()
            )
        response = Response.new(Shelf(number=number, labels=[label]))
        if (text := request.metadata().get("text")) is not None:
            response.metadata_mut().insert("text", text)
        return response

    async def list_shelves(self, request):
        count = request.into_inner().number
        if count == OK_STATUS:
            raise Status.ok("")
        shelves = (Shelf.default() for _ in range(count))
        return Response.new([*shelves, Status.ok(""), Shelf.default()])

    async def count_parcels(self, request):
        raise Status.ok("")


if __name__ == "__main__":
    asyncio.run(main())
