"""Java's `CallCredentials`."""

import queue

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import (
    CallCredentials,
    CompositeCallCredentials,
    Context,
    Grpc,
    SecurityLevel,
    Status,
    TlsChannelCredentials,
)
from generated.java.java.lang import IllegalArgumentException, IllegalStateException
from tests.java.services.clients import Greeting
from tests.java.services.depot import (
    MILLISECONDS,
    SECONDS,
    USER,
    WAIT,
    Recorder,
    fails,
    loopback,
    metadata,
    query,
    shelf,
)


class Token(CallCredentials):
    def __init__(self, name):
        self.name = name

    def applyRequestMetadata(self, requestInfo, appExecutor, applier):
        self.info = requestInfo
        appExecutor.execute(lambda: applier.apply(metadata((USER, self.name))))


class Manual(CallCredentials):
    def __init__(self):
        self.appliers = queue.SimpleQueue()

    def applyRequestMetadata(self, requestInfo, appExecutor, applier):
        self.appliers.put(applier)


def test_headers_are_sent_in_plain_text(blocking, plain):
    own = DepotGrpc.newBlockingStub(plain(Greeting().bindService()))
    for stub in (blocking(Greeting()), own):
        signed = stub.withCallCredentials(token := Token("secret"))
        assert signed.getShelf(query()) == shelf(0, "secret")
        assert token.info.getSecurityLevel() is SecurityLevel.NONE
        assert token.info.getAuthority().startswith("127.0.0.1:")
        assert token.info.getCallOptions().getCredentials() is token
        assert signed.withCallCredentials(None).getShelf(query()) == shelf(0)
        both = CompositeCallCredentials(Token("a"), Token("b"))
        assert stub.withCallCredentials(both).getShelf(query()) == shelf(0, "a", "b")


def test_credentials_know_of_tls(owned, certificate):
    builder = loopback().useTransportSecurity(certificate.pem, certificate.key)
    port = owned(builder.addService(Greeting()).build().start()).getPort()
    tls = TlsChannelCredentials.newBuilder().trustManager(certificate.pem).build()
    builder = Grpc.newChannelBuilderForAddress("127.0.0.1", port, tls)
    stub = DepotGrpc.newBlockingStub(
        owned(builder.overrideAuthority("localhost").build())
    )
    assert stub.withCallCredentials(token := Token("a")).getShelf(query()) == shelf(
        0, "a"
    )
    assert token.info.getSecurityLevel() is SecurityLevel.PRIVACY_AND_INTEGRITY
    assert token.info.getAuthority() == "localhost"


def test_a_stream_keeps_its_requests_until_the_headers_come(serve):
    manual, seen = Manual(), Recorder()
    requests = DepotGrpc.newStub(serve()).withCallCredentials(manual).browse(seen)
    assert not requests.isReady()
    requests.onNext(query(1))
    requests.onCompleted()
    applier = manual.appliers.get_nowait()
    with pytest.raises(IllegalArgumentException):
        applier.fail(Status.OK)
    applier.apply(metadata())
    assert seen.rest() == [shelf(1)]
    with pytest.raises(IllegalStateException, match="already called"):
        applier.apply(metadata())


@pytest.mark.parametrize("end", ["deadline", "context", "shutdownNow"])
def test_credentials_that_never_answer(serve, end):
    channel, manual, seen = serve(), Manual(), Recorder()
    stub = DepotGrpc.newStub(channel).withCallCredentials(manual)
    if end == "deadline":
        stub = stub.withDeadlineAfter(100, MILLISECONDS)
    context = Context.current().withCancellation()
    requests = context.call(lambda: stub.browse(seen))
    if end == "context":
        context.cancel(None)
    elif end == "shutdownNow":
        channel.shutdownNow()
    for _ in range(100):
        requests.onNext(query())
    codes = {"deadline": "DEADLINE_EXCEEDED", "context": "CANCELLED"}
    with fails(codes.get(end, "UNAVAILABLE")):
        seen.take()
    assert channel.shutdown().awaitTermination(WAIT, SECONDS)


@pytest.mark.parametrize("method", ["execute", "submit"])
def test_a_task_of_the_credentials_that_raises_fails_the_call(blocking, method):
    class Broken(CallCredentials):
        def applyRequestMetadata(self, requestInfo, appExecutor, applier):
            getattr(appExecutor, method)(lambda: 1 / 0)

    for credentials in (Broken(), CompositeCallCredentials(Token("a"), Broken())):
        with fails("UNAUTHENTICATED") as caught:
            blocking().withCallCredentials(credentials).getShelf(query())
        assert type(caught.value.getCause()) is ZeroDivisionError


def test_options_do_not_show_a_secret(blocking):
    class Loud(Token):
        def __repr__(self):
            return self.name

    options = blocking().withCallCredentials(Loud("secret")).getCallOptions()
    assert "Loud" in str(options) and "secret" not in str(options)
