"""A server's interceptors, listeners and handlers see what they see in grpc-java."""

import queue
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

import grpc
import pytest

from tests.interop import calls
from tests.interop.java import toolchain
from tests.support import ROOT

PROGRAMS = Path(__file__).with_name("server_events")
PATIENCE = 60
"""Seconds; only a hung server reaches it."""

REQUESTS = {"GetShelf": 1, "ListShelves": 1, "CountParcels": 2, "Browse": 2}
# A method, what its handler does, how many requests go out, and the event at which the
# client cancels.
CASES = [
    *(
        (method, plan, count, "waiting" if plan == "wait" else None)
        for method, count in REQUESTS.items()
        for plan in ("answer", "fail", "wait", "raise", "refuse")
    ),
    *((method, "answer", 0, None) for method in REQUESTS),
    *((method, "answer", 0, "fourth onReady in answer") for method in REQUESTS),
    ("GetShelf", "answer", 1, "fourth onReady in answer"),
    ("ListShelves", "answer", 1, "fourth onReady in answer"),
    ("GetShelf", "answer", 2, None),
    ("ListShelves", "answer", 2, None),
    ("CountParcels", "answer", 1, "observer onNext"),
    ("Browse", "answer", 1, "observer onNext"),
    ("GetShelf", "say nothing", 1, None),
]


@contextmanager
def serving(command):
    """A channel to the server, and what gives the next line that it prints."""
    lines = queue.SimpleQueue()
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE) as server:
        reader = threading.Thread(target=lambda: list(map(lines.put, server.stdout)))
        reader.start()

        def line():
            return lines.get(timeout=PATIENCE).strip()

        options = [("grpc.enable_http_proxy", 0), ("grpc.default_authority", "depot")]
        try:
            with grpc.insecure_channel(f"127.0.0.1:{line()}", options) as channel:
                yield channel, line
        finally:
            server.kill()
            reader.join()


def events(channel, line, method, plan, count, cancel_at):
    requests = queue.SimpleQueue()
    for _ in range(count):
        requests.put(b"")
    if cancel_at in (None, "waiting"):
        requests.put(None)
    call = channel.stream_stream(f"/showcase.Depot/{method}")(
        iter(requests.get, None), metadata=[("plan", plan)]
    )
    seen = []
    for event in iter(line, "first is over"):
        seen.append(event)
        if event == cancel_at:
            call.cancel()
    requests.put(None)
    return seen


def all_events(command):
    with serving(command) as (channel, line):
        return {case: events(channel, line, *case) for case in CASES}


@pytest.fixture(scope="module")
def real():
    schema = toolchain.compile_schema("protos", ROOT / "protos", ["grpc-java"])
    classes = toolchain.compile_sources("server-events", PROGRAMS, schema)
    return all_events(toolchain.java_command([classes, schema], "EventServer"))


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    return all_events(calls.python_programs(PROGRAMS, "java", folder)["server"])


@pytest.mark.parametrize("method", REQUESTS)
def test_the_cases_meet_every_event(real, method):
    text = "\n".join("\n".join(real[case]) for case in CASES if case[0] == method)
    for event in (
        *("request", "sendHeaders", "sendMessage", "close OK", "close NOT_FOUND"),
        *("onReady", "onMessage", "onHalfClose", "onCancel", "onComplete"),
    ):
        assert f"first {event}" in text and f"fourth {event}" in text


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(map(str, case)))
def test_events_come_in_javas_order(real, ours, case):
    assert ours[case] == real[case]
