"""Building, securing and shutting down."""

import gc
import io
import socket

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    Grpc,
    InsecureChannelCredentials,
    InsecureServerCredentials,
    ManagedChannelBuilder,
    Server,
    ServerBuilder,
    TlsChannelCredentials,
    TlsServerCredentials,
)
from generated.java.io.grpc.netty import NettyServerBuilder
from generated.java.java.io import IOException
from generated.java.java.lang import (
    IllegalArgumentException,
    IllegalStateException,
    NullPointerException,
)
from generated.java.java.net import InetSocketAddress
from tests.java.services.depot import (
    SECONDS,
    WAIT,
    Depot,
    Recorder,
    fails,
    loopback,
    query,
    shelf,
)


def works(channel):
    return DepotGrpc.newBlockingStub(channel).getShelf(query(1)) == shelf(1)


def test_tls(owned, certificate, tmp_path):
    (tmp_path / "key").write_bytes(certificate.key)
    own = TlsServerCredentials.create(io.BytesIO(certificate.pem), tmp_path / "key")
    port = owned(loopback(0, own).addService(Depot()).build().start()).getPort()

    def channel(credentials, name="localhost"):
        builder = Grpc.newChannelBuilderForAddress("127.0.0.1", port, credentials)
        return owned(builder.overrideAuthority(name).build())

    trusting = TlsChannelCredentials.newBuilder().trustManager(certificate.pem).build()
    assert works(channel(trusting))
    for refused in (
        channel(trusting, "another.invalid"),
        channel(TlsChannelCredentials.create()),
        channel(InsecureChannelCredentials.create()),
    ):
        with fails("UNAVAILABLE"):
            works(refused)


def test_client_certificates(owned, certificate):
    pair = certificate.pem, certificate.key
    own = TlsServerCredentials.newBuilder().keyManager(*pair).trustManager(pair[0])
    own.clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
    port = owned(loopback(0, own.build()).addService(Depot()).build().start()).getPort()

    def channel(credentials):
        builder = Grpc.newChannelBuilder(f"127.0.0.1:{port}", credentials.build())
        return owned(builder.overrideAuthority("localhost").build())

    client = TlsChannelCredentials.newBuilder().trustManager(certificate.pem)
    with fails("UNAVAILABLE"):
        works(channel(client))
    assert works(channel(client.keyManager(*pair)))


def test_credentials_that_were_given_cannot_be_replaced(certificate):
    pair = certificate.pem, certificate.key
    for given in (
        TlsServerCredentials.create(*pair),
        InsecureServerCredentials.create(),
    ):
        for builder in (loopback(0, given), Grpc.newServerBuilderForPort(0, given)):
            with pytest.raises(IllegalStateException, match="Cannot change security"):
                builder.useTransportSecurity(*pair)
    loopback().useTransportSecurity(*pair).useTransportSecurity(*pair)


def test_none_is_no_credentials():
    for mistake in (
        lambda: loopback(0, None),
        lambda: Grpc.newServerBuilderForPort(0, None),
        lambda: Grpc.newChannelBuilder("127.0.0.1:1", None),
        lambda: Grpc.newChannelBuilderForAddress("127.0.0.1", 1, None),
        lambda: TlsChannelCredentials.newBuilder().trustManager(None),
        lambda: TlsServerCredentials.newBuilder().clientAuth(None),
    ):
        with pytest.raises(NullPointerException):
            mistake()


@pytest.mark.parametrize("side", [TlsChannelCredentials, TlsServerCredentials])
@pytest.mark.parametrize("text", [b"", b"\n", b"not found"])
def test_a_file_without_a_certificate_or_key_is_refused(certificate, side, text):
    builder = side.newBuilder()
    for mistake in (
        lambda: builder.trustManager(text),
        lambda: builder.trustManager(io.BytesIO(text)),
        lambda: builder.keyManager(text, certificate.key),
        lambda: builder.keyManager(certificate.pem, text),
    ):
        with pytest.raises(IllegalArgumentException, match="in PEM form"):
            mistake()


