"""Printers and parsers go to other processes, with their options."""

import multiprocessing
import pickle

import pytest

from generated.java.com.example.showcase import Parcel, Priority
from generated.java.com.google.protobuf import Any, TextFormat, TypeRegistry
from generated.java.com.google.protobuf.util import JsonFormat, Timestamps

ITEM = Parcel.Item.newBuilder().setName("é").build()
PARCEL = (
    Parcel.newBuilder()
    .setPriority(Priority.PRIORITY_EXPRESS)
    .setCustoms(Any.pack(ITEM))
    .putPriorityByLeg(1, Priority.PRIORITY_STANDARD)
    .build()
)
REGISTRY = TypeRegistry.newBuilder().add(Parcel.getDescriptor()).build()
LABEL = Parcel.getDescriptor().findFieldByName("label")


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_a_pool_of_fresh_processes_prints_json():
    printer = JsonFormat.printer().usingTypeRegistry(REGISTRY)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(printer.print, [ITEM]) == ['{\n  "name": "é"\n}']


@pytest.mark.parametrize(
    "printer",
    [
        JsonFormat.printer().includingDefaultValueFields({LABEL}),
        JsonFormat.printer().includingDefaultValueFields(),
        JsonFormat.printer().alwaysPrintFieldsWithNoPresence().sortingMapKeys(),
        JsonFormat.printer().printingEnumsAsInts(),
        JsonFormat.printer().preservingProtoFieldNames(),
        JsonFormat.printer().omittingInsignificantWhitespace(),
    ],
)
def test_a_json_printer_keeps_its_options(printer):
    plain = JsonFormat.printer().print(PARCEL)
    assert copied(printer).print(PARCEL) == printer.print(PARCEL) != plain


def test_a_text_printer_keeps_its_options():
    printer = copied(TextFormat.printer().escapingNonAscii(False))
    printer = copied(printer.usingTypeRegistry(REGISTRY))
    assert 'name: "é"' in printer.printToString(PARCEL)
    with pytest.raises(ValueError, match="one registry"):
        printer.usingTypeRegistry(REGISTRY)


@pytest.mark.parametrize(
    ("parser", "text"),
    [
        (
            JsonFormat.parser().ignoringUnknownFields().usingTypeRegistry(REGISTRY),
            '{"name": "é", "other": 1}',
        ),
        (
            TextFormat.Parser.newBuilder()
            .setAllowUnknownFields(True)
            .setTypeRegistry(REGISTRY)
            .build(),
            'name: "é" other: 1',
        ),
    ],
)
def test_a_parser_keeps_its_options(parser, text):
    builder = Parcel.Item.newBuilder()
    copied(parser).merge(text, builder)
    assert builder.build() == ITEM


def test_a_message_parser_and_a_comparator():
    assert copied(Parcel.parser().parseFrom)(PARCEL.toByteArray()) == PARCEL
    compare = copied(Timestamps.comparator()).compare
    assert compare(Timestamps.EPOCH, Timestamps.MAX_VALUE) == -1


def test_a_map_entry():
    field = Parcel.getDescriptor().findFieldByName("priority_by_leg")
    (entry,) = PARCEL.getField(field)
    assert copied(entry) == entry and copied(entry).getKey() == 1
