"""Error details and health cross between grpc-java and the Java style."""

from pathlib import Path

import pytest

from tests.interop import calls
from tests.interop.java import toolchain
from tests.support import ROOT

PROGRAMS = Path(__file__).with_name("standard")


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    schema = toolchain.compile_schema("protos", ROOT / "protos", ["grpc-java"])
    folders = [toolchain.compile_sources("standard", PROGRAMS, schema), schema]
    out = tmp_path_factory.mktemp("standard")
    return {
        "real": {
            "client": toolchain.java_command(folders, "StandardClient"),
            "server": toolchain.java_command(folders, "StandardServer"),
        },
        "ours": calls.python_programs(PROGRAMS, "java", out),
    }


@pytest.fixture(scope="module")
def expected(programs):
    return calls.transcript(programs["real"]["client"], programs["real"]["server"])


def test_the_script_meets_every_outcome(expected):
    assert expected.count('  description: "too high"') == 4
    assert "check NOT_FOUND: unknown service depot" in expected
    watched = {line.split()[1] for line in expected if line.startswith("watch")}
    assert watched == {"SERVICE_UNKNOWN", "SERVING", "NOT_SERVING"}


@pytest.mark.parametrize(("client", "server"), calls.PAIRS)
def test_a_client_prints_what_java_does(programs, expected, client, server):
    printed = calls.transcript(programs[client]["client"], programs[server]["server"])
    assert printed == expected
