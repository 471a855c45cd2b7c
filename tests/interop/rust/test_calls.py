"""tonic and the Rust style call each other, and answer as tonic does itself."""

import re

import pytest

from tests.interop import calls
from tests.interop.rust import toolchain
from tests.support import ROOT

DEPOT = toolchain.HERE / "depot"

# tonic resets the stream of a handler that panics, and each client has its own words
# for a reset. Our server answers `Unknown` instead, without the exception's text.
_RESET = re.compile(r"^(broken, \w+: )Cancelled .*")


def _programs(scripts, tmp_path_factory):
    library = toolchain.generate(ROOT / "protos")

    def real(role):
        name, main = f"{scripts.name}-{role}", scripts / f"{role}.rs"
        return [
            toolchain.compile_program(name, main, library, options=["--cfg=services"])
        ]

    folder = tmp_path_factory.mktemp(scripts.name)
    return {
        "real": {role: real(role) for role in ("client", "server")},
        "ours": calls.python_programs(scripts, "rust", folder),
    }


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return _programs(DEPOT, tmp_path_factory)


@pytest.fixture(scope="module")
def expected(programs):
    return calls.transcript(programs["real"]["client"], programs["real"]["server"])


def test_the_script_meets_every_outcome(expected):
    for call in ("get", "list", "count", "browse"):
        text = "\n".join(line for line in expected if f", {call}: " in line)
        for outcome in (
            "{",
            "NotFound",
            "[try 2] [0, 255]",
            "Cancelled",
            "Unimplemented",
        ):
            assert outcome in text
    assert "deadline, get: expired" in expected


@pytest.mark.parametrize(("client", "server"), calls.PAIRS)
def test_a_client_prints_what_rust_does(programs, expected, client, server):
    printed = calls.transcript(programs[client]["client"], programs[server]["server"])
    broken = r"\1Unknown " if server == "ours" else r"\1Cancelled"
    printed = [_RESET.sub(r"\1Cancelled", line) for line in printed]
    assert printed == [_RESET.sub(broken, line) for line in expected]


@pytest.fixture(scope="module")
def edges(tmp_path_factory):
    return _programs(DEPOT / "edges", tmp_path_factory)


@pytest.fixture(scope="module")
def expected_edges(edges):
    return calls.transcript(edges["real"]["client"], edges["real"]["server"])


def test_the_script_meets_every_edge(expected_edges):
    assert set(expected_edges) >= {
        "ok status, list later: 2 shelves",
        "two responses: a shelf",
        "long status: Aborted 12000 bytes",
        "long metadata: 12000",
        "passed on: deadline true",
        "asked anew: deadline false",
        "queued: 200 answers",
        "at once: 2000 answers",
        "gzip over the limit: ResourceExhausted",
        "open at shutdown: finished",
        "after shutdown: refused",
    }


@pytest.mark.parametrize(("client", "server"), calls.PAIRS)
def test_a_client_meets_the_edges_as_rust_does(edges, expected_edges, client, server):
    printed = calls.transcript(edges[client]["client"], edges[server]["server"])
    # tonic drops a second response unseen, where gRPC's specification fails the call.
    stricter = "two responses: Internal More than one response message."
    differences = {"two responses: a shelf": stricter} if client == "ours" else {}
    assert printed == [differences.get(line, line) for line in expected_edges]


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    return _programs(DEPOT / "standard", tmp_path_factory)


@pytest.fixture(scope="module")
def expected_standard(standard):
    return calls.transcript(standard["real"]["client"], standard["real"]["server"])


def test_the_script_meets_every_detail_and_status(expected_standard):
    text = "\n".join(expected_standard)
    for kind in "Retry Debug Error Request Resource".split():  # noqa: SIM905
        assert f"Some({kind}Info {{" in text
    for kind in ("QuotaFailure", "PreconditionFailure", "BadRequest", "Help"):
        assert f"Some({kind} {{" in text
    assert "Some(LocalizedMessage {" in text
    assert expected_standard[-4:] == [
        "watch: Some(HealthCheckResponse { status: Serving })",
        "watch: Some(HealthCheckResponse { status: NotServing })",
        "watch: None",
        "check: NotFound service not registered",
    ]


@pytest.mark.parametrize(("client", "server"), calls.PAIRS)
def test_details_and_health_cross(standard, expected_standard, client, server):
    printed = calls.transcript(standard[client]["client"], standard[server]["server"])
    assert printed == expected_standard
