"""What an interceptor learns of a call's connection, and sets for it."""

import socket
import ssl
import threading
from datetime import datetime, timedelta, timezone
from types import SimpleNamespace

import grpc
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    ForwardingServerCall,
    Grpc,
    ManagedChannelBuilder,
    SecurityLevel,
    TlsChannelCredentials,
    TlsServerCredentials,
)
from generated.java.io.grpc.inprocess import (
    InProcessChannelBuilder,
    InProcessServerBuilder,
)
from generated.java.java.net import InetSocketAddress
from generated.java.javax.net.ssl import SSLPeerUnverifiedException
from tests.java.services.depot import WAIT, Depot, loopback, query, shelf
from tests.java.services.test_protocol import relay


class Watcher:
    def interceptCall(self, call, headers, next):
        call = ForwardingServerCall.SimpleForwardingServerCall(call)
        self.attributes, self.level = call.getAttributes(), call.getSecurityLevel()
        self.authority = call.getAuthority()
        return next.startCall(call, headers)


@pytest.fixture
def watched(owned):
    """Makes a call to a builder's server, and returns what its interceptor saw."""

    def run(builder, channel_to):
        seen = Watcher()
        server = owned(builder.addService(Depot()).intercept(seen).build().start())
        seen.port = server.getPort()
        channel = owned(channel_to(f"127.0.0.1:{seen.port}").build())
        DepotGrpc.newBlockingStub(channel).getShelf(query())
        return seen

    return run


def test_plain_text(watched):
    seen = watched(
        loopback(), lambda at: ManagedChannelBuilder.forTarget(at).usePlaintext()
    )
    assert seen.authority == f"127.0.0.1:{seen.port}"
    assert seen.attributes.get(Grpc.TRANSPORT_ATTR_LOCAL_ADDR) == InetSocketAddress(
        "127.0.0.1", seen.port
    )
    assert (
        seen.attributes.get(Grpc.TRANSPORT_ATTR_SSL_SESSION) is None
        and seen.level is SecurityLevel.NONE
    )


def test_in_process(watched):
    builder = InProcessServerBuilder.forName("seen")
    seen = watched(builder, lambda _: InProcessChannelBuilder.forName("seen"))
    assert seen.authority == "localhost"
    assert seen.attributes.get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR).getName() == "seen"
    assert seen.level is SecurityLevel.PRIVACY_AND_INTEGRITY


SUBJECT = "CN=Zoë\\, Ann,O=Depot"


def client_certificate(key_pem):
    key, now = serialization.load_pem_private_key(key_pem, None), datetime.now(
        timezone.utc
    )
    name, day = x509.Name.from_rfc4514_string(SUBJECT), timedelta(days=1)
    names = [x509.DNSName("ann.test"), x509.UniformResourceIdentifier("spiffe://a/b")]
    return (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName(names), False)
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )


@pytest.mark.parametrize("mode", TlsServerCredentials.ClientAuth)
def test_the_clients_certificate(watched, certificate, mode):
    pem, key = client_certificate(certificate.key), certificate.key
    server = TlsServerCredentials.newBuilder().keyManager(certificate.pem, key)
    client = TlsChannelCredentials.newBuilder().keyManager(pem, key)
    client = client.trustManager(certificate.pem).build()
    seen = watched(
        loopback(0, server.trustManager(pem).clientAuth(mode).build()),
        lambda at: Grpc.newChannelBuilder(at, client).overrideAuthority("localhost"),
    )
    assert seen.level is SecurityLevel.PRIVACY_AND_INTEGRITY
    session = seen.attributes.get(Grpc.TRANSPORT_ATTR_SSL_SESSION)
    if mode is TlsServerCredentials.ClientAuth.NONE:
        with pytest.raises(SSLPeerUnverifiedException):
            session.getPeerPrincipal()
        return
    (shown,) = session.getPeerCertificates()
    assert shown.getEncoded() == ssl.PEM_cert_to_DER_cert(pem.decode())
    assert session.getPeerPrincipal().getName() == SUBJECT
    names = list(map(list, shown.getSubjectAlternativeNames()))
    assert names == [[2, "ann.test"], [6, "spiffe://a/b"]]


def test_an_interceptor_compresses_and_a_handler_exempts_one_message(owned):
    large, counts = shelf(1, "x" * 100_000), []

    def compress(call, headers, next):
        call.setCompression("gzip")
        return next.startCall(call, headers)

    class Mixed(Depot):
        def listShelves(self, _, out):
            for is_compressed in (True, False, True):
                out.setMessageCompression(is_compressed)
                out.onNext(large)
            out.onCompleted()

    builder = loopback().intercept(SimpleNamespace(interceptCall=compress))
    port = owned(builder.addService(Mixed()).build().start()).getPort()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, args=(listener, port, counts)).start()
        target = f"127.0.0.1:{listener.getsockname()[1]}"
        with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
            begin = channel.unary_stream("/showcase.Depot/ListShelves")
            assert list(map(large.parseFrom, begin(b"", timeout=WAIT))) == [large] * 3
    assert 100_000 < sum(counts) < 110_000