def test_requiring_client_certificates_needs_their_authority(certificate):
    own = TlsServerCredentials.newBuilder().keyManager(certificate.pem, certificate.key)
    with pytest.raises(IllegalStateException, match="trustManager"):
        own.clientAuth(TlsServerCredentials.ClientAuth.REQUIRE).build()


def test_pem_files_as_windows_saves_them(owned, certificate):
    pair = certificate.pem, certificate.key
    pem, key = (b"\xef\xbb\xbf" + each.replace(b"\n", b"\r\n") for each in pair)
    builder = loopback().useTransportSecurity(pem, key).addService(Depot())
    port = owned(builder.build().start()).getPort()
    trusting = TlsChannelCredentials.newBuilder().trustManager(pem).build()
    channel = Grpc.newChannelBuilderForAddress("127.0.0.1", port, trusting)
    assert works(owned(channel.overrideAuthority("localhost").build()))


def test_a_channel_uses_tls_unless_told_otherwise(owned):
    port = owned(loopback().addService(Depot()).build().start()).getPort()
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", port)
    with fails("UNAVAILABLE"):
        works(owned(builder.build()))
    assert works(owned(builder.usePlaintext().build()))
    with pytest.raises(IllegalStateException):
        Grpc.newChannelBuilder(
            "localhost:1", TlsChannelCredentials.create()
        ).usePlaintext()


def test_a_port_in_use(owned):
    port = owned(loopback().build().start()).getPort()
    for builder in (
        loopback(port),
        NettyServerBuilder.forAddress(InetSocketAddress("localhost", port)),
        ServerBuilder.forPort(port),
        Grpc.newServerBuilderForPort(port, InsecureServerCredentials.create()),
    ):
        server = owned(builder.build())
        with pytest.raises(IOException, match=f"Failed to bind to address .*:{port}"):
            server.start()
        with pytest.raises(IllegalStateException, match="Not started"):
            server.getPort()


def test_a_proxy_in_the_environment_is_ignored(serve, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("grpc_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("no_grpc_proxy", "another.invalid")
        assert works(serve())


def test_messages_may_have_4_mib_unless_that_is_raised(owned):
    large, depot = shelf(1, "x" * 2**22), Depot()
    depot.getShelf = lambda _, out: (out.onNext(large), out.onCompleted())
    port = owned(loopback().addService(depot).build().start()).getPort()
    builder = ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext()
    with fails("RESOURCE_EXHAUSTED"):
        works(owned(builder.build()))
    channel = owned(builder.maxInboundMessageSize(2**63 - 1).build())
    assert DepotGrpc.newBlockingStub(channel).getShelf(query()) == large


def test_a_server_that_nothing_refers_to_keeps_running(owned, connect):
    depot, servers = Depot(), []
    port = loopback().addService(depot).build().start().getPort()
    gc.collect()
    started = (o for o in gc.get_objects() if type(o) is Server and o._socket)
    servers += (each for each in started if each.getPort() == port)
    owned(servers[0])
    assert works(connect(port))


@pytest.mark.parametrize("side", ["server", "channel"])
@pytest.mark.parametrize("is_forced", [False, True])
def test_shutdown(owned, connect, side, is_forced):
    server = owned(loopback().addService(Depot()).build().start())
    channel, seen = connect(server.getPort()), Recorder()
    requests = DepotGrpc.newStub(channel).browse(seen)
    requests.onNext(query(1))
    assert seen.take() == shelf(1)

    closing = (server if side == "server" else channel).shutdown()
    requests.onNext(query(2))
    assert seen.take() == shelf(2)
    assert closing.isShutdown() and not closing.isTerminated()
    with fails("UNAVAILABLE"):
        works(connect(server.getPort()) if side == "server" else channel)
    if is_forced:
        closing.shutdownNow()
        with fails("UNAVAILABLE"):
            seen.take()
    else:
        requests.onCompleted()
        assert seen.rest() == []
    assert closing.awaitTermination(WAIT, SECONDS) and closing.isTerminated()
