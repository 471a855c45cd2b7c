"""Guava's futures. The rules are from its documentation."""

import pytest

from generated.java.com.example.showcase import DepotGrpc, Shelf
from generated.java.com.google.common.util.concurrent import (
    AbstractFuture,
    Futures,
    MoreExecutors,
    SettableFuture,
)
from generated.java.java.util.concurrent import ExecutionException
from tests.java.services.depot import SECONDS, WAIT, query

DIRECT = MoreExecutors.directExecutor()


def test_the_responses_of_several_calls(serve):
    stub = DepotGrpc.newFutureStub(serve())
    calls = [stub.getShelf(query(number)) for number in (3, 1, 2)]
    numbers = [Futures.transform(each, Shelf.getNumber, DIRECT) for each in calls]
    assert Futures.allAsList(numbers).get(WAIT, SECONDS) == [3, 1, 2]


def test_a_list_waits_for_the_last_and_keeps_the_order():
    first, second = SettableFuture.create(), SettableFuture.create()
    both = Futures.allAsList(first, second)
    assert second.set("b") and not both.isDone()
    assert first.set("a") and not first.set("again")
    assert both.get() == ["a", "b"]
    assert Futures.allAsList().get() == []


def test_a_list_fails_with_its_first_failure():
    slow, failing, error = (
        SettableFuture.create(),
        SettableFuture.create(),
        TimeoutError(),
    )
    both = Futures.allAsList(slow, failing)
    failing.setException(error)
    with pytest.raises(ExecutionException) as caught:
        both.get(0, SECONDS)
    assert caught.value.getCause() is error and not slow.isDone()


def test_a_function_that_raises_fails_its_future():
    source = SettableFuture.create()
    inverse = Futures.transform(source, lambda number: 1 / number, DIRECT)
    source.set(0)
    with pytest.raises(ExecutionException, match="ZeroDivisionError"):
        inverse.get(WAIT, SECONDS)


def test_cancelling_reaches_the_work_once():
    interrupts = []

    class Work(AbstractFuture):
        def interruptTask(self):
            interrupts.append(self)

    work, gentle = Work(), Work()
    assert Futures.transform(work, str, DIRECT).cancel(True) and gentle.cancel(False)
    assert work.isCancelled() and not work.cancel(True) and not work.set(1)
    assert interrupts == [work]
