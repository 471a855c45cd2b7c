"""Memory follows what a struct holds, and the views that a program keeps stay live."""

import itertools
import json
import sys

import pytest

from generated.rust._shared.upb import memory
from generated.rust.showcase import ROUTE, STOPS, Parcel, Waybill
from tests.support import ROOT, run

# One process runs them all, and each would lose 40 MB or more in upb alone.
PROGRAM = """
import json, resource, sys
from generated.rust.showcase import *
from generated.rust.showcase.parcel import Destination, Item

text, blob, numbers = "x" * 20_000, b"x" * 20_000, [1.0] * 5000
source = Parcel(label=text)
data, little = source.encode_to_vec(), Parcel(label="a").encode_to_vec()
odd = Waybill(number=text).encode_to_vec() + b"\\xa0\\x06\\x01"
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
first, grown = peak(), {}
for setup, statement in json.loads(sys.argv[1]):
    m = Parcel(replaces=Parcel(), contents=[Parcel()], tags=[""])
    m.pockets["a"] = Parcel()
    exec(setup)
    before = peak()
    exec(f"for i in range(2000): {statement}")
    grown[statement] = (peak() - before) / first
print(json.dumps(grown))
"""
KEPT = {
    "a sub-message": "v = m.replaces",
    "an element": "v = m.contents[0]",
    "a map's value": "v = m.pockets['a']",
    "a view whose root is gone": "v = m.replaces; del m",
    "a view that was replaced": "v = m.replaces; m.replaces = None",
}
WRITES = [
    "v.label = text",
    "v.note = text; v.note = None",
    "v.replaces = source",
    "v.set_depot(text); v.set_locker(1)",
    "v.destination = Destination.AlongWith(source)",
    "v.tags = [text]",
    "v.sides = numbers",
    "v.scans.push(blob); v.scans.pop()",
    "v.tags[:] = [text]",
    "v.contents.push(source); v.encode_to_vec(); v.contents.clear()",
    "v.contents = [source]; v.contents[0].label; v.contents[0] = source",
    "v.pockets[str(i)] = source; v.pockets.remove(str(i - 10))",
    "v.fees[text] = i",
    "v.fees = {text: 1}",
    "v.fees.update({text: 1}); v.fees.clear()",
    "v.merge(data)",
    "v.label = text; v.merge(little)",
    "v.clear(); v.merge(data)",
    "v.clone_from(source)",
    "v.label = text; v.clone_from(v)",
]
OTHERS = [
    ("xs = m.tags", "xs[0] = text"),
    ("xs = m.tags; xs[0] = text", "xs.sort()"),
    ("xs = m.tags; del m", "xs[0] = text  # orphan"),
    ("xs = m.contents; del m", "xs[0].label = text"),
    ("d = m.pockets; del m", "d['a'] = source"),
    ("d = m.pockets; m.pockets = {}", "d['a'].label = text"),
    ("big = text * 30", "v = m.replaces; m.replaces = Parcel(); v.label = big"),
    ("w = Waybill()", "w[ROUTE] = text"),
    ("w = Waybill()", "w[STOPS] = range(5000)"),
    ("w = Waybill.decode(odd)", "w[ROUTE]"),
    ("w = Waybill(number=text)", "w.previous = Waybill(number=text)"),
    ("s = Scalars()", "s.some_bytes += blob[:20]"),
    ("kept = []", "kept.append(Parcel.decode(data * 2).set_label(''))"),
    ("", "Parcel(replaces=source, contents=[source], pockets={'a': source})"),
]


def check_flat(cases):
    # The shell's child starts with a peak of its own, not with that of this process.
    command = ["sh", "-c", '"$@"; exit $?', "-", sys.executable, "-c", PROGRAM]
    result = run(*command, json.dumps(cases), cwd=ROOT)
    assert result.returncode == 0, result.stderr
    grown = json.loads(result.stdout)
    assert len(grown) == len(cases)
    assert {line: share for line, share in grown.items() if share > 0.4} == {}


@pytest.mark.parametrize("setup", ["v = m", *KEPT.values()], ids=["a root", *KEPT])
def test_each_write_leaves_memory_flat(setup):
    check_flat([(setup, each) for each in WRITES])


def test_lists_maps_and_extensions_leave_memory_flat():
    check_flat(OTHERS)


@pytest.fixture
def always_moving(monkeypatch):
    monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)


def test_filling_in_copies_nothing(always_moving):
    parcel = Parcel()
    original = parcel._pb
    parcel.merge(Parcel(note="a").encode_to_vec())
    parcel.set_label("a").set_depot("b").set_tags(["c"]).set_replaces(Parcel())
    parcel.contents.push(Parcel())
    parcel.fees["a"] = 1
    assert parcel._pb is original
    parcel.label = "b"
    assert parcel._pb is not original


@pytest.mark.parametrize("length", [3, 300])
@pytest.mark.parametrize("name", ["tags", "contents"])
def test_a_loop_sees_what_is_written_ahead_of_it(always_moving, name, length):
    value = {"tags": str, "contents": lambda n: Parcel(grams=n)}[name]
    parcel = Parcel(label="a", **{name: [value(0)] * length})
    items, seen = getattr(parcel, name), []
    for index, each in enumerate(items, 1):
        seen.append(each)
        parcel.label = "b"
        if index < length:
            items[index] = value(index)
        elif index == length:
            items.push(value(index))
    assert seen == list(map(value, range(length + 1)))


def test_extensions_move_with_their_struct(always_moving):
    waybill = Waybill(number="7")
    stops = waybill[STOPS]
    for number in range(3):
        waybill[ROUTE] = "sea"
        stops.push(number)
    assert Waybill.decode(waybill.encode_to_vec())[STOPS] == [0, 1, 2]


def test_a_map_stays_in_order_while_it_is_drained_and_filled():
    fees, model = Parcel().fees, {}
    for number in range(300):
        key = str(number * 7919 % 1000)
        fees[key] = model[key] = number
        if number % 3 == 0:
            first = min(model)
            del fees[first], model[first]
        assert list(itertools.islice(fees, 2)) == sorted(model)[:2]
    for key in fees:
        del fees[key]
        fees[key + "x"] = 0
    assert list(fees) == sorted(key + "x" for key in model)
