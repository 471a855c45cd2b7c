"""Listening, connecting, TLS and compression."""

import asyncio
import contextlib
import socket

import grpc
import pytest

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import DepotServer
from generated.rust.tonic import Code, Response
from generated.rust.tonic.codec import CompressionEncoding
from generated.rust.tonic.transport import (
    Certificate,
    Channel,
    ClientTlsConfig,
    Endpoint,
    Error,
    Identity,
    Server,
    ServerTlsConfig,
)
from tests.rust.services.support import (
    ANY_PORT,
    Shelves,
    depot,
    numbers,
    reserved_address,
    run_async,
    serving,
    status_of,
    until,
)

QUERY = ShelfQuery(number=1)


@run_async
async def test_a_failed_connect_raises_and_a_lazy_one_fails_its_call():
    with reserved_address() as address:
        with pytest.raises(Error, match="refused"):
            await DepotClient.connect(f"http://{address}")
        lazy = DepotClient.new(Channel.from_static(f"http://{address}").connect_lazy())
        assert (await status_of(lazy.get_shelf(QUERY))).code() is Code.Unavailable
        assert (await status_of(lazy.browse([QUERY]))).code() is Code.Unavailable
        async with await Server.builder().add_service(depot()).start(address):
            await (await DepotClient.connect(f"http://{address}")).get_shelf(QUERY)


