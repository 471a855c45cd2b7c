"""Unix sockets, client certificates, and what the setters put on the wire."""

import asyncio
import contextlib
import socket
import struct
import tempfile
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Request, Response
from generated.rust.tonic.transport import (
    Certificate,
    ClientTlsConfig,
    Endpoint,
    Error,
    Identity,
    Server,
    ServerTlsConfig,
)
from tests.rust.services.support import (
    ANY_PORT,
    Stuck,
    client_of,
    depot,
    run_async,
    serving,
    status_of,
)

QUERY = ShelfQuery(number=3)
# From RFC 9113.
PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HEADERS, SETTINGS, PING, GOAWAY = 1, 4, 6, 7
TABLE_SIZE, WINDOW, FRAME_SIZE, HEADER_LIST_SIZE = 1, 4, 5, 6


@pytest.fixture
def folder(monkeypatch):
    """The working folder. Its path is short enough for a socket."""
    with tempfile.TemporaryDirectory() as path:
        monkeypatch.chdir(path)
        yield Path(path)


@pytest.mark.parametrize("scheme", ["unix:", "unix://", "unix:{}/", "unix://{}/"])
@pytest.mark.parametrize("name", ["depot.sock", "é %41?#"])
@run_async
async def test_a_unix_socket_is_made_used_and_removed(folder, scheme, name):
    async def get_shelf(request):
        assert request.remote_addr() is None and request.peer_certs() is None
        return Response.new(Shelf(number=7))

    address = scheme.format(folder) + name
    router = Server.builder().add_service(depot(get_shelf=get_shelf))
    async with await router.start(address) as server:
        assert (folder / name).is_socket()
        client = await DepotClient.connect(server.local_addr())
        assert (await client.get_shelf(QUERY)).into_inner().number == 7
    assert list(folder.iterdir()) == []


@run_async
async def test_only_a_dead_servers_socket_is_replaced(folder):
    router = Server.builder().add_service(depot())
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind("socket")
    (folder / "file").write_text("kept")
    async with await router.start("unix:socket"):
        for path, cause in {
            "socket": "in use",
            "file": "no socket",
            "absent/socket": "folder is missing",
            "x" * 200: "too long",
            "": "invalid socket address",
        }.items():
            with pytest.raises(Error, match=cause):
                await router.start(f"unix:{path}")
        await (await DepotClient.connect("unix:socket")).get_shelf(QUERY)
    assert (folder / "file").read_text() == "kept"


def chain_of(*names):
    """Certificates, each signed by the one before it, and the last one's key."""
    now, day, chain, issuer = datetime.now(timezone.utc), timedelta(days=1), [], None
    for name in map(x509.Name.from_rfc4514_string, names):
        key = ec.generate_private_key(ec.SECP256R1())
        signer, signing_key = issuer or (name, key)
        is_authority = x509.BasicConstraints(len(chain) < len(names) - 1, None)
        chain.append(
            x509.CertificateBuilder(
                signer, name, key.public_key(), 1, now - day, now + day
            )
            .add_extension(is_authority, True)
            .sign(signing_key, hashes.SHA256())
        )
        issuer = name, key
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return chain, key.private_bytes(serialization.Encoding.PEM, *plain)


@pytest.mark.parametrize("asks", [True, False])
@run_async
async def test_peer_certs_are_the_chain_that_the_client_sent(certificate, asks):
    async def get_shelf(request):
        seen.append(request.peer_certs())
        return Response.new(Shelf())

    chain, key = chain_of("CN=root", "CN=branch", "CN=clerk")
    root, branch, own = (c.public_bytes(serialization.Encoding.PEM) for c in chain)
    tls = ServerTlsConfig.new().identity(
        Identity.from_pem(certificate.pem, certificate.key)
    )
    if asks:
        tls.client_ca_root(Certificate.from_pem(root))
    seen, builder = [], Server.builder().tls_config(tls)
    async with serving(depot(get_shelf=get_shelf), builder) as url:
        config = ClientTlsConfig.new().domain_name("localhost")
        config.ca_certificate(Certificate.from_pem(certificate.pem))
        config.identity(Identity.from_pem(own + branch, key))
        endpoint = Endpoint.from_shared(url.replace("http:", "https:"))
        await (await DepotClient.connect(endpoint.tls_config(config))).get_shelf(QUERY)
    sent = [each.public_bytes(serialization.Encoding.DER) for each in chain[:0:-1]]
    assert seen == [sent if asks else None]
    assert Request.new(QUERY).peer_certs() is None


@run_async
async def test_an_origin_does_not_change_whose_certificate_is_expected(certificate):
    def connect(host, origin):
        endpoint = Endpoint.from_shared(url.replace("http://127.0.0.1", host))
        trust = ClientTlsConfig.new().ca_certificate(
            Certificate.from_pem(certificate.pem)
        )
        return DepotClient.connect(endpoint.origin(origin).tls_config(trust))

    identity = Identity.from_pem(certificate.pem, certificate.key)
    builder = Server.builder().tls_config(ServerTlsConfig.new().identity(identity))
    async with serving(depot(), builder) as url:
        client = await connect("https://localhost", "https://depot.test")
        await client.get_shelf(QUERY)
        with pytest.raises(Error, match=r"(?i)hostname|peer name"):
            await connect("https://127.0.0.1", "https://localhost")


