"""The values of fields pickle by public names, and format 1's pickles still load.

`format_1_pickles.txt` has each value below as commit 52fc884 pickled it.
"""

import pickle
import pickletools
import sys
from pathlib import Path

import pytest

from generated.java.com.example.showcase import Parcel, Priority
from tests.support import ROOT, run

PARCEL = (
    Parcel.newBuilder()
    .addTags("a")
    .addSides(1.5)
    .addScans(b"x")
    .addOffered(Priority.PRIORITY_EXPRESS)
    .putFees("k", 2)
    .putPockets("p", Parcel.newBuilder().setLabel("in").build())
    .addItems(Parcel.Item.newBuilder().setName("n"))
    .build()
)
UNKNOWN = Parcel.parseFrom(
    bytes.fromhex("a00607aa06017ab3060801b406")
).getUnknownFields()
VALUES = {
    "bytes": PARCEL.getScans(0),
    "strings": PARCEL.getTagsList(),
    "numbers": PARCEL.getSidesList(),
    "scans": PARCEL.getScansList(),
    "enums": PARCEL.getOfferedList(),
    "messages": PARCEL.getItemsList(),
    "map": PARCEL.getFeesMap(),
    "pockets": PARCEL.getPocketsMap(),
    "entries": PARCEL.getFeesMap().entrySet(),
    "keys": PARCEL.getFeesMap().keySet(),
    "values": PARCEL.getFeesMap().values(),
    "unknown": UNKNOWN,
    "field": UNKNOWN.getField(101),
    "group": UNKNOWN.getField(102),
    "ubuilder": UNKNOWN.toBuilder(),
    "builder": PARCEL.toBuilder(),
    "case": PARCEL.getDestinationCase(),
}
_ROWS = Path(__file__).with_name("format_1_pickles.txt").read_text().splitlines()
FORMAT_1 = {name: bytes.fromhex(data) for name, data in map(str.split, _ROWS)}


def check_same(name, loaded):
    value = VALUES[name]
    assert isinstance(value, type(loaded))
    if name.endswith("builder"):
        assert loaded.build() == value.build()
    elif name == "values":
        assert list(loaded) == list(value)
    else:
        assert loaded == value


@pytest.mark.parametrize("name", VALUES)
def test_a_pickle_of_format_1_loads(name):
    loaded = pickle.loads(FORMAT_1[name])
    if name == "entries":  # Format 1 has them as a list, and they stay one.
        assert [(each.getKey(), each.getValue()) for each in loaded] == [("k", 2)]
        assert loaded.get(0) in VALUES[name]
    else:
        check_same(name, loaded)


@pytest.mark.parametrize("name", VALUES)
def test_a_pickle_names_only_public_packages(name):
    data = pickle.dumps(VALUES[name])
    check_same(name, pickle.loads(data))
    texts = [text for _, text, _ in pickletools.genops(data) if isinstance(text, str)]
    assert not [text for text in texts if "._" in text or text.startswith("_")]


@pytest.mark.parametrize("name", ["bytes", "entries", "field"])
def test_a_fresh_process_loads_both_formats(name):
    script = "import pickle, sys; pickle.loads(bytes.fromhex(sys.argv[1]))"
    for data in (FORMAT_1[name], pickle.dumps(VALUES[name])):
        result = run(sys.executable, "-c", script, data.hex(), cwd=ROOT)
        assert result.returncode == 0, result.stderr
