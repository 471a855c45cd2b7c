"""A builder's memory follows what it holds, whatever the kind of write."""

import json
import sys

import pytest

from generated.java.com.example.showcase import Parcel, Waybill
from generated.java.com.google.protobuf import TextFormat
from tests.support import ROOT, run

# Each line runs in a fork of one process. 100 KB lost a round adds 15 MB.
SCRIPT = """
import contextlib, json, os, resource, sys, warnings
from generated.java.com.example.showcase import Legacy, Parcel, Scalars, Waybill
from generated.java.com.google.protobuf import TextFormat
from generated.java.com.google.protobuf.util import FieldMaskUtil, JsonFormat

warnings.simplefilter("ignore")
text, data = "x" * 100_000, b"x" * 100_000
big, small = (Parcel.newBuilder().setLabel(each).build() for each in (text, "x"))
nested = Parcel.newBuilder().setReplaces(big).putPockets("k", big).build()
tiny = Parcel.newBuilder().setReplaces(small).putPockets("k", small).build()
encoded, tagged = big.toByteArray(), Parcel.newBuilder().addTags(text).build()
unknown = Parcel.Item.parseFrom(b"\\xfa\\x07" + encoded[1:]).getUnknownFields()
field = Parcel.getDescriptor().findFieldByName
entry = nested.getRepeatedField(field("pockets"), 0)
mask, parser = FieldMaskUtil.fromString("label,replaces.label"), JsonFormat.parser()
waybill, scalars, kept = Waybill.newBuilder(), Scalars.newBuilder(), []
TextFormat.merge("grams: 1", Parcel.newBuilder())

def fails(call, *arguments):
    with contextlib.suppress(Exception):
        call(*arguments)
        os._exit(1)

def peak(code, rounds):
    for _ in range(rounds):
        exec(code, globals())
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

root = Parcel.newBuilder()
exec(sys.argv[1])
for line in json.loads(sys.argv[2]):
    if os.fork() == 0:
        code = compile(line, line, "exec")
        first = peak(code, 10)
        print(json.dumps([line, peak(code, 150) / first]), flush=True)
        os._exit(0)
    os.wait()
"""

PLACES = {
    "root": "b = root",
    "child": "b = root.addContentsBuilder().putPocketsBuilderIfAbsent('k')",
    "orphan": "b = root.getReplacesBuilder(); del root",
}
WRITES = [
    "b.setLabel(text)",
    "b.setLabel(text).clearLabel()",
    "b.setLabel(text).clear()",
    "b.setReplaces(big)",
    "b.setDepot(text).setLocker(1)",
    "b.setAlongWith(big).setLocker(1)",
    "b.setAlongWith(big).setDepot('d')",
    "b.setDepot(text).getAlongWithBuilder()",
    "b.setDepot(text).mergeAlongWith(small)",
    "b.setDepot(text).clearDestination()",
    "b.addTags('').setTags(0, text)",
    "b.addContents(small).setContents(0, big)",
    "b.addContents(big).removeContents(0)",
    "b.addScans(data).clearScans()",
    "b.putFees(text, 1).removeFees(text)",
    "b.putPockets('k', big)",
    "b.putAllPockets({'k': big})",
    "b.putPockets('k', big).removePockets('k').build()",
    "b.getMutablePockets()['k'] = big",
    "b.setField(field('label'), text)",
    "b.setField(field('tags'), [text])",
    "b.putPockets('k', small).setRepeatedField(field('pockets'), 0, entry)",
    "b.setUnknownFields(unknown)",
    "b.mergeFrom(nested)",
    "b.mergeFrom(encoded)",
    "b.mergeReplaces(big)",
    "b.setLabel(text).mergeFrom(small)",
    "b.setReplaces(big).mergeFrom(tiny.toByteArray())",
    "b.putPockets('k', big).mergeFrom(tiny)",
    "fails(b.mergeFrom, encoded + b'\\x0a\\x00\\xff')",
    "TextFormat.merge('label: \"x\"', b.setLabel(text))",
    "parser.merge(json.dumps({'label': text}), b.clearLabel())",
    "FieldMaskUtil.merge(mask, nested, b)",
    "b.getReplacesBuilder().setLabel(text); b.clearReplaces()",
    "c = b.addContentsBuilder(); b.removeContents(0); c.setLabel(text)",
    "c = b.getAlongWithBuilder(); b.setLocker(1); c.setLabel(text)",
    "c = b.putPocketsBuilderIfAbsent('k'); b.mergeFrom(tiny); c.setLabel(text)",
    "kept.append(b.getSenderBuilder()); b.clearSender().setLabel(text)",
    "b.setReplaces(big).getReplaces()",
]
OTHERS = [
    "kept.append(big.toBuilder().clearLabel().build())",
    "kept.append(nested.toBuilder().clearReplaces().removePockets('k').build())",
    "scalars.setSomeBytes(data)",
    "waybill.setCurrency(text)",
    "waybill.setNumberBytes(data)",
    "waybill.setExtension(Legacy.route, text)",
    "waybill.setExtension(Legacy.route, text).clearExtension(Legacy.route)",
]


def growing(place, lines):
    result = run(sys.executable, "-c", SCRIPT, place, json.dumps(lines), cwd=ROOT)
    growth = dict(map(json.loads, result.stdout.splitlines()))
    assert list(growth) == lines, result.stderr
    return [line for line in lines if growth[line] > 1.25]


@pytest.mark.parametrize("place", PLACES)
def test_no_write_grows_memory(place):
    assert growing(PLACES[place], WRITES) == []


def test_nor_do_other_types_and_what_is_built():
    assert growing("", OTHERS) == []


def test_growth_is_found():
    line = "root.mergeFrom(tagged)"
    assert growing("", [line]) == [line]


@pytest.mark.parametrize(
    "fill",
    [
        lambda b, i: b.addTags("t").putFees(str(i), i).putAllFees({f"-{i}": i}),
        lambda b, i: b.addContentsBuilder().setDepot("d").getReplacesBuilder().clone(),
        lambda b, i: b.mergeFrom(Parcel.newBuilder().addTags("t").setGrams(i).build()),
        lambda b, i: b.mergeFrom(b"\x4a\x01t"),
        lambda b, i: TextFormat.merge("tags: 't'", b),
    ],
)
def test_filling_in_copies_nothing(fill):
    builder = Parcel.newBuilder()
    first = builder._pb
    for index in range(2000):
        fill(builder, index)
    assert builder._pb is first


def test_replacing_a_default_copies_nothing():
    level = builder = Waybill.newBuilder()
    first = builder._pb
    for _ in range(2000):
        level = level.getPreviousBuilder().setCurrency("")
    assert builder._pb is first
