"""Deadlines and listeners of contexts. `tests/lines` has their plain values."""

import queue
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from generated.java.com.example.showcase import DepotGrpc
from generated.java.com.google.common.util.concurrent import MoreExecutors
from generated.java.io.grpc import Context, Contexts, Status
from tests.java.services.depot import (
    MILLISECONDS,
    SECONDS,
    WAIT,
    eventually,
    fails,
    query,
)

AT_ONCE = SimpleNamespace(execute=lambda task: task())


def test_a_deadline_cancels_its_context_and_those_below():
    told = queue.SimpleQueue()
    with Context.ROOT.withDeadlineAfter(500, SECONDS, None) as far:
        near = far.withDeadlineAfter(20, MILLISECONDS)
        below = near.withDeadlineAfter(100, SECONDS)
        below.addListener(told.put, MoreExecutors.directExecutor())
        assert below.getDeadline() == near.getDeadline()
        assert told.get(timeout=WAIT) is below and not far.isCancelled()
    status = Contexts.statusFromCancelled(below)
    assert status.getCode() is Status.Code.DEADLINE_EXCEEDED
    assert status.getDescription() == "context timed out"


def test_a_deadline_ends_the_calls_made_under_it(blocking):
    stub = blocking(getShelf=lambda *_: None)
    with fails("DEADLINE_EXCEEDED"):
        context = Context.current().withDeadlineAfter(50, MILLISECONDS)
        context.run(SimpleNamespace(run=lambda: stub.getShelf(query())))


def test_deadlines_share_a_thread_and_are_forgotten_on_close():
    before = threading.active_count()
    contexts = [Context.ROOT.withDeadlineAfter(500, SECONDS) for _ in range(1000)]
    assert threading.active_count() <= before + 1
    watched = [weakref.ref(each) for each in contexts]
    while contexts:
        contexts.pop().close()
    assert not any(each() for each in watched)


def test_a_removed_listener_is_not_told():
    kept, removed, context = [], [], Context.ROOT.withCancellation()
    listener = SimpleNamespace(cancelled=kept.append)
    for each in (listener, removed.append, listener):
        context.addListener(each, AT_ONCE)
    for each in (removed.append, listener, print):
        context.removeListener(each)
    context.cancel(None)
    assert (kept, removed) == ([context], [])


def test_a_failing_listener_keeps_no_other_from_being_told(caplog):
    told, context = [], Context.ROOT.withCancellation()
    for listener in (lambda _: 1 / 0, told.append, lambda _: 1 / 0):
        context.addListener(listener, AT_ONCE)
    assert context.cancel(None) and told == [context] and len(caplog.records) == 2


def test_executors_that_carry_a_context():
    key = Context.key("key")
    with ThreadPoolExecutor(1) as executor:
        fixed = Context.ROOT.withValue(key, 1).fixedContextExecutor(executor)
        current = Context.currentContextExecutor(executor)
        with_two = Context.ROOT.withValue(key, 2)
        futures = with_two.call(lambda: [e.submit(key.get) for e in (fixed, current)])
        assert [each.result() for each in futures] == [1, 2]


def test_a_handler_learns_that_its_client_cancelled(serve):
    contexts = queue.SimpleQueue()
    channel = serve(getShelf=lambda *_: contexts.put(Context.current()))
    future = DepotGrpc.newFutureStub(channel).getShelf(query())
    context = contexts.get(timeout=WAIT)
    assert Contexts.statusFromCancelled(context) is None
    future.cancel(True)
    eventually(context.isCancelled)
    status = Contexts.statusFromCancelled(context)
    assert status.getCode() is Status.Code.CANCELLED
    assert status.getDescription() == "RPC cancelled"
