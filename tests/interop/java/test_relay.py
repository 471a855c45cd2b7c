"""Under load, at limits and with faulty peers, calls end as they do in grpc-java."""

import functools
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest

from tests.interop import calls
from tests.interop.java import toolchain
from tests.support import Output

RELAY = Path(__file__).with_name("relay")

# For each pair of programs, how its lines start, and what Java's must hold for the
# comparison to mean anything.
TOPICS = {
    "load": {
        "crowd": ["5000 answered"],
        "echo": ["4000 end"],
        "broadcast": [", reader: 2000 end", "late reader: 2000 end"],
    },
    "limits": {
        "gzip, under": ["ask: {gzip 0 6291456}", "watch: {gzip 0 6291456}"],
        "gzip, over": ["ask: CANCELLED", "watch: CANCELLED", "next call: {"],
        "metadata under": ["headers: {", "trailers: NOT_FOUND"],
        "metadata over": ["headers: INTERNAL", "trailers: INTERNAL"],
    },
    "policies": {
        "deadline": ["{no", "hour: {yes", "DEADLINE_EXCEEDED", "released: {yes"],
        "retry": ["attempt 1", "attempt 5", "{attempt 3 500000}"],
        "server shutdown": ["UNAVAILABLE", "{after 0 0} end", "termination: {yes"],
        "channel shutdown": ["UNAVAILABLE", "{after 0 0} end", "terminated"],
    },
}
# Where Google's own runtimes disagree, as docs/grpc.md lists: by topic and server, the
# code of grpc-java's client and that of grpc core's.
CORE_CODES = {
    ("gzip, over", "real"): {"CANCELLED": "RESOURCE_EXHAUSTED"},
    ("gzip, over", "ours"): {"CANCELLED": "RESOURCE_EXHAUSTED"},
    ("metadata over", "ours"): {"INTERNAL": "RESOURCE_EXHAUSTED"},
    ("metadata over", "real"): {
        "headers: INTERNAL": "headers: UNAVAILABLE",
        "trailers: INTERNAL": "trailers: RESOURCE_EXHAUSTED",
    },
}
CASES = [(name, topic) for name, topics in TOPICS.items() for topic in topics]


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """Gives the command of a side's program, such as `load_client`."""
    schema = toolchain.compile_schema("relay", RELAY / "schema", ["grpc-java"])
    folders = [toolchain.compile_sources("relay", RELAY, schema), schema]
    folder = tmp_path_factory.mktemp("relay")
    Output(folder / "generated").generate(RELAY / "schema", "--style=java")
    python = ["env", f"PYTHONPATH={folder}", sys.executable]

    def find(side, program):
        if side == "ours":
            return [*python, RELAY / f"{program}.py"]
        return toolchain.java_command(folders, program.title().replace("_", ""))

    return find


@pytest.fixture(scope="module")
def printed(command):
    """Gives a topic's lines. Each pairing runs once, even if it fails."""

    @functools.cache
    def run(name, client, server):
        programs = command(client, f"{name}_client"), command(server, f"{name}_server")
        # The future keeps an exception, which the cache would not.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(calls.transcript, *programs)

    def lines(name, topic, client, server):
        transcript = run(name, client, server).result()
        return [line for line in transcript if line.startswith(topic)]

    return lines


@pytest.mark.parametrize(("name", "topic"), CASES)
def test_the_script_meets_every_outcome(printed, name, topic):
    text = "\n".join(printed(name, topic, "real", "real"))
    for outcome in TOPICS[name][topic]:
        assert outcome in text


@pytest.mark.parametrize(("client", "server"), calls.PAIRS)
@pytest.mark.parametrize(("name", "topic"), CASES)
def test_a_client_prints_what_java_does(printed, name, topic, client, server):
    expected = printed(name, topic, "real", "real")
    if client == "ours":
        for javas, cores in CORE_CODES.get((topic, server), {}).items():
            expected = [line.replace(javas, cores) for line in expected]
    assert printed(name, topic, client, server) == expected


def test_a_server_gzips_only_for_a_client_that_offers_it(command):
    client = command("real", "encodings_client")
    expected = calls.transcript(client, command("real", "limits_server"))
    assert sum(line.endswith("10000} compressed") for line in expected) == 2
    assert sum(line.endswith("10000} whole") for line in expected) == 10
    assert calls.transcript(client, command("ours", "limits_server")) == expected


@pytest.fixture(scope="module")
def faults(command):
    server = command("ours", "faulty_server")
    return {
        side: calls.transcript(command(side, "faults_client"), server)
        for side in ("real", "ours")
    }


@pytest.mark.parametrize("stub", ["blocking", "V2", "future", "async", "streaming"])
def test_a_stub_that_expects_one_response_gets_none_or_two(faults, stub):
    expected = [line for line in faults["real"] if f" {stub}: " in line]
    assert len(expected) == 4
    assert not any("DEADLINE_EXCEEDED" in line for line in expected)
    assert [line for line in faults["ours"] if f" {stub}: " in line] == expected


@pytest.mark.parametrize("side", ["real", "ours"])
def test_a_call_without_its_request_fails(command, side):
    options = [("grpc.enable_http_proxy", 0)]
    with (
        calls.serving(command(side, "limits_server")) as (port,),
        grpc.insecure_channel(f"127.0.0.1:{port}", options) as channel,
    ):
        for method in ("Ask", "Watch"):
            call = channel.stream_stream(f"/relay.Relay/{method}")
            assert len(list(call(iter([b""]), timeout=45))) == 1
            with pytest.raises(grpc.RpcError) as failure:
                list(call(iter([]), timeout=45))
            # Java says INTERNAL; grpcio says UNIMPLEMENTED, as gRPC's spec does.
            assert failure.value.code().name in ("INTERNAL", "UNIMPLEMENTED")
