"""upb's order of map entries and extensions varies, and must never reach the bytes."""

import json
import sys

import pytest

from generated.java.com.example import showcase
from tests.support import ROOT, run

KEYS = list("abcdefghijkl")
PROGRAM = """
import json, pickle, sys
from generated.java.com.example.showcase import Parcel as Java
from generated.rust.showcase import Parcel as Rust

fees = dict.fromkeys(sys.argv[1], 1)
java, rust = Java.newBuilder().putAllFees(fees).build(), Rust(fees=fees)
ways = {
    "java": java.toByteArray(),
    "java, nested": Java.newBuilder().setReplaces(java).build().toByteArray(),
    "java, pickled": pickle.dumps(java),
    "rust": rust.encode_to_vec(),
    "rust, again": rust.encode_to_vec(),
    "rust, nested": Rust(replaces=rust).encode_to_vec(),
    "rust, pickled": pickle.dumps(rust),
}
other = Java.newBuilder().putAllFees(dict(reversed(fees.items()))).build()
assert other == java and other.hashCode() == java.hashCode()
assert hash(other) == hash(java)
print(json.dumps({way: bytes(data).hex() for way, data in ways.items()}))
"""


@pytest.fixture(scope="module")
def processes():
    """What two processes write, which fill the map in opposite orders."""
    orders = "".join(KEYS), "".join(reversed(KEYS))
    results = [run(sys.executable, "-c", PROGRAM, keys, cwd=ROOT) for keys in orders]
    assert [each.stderr for each in results] == ["", ""]
    return [json.loads(each.stdout) for each in results]


def test_equal_maps_have_the_same_bytes_in_each_process(processes):
    first, second = processes
    assert first == second


def test_each_way_writes_the_entries_in_one_order(processes):
    # Field 14 holds an entry of five bytes: a key of one letter, and the value 1.
    entries = [b"\x72\x05\x0a\x01%b\x10\x01" % key.encode() for key in KEYS]
    # Protobuf leaves open which way a deterministic order runs.
    orders = b"".join(entries), b"".join(reversed(entries))
    for way, written in processes[0].items():
        assert any(order in bytes.fromhex(written) for order in orders), way


def test_the_order_of_setting_extensions_does_not_reach_the_bytes():
    route, stops = showcase.Legacy.route, showcase.Legacy.stops
    builder = showcase.Waybill.newBuilder
    first = builder().setExtension(route, "sea").addExtension(stops, 1)
    second = builder().addExtension(stops, 1).setExtension(route, "sea")
    built = [each.setNumber("7").build() for each in (first, second)]
    # Twice each, since a type's first encoding takes another path than the rest.
    assert len({bytes(each.toByteArray()) for each in built * 2}) == 1
