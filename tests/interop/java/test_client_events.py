"""A client's interceptors, listeners and observers see what grpc-java's do."""

from pathlib import Path

import pytest

from tests.interop import calls
from tests.interop.java import toolchain
from tests.support import ROOT

PROGRAMS = Path(__file__).with_name("client_events")

KINDS = ["unary", "server streaming", "client streaming", "bidi"]
STUBS = ["future", "blocking", "iterator", "V2"]
ENDINGS = {1: "OK", 404: "NOT_FOUND", 402: "NOT_FOUND", 408: "CANCELLED"}
# By the title of a line, what Java's must hold for the comparison to mean anything.
CASES = {
    **{
        f"{kind} {number}": f"stub onClose {code}"
        for kind in KINDS + STUBS
        for number, code in ENDINGS.items()
    },
    "first call": "READY",
    "bidi 1, raising in stub onReady": "onError CANCELLED Failed to call onReady.",
    "bidi 1, raising in stub onHeaders": "onError CANCELLED Failed to read headers",
    "bidi 1, raising in stub onMessage": "onError CANCELLED Failed to read message.",
    "credentials, apply": "onHeaders [stub,channel,token]",
    "credentials, later": "onHeaders [stub,channel,late]",
    "credentials, fail": "raised UNAUTHENTICATED",
    "credentials, odd code": "raised INTERNAL",
    "credentials, raise": "raised UNAUTHENTICATED",
    "by hand": "silence; stub request 1",
    "after shutdown": "raised UNAVAILABLE",
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """The events of each case, from Java's client and from ours."""
    schema = toolchain.compile_schema("protos", ROOT / "protos", ["grpc-java"])
    folders = [toolchain.compile_sources("client_events", PROGRAMS, schema), schema]
    ours = calls.python_programs(PROGRAMS, "java", tmp_path_factory.mktemp("events"))
    server = toolchain.java_command(folders, "PlainServer")
    return [
        dict(line.split(": ", 1) for line in calls.transcript(client, server))
        for client in (toolchain.java_command(folders, "EventClient"), ours["client"])
    ]


def without_repeated_readiness(events):
    """Keeps the first `onReady`: a race in grpc-java sometimes reports it twice."""
    readiness = ("channel onReady", "stub onReady", "ready")
    return [
        event
        for index, event in enumerate(events)
        if not (event in readiness and event in events[:index])
    ]


def test_every_case_is_compared(printed):
    assert set(printed[0]) == set(CASES)


@pytest.mark.parametrize("case", CASES)
def test_events_come_as_in_java(printed, case):
    java, ours = printed
    assert CASES[case] in java[case]
    assert ours[case].split("; ") == without_repeated_readiness(java[case].split("; "))
