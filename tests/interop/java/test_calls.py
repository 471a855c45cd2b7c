"""grpc-java and the Java style call each other, and answer as grpc-java does itself."""

from pathlib import Path

import pytest

from tests.interop import calls
from tests.interop.java import toolchain
from tests.support import ROOT

DEPOT = Path(__file__).with_name("depot")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    schema = toolchain.compile_schema("protos", ROOT / "protos", ["grpc-java"])
    folders = [toolchain.compile_sources("depot", DEPOT, schema), schema]
    return {
        "real": {
            "client": toolchain.java_command(folders, "DepotClient"),
            "server": toolchain.java_command(folders, "DepotServer"),
        },
        "ours": calls.python_programs(DEPOT, "java", tmp_path_factory.mktemp("depot")),
    }


@pytest.fixture(scope="module")
def expected(programs):
    return calls.transcript(programs["real"]["client"], programs["real"]["server"])


def test_the_script_meets_every_outcome(expected):
    for call in ("get", "future", "list", "count", "browse", "blocking browse"):
        text = "\n".join(line for line in expected if f", {call}: " in line)
        for outcome in (
            "{",
            "NOT_FOUND",
            "try 1|try 2 00ff",
            "UNKNOWN",
            "UNIMPLEMENTED",
        ):
            assert outcome in text
    assert sum(line.endswith("DEADLINE_EXCEEDED") for line in expected) == 3
    assert sum("night shift" in line for line in expected) == 2
    assert sum("urgent" in line for line in expected) == 1
    assert sum("RESOURCE_EXHAUSTED" in line for line in expected) == 2
    assert sum("Failed to stream message" in line for line in expected) == 2
    assert any(line.startswith("raised limit, get: {") for line in expected)


@pytest.mark.parametrize(("client", "server"), calls.PAIRS)
def test_a_client_prints_what_java_does(programs, expected, client, server):
    printed = calls.transcript(programs[client]["client"], programs[server]["server"])
    assert printed == expected