@run_async
async def test_a_silent_server_meets_the_connect_timeout():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        endpoint = Endpoint.from_shared(f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(Error, match="timed out"):
            await endpoint.connect_timeout(0.05).connect()
        lazy = DepotClient.new(endpoint.connect_timeout(0.05).connect_lazy())
        # grpcio's own limit is 20 seconds.
        status = await asyncio.wait_for(status_of(lazy.get_shelf(QUERY)), 15)
        assert status.code() is Code.Unavailable


def test_a_setting_out_of_range_is_refused():
    with pytest.raises(Error, match="user agent"):
        Endpoint.from_static("http://127.0.0.1:1").user_agent("two\nlines")
    with pytest.raises(ValueError, match="-1"):
        Server.builder().max_concurrent_streams(-1)


@pytest.mark.parametrize(
    "url", ["localhost:1", "ftp://localhost:1", "http://", "http://localhost:x", ""]
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(Error, match="invalid URI"):
        Endpoint.from_shared(url)


@run_async
async def test_a_port_in_use_and_other_mistakes():
    builder = Server.builder().add_service(depot())
    async with await builder.start(ANY_PORT) as first:
        assert first.local_addr().port() > 0
        with pytest.raises(Error, match="in use"):
            await builder.serve(first.local_addr())
        with pytest.raises(Error, match="in use"):
            await builder.start(f"localhost:{first.local_addr().port()}")
    for address in ("127.0.0.1", "127.0.0.1:65536", "http://127.0.0.1:0"):
        with pytest.raises(Error, match="invalid socket address"):
            await builder.serve(address)
    with pytest.raises(ValueError, match="already added"):
        builder.add_service(depot())
    with pytest.raises(TypeError, match="got Shelves"):
        builder.add_service(Shelves())


@run_async
async def test_serve_ends_by_a_signal_or_a_cancel_and_frees_the_port():
    builder, signal = Server.builder().add_service(depot()), asyncio.Event()
    with reserved_address() as address:
        for stop in ("cancel at once", "cancel", "signal"):
            task = asyncio.create_task(
                builder.serve_with_shutdown(address, signal.wait())
                if stop == "signal"
                else builder.serve(address)
            )
            await asyncio.sleep(0)
            if stop != "cancel at once":
                await (await DepotClient.connect(f"http://{address}")).get_shelf(QUERY)
            signal.set() if stop == "signal" else task.cancel()
            await asyncio.wait([task])
            assert task.cancelled() if stop != "signal" else task.result() is None
            with pytest.raises(Error):
                await DepotClient.connect(f"http://{address}")


@run_async
async def test_tls(certificate):
    identity = Identity.from_pem(certificate.pem, certificate.key)
    authority = Certificate.from_pem(certificate.pem)
    config = ServerTlsConfig.new().identity(identity)
    trusting = ClientTlsConfig.new().ca_certificate(authority).domain_name("localhost")

    async def call(url, tls=None):
        endpoint = Endpoint.from_shared(url.replace("http:", "https:"))
        client = await DepotClient.connect(
            endpoint.tls_config(tls) if tls else endpoint
        )
        return (await client.get_shelf(QUERY)).into_inner()

    async with serving(depot(), Server.builder().tls_config(config)) as url:
        assert await call(url, trusting) == Shelf(number=1)
        assert await call(url, trusting.clone().with_native_roots()) == Shelf(number=1)
        for wrong in (
            None,
            ClientTlsConfig.new().domain_name("localhost"),
            trusting.clone().domain_name("other.invalid"),
        ):
            with pytest.raises(Error):
                await call(url, wrong)
        with pytest.raises(Error):
            await DepotClient.connect(url)
        with pytest.raises(Error, match="would not use TLS"):
            Endpoint.from_shared(url).tls_config(trusting)
    mutual = Server.builder().tls_config(config.client_ca_root(authority))
    async with serving(depot(), mutual) as url:
        assert await call(url, trusting.clone().identity(identity)) == Shelf(number=1)
        with pytest.raises(Error):
            await call(url, trusting)
    async with serving(depot()) as url:
        with pytest.raises(Error):
            await call(url, trusting)
    assert "PRIVATE" not in repr(config)


class Relay:
    """Stands between a client and a server, and counts the bytes."""

    def __init__(self, url):
        self.port, self.bytes, self.open = int(url.rpartition(":")[2]), 0, 0

    async def __aenter__(self):
        self.server = await asyncio.start_server(self.join, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()

    async def join(self, reader, writer):
        self.open += 1
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(
            self.copy(reader, far_writer), self.copy(far_reader, writer)
        )
        self.open -= 1

    async def copy(self, reader, writer):
        with contextlib.suppress(ConnectionError), contextlib.closing(writer):
            while data := await reader.read(1 << 16):
                self.bytes += len(data)
                writer.write(data)


@run_async
async def test_dropping_the_last_client_closes_the_connection():
    async with serving(depot()) as url, Relay(url) as relay:
        client = await DepotClient.connect(relay.url)
        other = client.clone()
        del client
        await other.get_shelf(QUERY)
        assert relay.open == 1
        del other
        await until(lambda: relay.open == 0)


@pytest.mark.parametrize("encoding", [None, *CompressionEncoding])
@run_async
async def test_compression(encoding):
    large = Shelf(labels=["x" * 100_000])

    async def one(request):
        return Response.new(large)

    async def many(request):
        return Response.new([large])

    def compressing(side):
        return (
            side.send_compressed(encoding).accept_compressed(encoding)
            if encoding
            else side
        )

    service = compressing(depot(get_shelf=one, list_shelves=many))
    async with serving(service) as url, Relay(url) as relay:
        client = compressing(await DepotClient.connect(relay.url))
        assert (await client.get_shelf(QUERY)).get_ref() == large
        assert await numbers(await client.list_shelves(QUERY)) == [0]
        assert (await client.count_parcels([large])).get_ref().parcels == 1
    assert relay.bytes < 10_000 if encoding else relay.bytes > 300_000


@pytest.mark.parametrize("offered", grpc.Compression)
@pytest.mark.parametrize("sent", CompressionEncoding)
@run_async
async def test_a_server_uses_no_encoding_that_was_not_offered(sent, offered):
    large = Shelf(labels=["x" * 100_000])

    async def one(request):
        return Response.new(large)

    options = [("grpc.compression_enabled_algorithms_bitset", 1 | 1 << offered)]
    async with (
        serving(depot(get_shelf=one).send_compressed(sent)) as url,
        grpc.aio.insecure_channel(url.removeprefix("http://"), options) as channel,
    ):
        assert (await DepotClient.new(channel).get_shelf(QUERY)).get_ref() == large


@run_async
async def test_a_service_does_not_compress_because_its_neighbour_does():
    class Neighbour(DepotServer):
        NAME = "Neighbour"

        def _add_routes(self, inner):
            pass

    async def one(request):
        return Response.new(large)

    async def many(request):
        return Response.new([large, large])

    large = Shelf(labels=["x" * 100_000])
    neighbour = Neighbour.new(Shelves()).send_compressed(CompressionEncoding.Gzip)
    service = depot(get_shelf=one, list_shelves=many)
    builder = Server.builder().add_service(neighbour)
    async with serving(service, builder) as url, Relay(url) as relay:
        client = await DepotClient.connect(relay.url)
        await client.get_shelf(QUERY)
        await numbers(await client.list_shelves(QUERY))
    assert relay.bytes > 300_000