class Peer:
    """Just enough HTTP/2 to see what the other end announces. It answers no ping."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    def send_settings(self, flags):
        self.writer.write(bytes([0, 0, 0, SETTINGS, flags, 0, 0, 0, 0]))

    async def next(self, wanted):
        """The payload of the next frame of a type, or `None` if it hangs up."""
        with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                head = await self.reader.readexactly(9)
                payload = await self.reader.readexactly(int.from_bytes(head[:3], "big"))
                if head[3:5] == bytes([SETTINGS, 0]):
                    self.send_settings(flags=1)
                if head[3] == wanted:
                    return payload

    async def settings(self):
        return dict(struct.iter_unpack(">HI", await self.next(SETTINGS)))


@contextlib.asynccontextmanager
async def peer_of_server(configure):
    async with serving(depot(), configure(Server.builder())) as url:
        peer = Peer(*await asyncio.open_connection(*url[7:].split(":")))
        with contextlib.closing(peer.writer):
            peer.writer.write(PREFACE)
            peer.send_settings(flags=0)
            yield peer


@contextlib.asynccontextmanager
async def peer_of_client(configure):
    """Its client is making a call."""
    peers = asyncio.Queue()
    host, port = ANY_PORT.split(":")
    async with await asyncio.start_server(
        lambda *ends: peers.put_nowait(Peer(*ends)), host, port
    ) as server:
        url = f"http://{host}:{server.sockets[0].getsockname()[1]}"
        client = DepotClient.new(configure(Endpoint.from_shared(url)).connect_lazy())
        call = asyncio.ensure_future(status_of(client.get_shelf(QUERY)))
        peer = await peers.get()
        with contextlib.closing(peer.writer):
            assert await peer.reader.readexactly(len(PREFACE)) == PREFACE
            peer.send_settings(flags=0)
            yield peer
            call.cancel()


@pytest.mark.parametrize("peer_of", [peer_of_server, peer_of_client])
@run_async
async def test_sizes_are_announced(peer_of):
    def configure(end):
        end.initial_stream_window_size(100_000).max_frame_size(20_000)
        return end.http2_max_header_list_size(5_000)

    async with peer_of(configure) as peer:
        settings = await peer.settings()
    expected = {WINDOW: 100_000, FRAME_SIZE: 20_000, HEADER_LIST_SIZE: 5_000}
    assert settings.items() >= expected.items()


@pytest.mark.parametrize(
    ("peer_of", "hypers_default"),
    [(peer_of_server, 1 << 20), (peer_of_client, 2 << 20)],
)
@run_async
async def test_an_adaptive_window_overrides_its_size(peer_of, hypers_default):
    async def window(configure):
        async with peer_of(configure) as peer:
            return (await peer.settings())[WINDOW]

    assert await window(lambda end: end.http2_adaptive_window(False)) == hypers_default
    assert await window(
        lambda end: end.http2_adaptive_window(True).initial_stream_window_size(9)
    ) == await window(lambda end: end)


@run_async
async def test_a_client_names_its_origin_and_table_size():
    def configure(endpoint):
        return endpoint.origin("http://depot.test:81/x").http2_header_table_size(512)

    async with peer_of_client(configure) as peer:
        assert (await peer.settings())[TABLE_SIZE] == 512
        headers = await peer.next(HEADERS)
    assert b"depot.test:81" in headers and b"127.0.0.1" not in headers


@run_async
async def test_a_message_passes_a_smaller_window():
    builder = Server.builder().initial_stream_window_size(1_000).tcp_nodelay(True)
    async with client_of(depot(), builder) as client:
        response = await client.count_parcels([Shelf(labels=["x" * 100] * 5_000)] * 2)
    assert response.into_inner().parcels == 10_000


@run_async
async def test_a_server_probes_a_silent_client_and_hangs_up():
    def configure(builder):
        # A fixed window sends no pings of its own.
        builder.http2_adaptive_window(False).tcp_keepalive(0.02)
        return builder.tcp_keepalive_interval(0.02).tcp_keepalive_retries(2)

    async with peer_of_server(configure) as peer:
        assert await peer.next(PING) is not None
        assert await peer.next(HEADERS) is None


def test_a_client_probes_no_more_than_servers_permit():
    def pings(endpoint):
        options = endpoint._tuned_options()
        return [options.get(f"grpc.keepalive_{x}_ms") for x in ("time", "timeout")]

    endpoint = Endpoint.from_static("http://127.0.0.1:1")
    assert pings(endpoint.tcp_keepalive(10)) == [300_000, 9 * 75_000]
    assert pings(endpoint.tcp_keepalive(600)) == [600_000, 9 * 75_000]
    assert pings(endpoint.clone().http2_keep_alive_interval(5)) == [5_000, 20_000]
    assert pings(endpoint.tcp_keepalive(None)) == [None, None]


@run_async
async def test_an_old_connection_is_ended():
    async with peer_of_server(lambda each: each.max_connection_age(0.05)) as peer:
        assert await peer.next(GOAWAY) is not None
    builder = Server.builder().max_connection_age(0.5).max_connection_age_grace(0.05)
    async with client_of(depot(get_shelf=Stuck().handler), builder) as client:
        assert (await status_of(client.get_shelf(QUERY))).code() == Code.Unavailable


@pytest.mark.parametrize(
    "end", [Server.builder(), Endpoint.from_static("http://127.0.0.1:1")]
)
def test_a_setting_that_would_not_hold_is_refused(end):
    with pytest.raises(Error, match="TCP_NODELAY"):
        end.tcp_nodelay(False)
    with pytest.raises(ValueError, match="16384"):
        end.max_frame_size(100)
    with pytest.raises(Error, match="adaptive"):
        end.max_frame_size(20_000).http2_adaptive_window(True)._tuned_options()
