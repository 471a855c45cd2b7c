"""Servers and channels within one process, and the rule that shuts them down."""

import os
import stat
import sys

import pytest

from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc.inprocess import (
    InProcessChannelBuilder,
    InProcessServerBuilder,
    InProcessSocketAddress,
)
from generated.java.io.grpc.testing import GrpcCleanupRule
from generated.java.java.io import IOException
from generated.java.java.lang import (
    NullPointerException,
    UnsupportedOperationException,
)
from tests.java.services.depot import (
    MILLISECONDS,
    SECONDS,
    WAIT,
    Depot,
    Recorder,
    fails,
    query,
    shelf,
)
from tests.support import ROOT, run


def server(name, **handlers):
    depot = Depot()
    vars(depot).update(handlers)
    builder = InProcessServerBuilder.forName(name).directExecutor()
    return builder.addService(depot).build()


def channel(name):
    return InProcessChannelBuilder.forName(name).directExecutor().build()


def answering(response):
    return lambda _, out: out.onNext(response) or out.onCompleted()


@pytest.mark.parametrize("name", ["", "../a b/é?#%\0", "x" * 500])
def test_a_channel_may_be_made_before_its_server(owned, name):
    stub = DepotGrpc.newBlockingStub(owned(channel(name)))
    started = owned(server(name).start())
    assert stub.getShelf(query(1)) == shelf(1)
    assert started.getPort() == -1
    assert list(started.getListenSockets()) == [InProcessSocketAddress(name)]


def test_a_channel_without_a_server_fails_until_there_is_one(owned):
    name = InProcessServerBuilder.generateName()
    stub = DepotGrpc.newBlockingStub(owned(channel(name)))
    with fails("UNAVAILABLE"):
        stub.getShelf(query())
    owned(server(name).start())
    waiting = stub.withWaitForReady().withDeadlineAfter(WAIT, SECONDS)
    assert waiting.getShelf(query(1)) == shelf(1)


def test_a_name_has_one_server_and_is_free_on_shutdown(owned):
    first, second = owned(server("one").start()), server("one")
    with pytest.raises(IOException, match="name already registered: one"):
        second.start()
    second.shutdownNow()
    requests = DepotGrpc.newStub(owned(channel("one"))).browse(seen := Recorder())
    requests.onNext(query(1))
    assert seen.take() == shelf(1)

    first.shutdown()
    owned(server("one", getShelf=answering(shelf(7))).start())
    requests.onCompleted()
    assert seen.rest() == [] and first.shutdownNow().awaitTermination(WAIT, SECONDS)
    assert DepotGrpc.newBlockingStub(owned(channel("one"))).getShelf(query()) == shelf(
        7
    )


def test_messages_have_no_limit(owned):
    large = shelf(0, "x" * 5 * 2**20)
    owned(server("large", getShelf=answering(large)).start())
    own = owned(channel("large"))
    assert DepotGrpc.newBlockingStub(own).getShelf(query()) == large
    requests = DepotGrpc.newStub(own).countParcels(seen := Recorder())
    requests.onNext(large)
    requests.onCompleted()
    assert seen.take().getParcels() == 1


def test_what_makes_no_sense_in_a_process():
    for wrong in (
        lambda: InProcessServerBuilder.forPort(0),
        lambda: InProcessServerBuilder.forName("a").useTransportSecurity(b"", b""),
        lambda: InProcessChannelBuilder.forAddress("127.0.0.1", 1),
    ):
        with pytest.raises(UnsupportedOperationException):
            wrong()
    for builder in (InProcessServerBuilder, InProcessChannelBuilder):
        with pytest.raises(NullPointerException):
            builder.forName(None)


LEFT_RUNNING = """
import os
from tests.java.services.test_in_process import *
from generated.java._runtime.grpc.testing.in_process import _path
server("left").start()
assert DepotGrpc.newBlockingStub(channel("left")).getShelf(query(1)) == shelf(1)
assert stat.S_ISSOCK(os.stat(_path("left")).st_mode)
folder = os.path.dirname(os.path.realpath(_path("left")))
print(stat.S_IMODE(os.stat(folder).st_mode), folder)
"""


@pytest.mark.parametrize("folder", ["a", "a %41?", "x" * 100])
def test_the_socket_is_private_and_gone_at_exit(tmp_path_factory, folder):
    parent = tmp_path_factory.getbasetemp() / folder
    parent.mkdir()
    command = ["env", f"TMPDIR={parent}", sys.executable, "-c", LEFT_RUNNING]
    result = run(*command, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    mode, used = result.stdout.strip().split(" ", 1)
    assert int(mode) == stat.S_IRWXU and not os.path.exists(used)


def test_the_rule_shuts_all_down():
    with GrpcCleanupRule() as rule:
        both = rule.register(server("rule").start()), rule.register(channel("rule"))
        DepotGrpc.newBlockingStub(both[1]).getShelf(query())
    assert all(each.isTerminated() for each in both)


@pytest.mark.parametrize("raised", [AssertionError, KeyError])
def test_the_rule_ends_a_call_that_was_left_open(raised):
    rule = GrpcCleanupRule().setTimeout(50, MILLISECONDS)
    with pytest.raises(raised, match=r"could not be released|own"), rule:
        both = rule.register(server("open").start()), rule.register(channel("open"))
        DepotGrpc.newStub(both[1]).browse(seen := Recorder()).onNext(query())
        seen.take()
        if raised is KeyError:
            raise KeyError("own")
    assert all(each.awaitTermination(WAIT, SECONDS) for each in both)
