"""Each short cut for speed gives what the plain way gives, on seeded random values."""

import array
import io
import math
import random

import numpy
import pytest

from tests.support import ROOT

ROUNDS = 12
SCHEMAS = {"proto2": "Proto2", "proto3": "Proto3", "edition2024": "Edition2024Proto"}
FLOATS = [0.0, -0.0, 0.1, 3, 1e39, math.inf, math.nan]
FITTING = {
    "INT": [0, 1, 300, 2**31 - 1],
    "LONG": [0, 1, 2**53 + 1, 2**63 - 1],
    "FLOAT": FLOATS,
    "DOUBLE": FLOATS,
    "BOOLEAN": [False, True],
    "STRING": ["", "a", "ab", "\0", "é𝄠", "\ufb00", "\ufffd", "\ud800", "x" * 70_000],
    "BYTE_STRING": [b"", b"a", b"\xff", bytearray(b"b"), memoryview(b"cd")],
}
# Values that some kinds of field take, and others must refuse.
ODD = [
    *(None, True, -1, 2**31, 2**32, 2**63, 2**64, -(2**63), 10**400, 1.0, 1.5),
    *("1", "RED", b"abc", b"\xff", bytearray(b"a"), [1], (), object()),
    *(numpy.int64(7), numpy.float32(0.1), numpy.bool_(True), numpy.str_("a")),
]


@pytest.fixture(scope="module")
def output(generate):
    return generate(ROOT / "tests/interop/java/schemas/kinds", "java")


@pytest.fixture(params=SCHEMAS)
def kinds(request, output):
    return Kinds(output, request.param)


class Kinds:
    """A message type with every kind of field, and random values for those."""

    def __init__(self, output, package):
        self.output, self.random = output, random.Random(package)
        self.cls = output.module(f"java.kinds.{package}").AllKinds
        self.fields = list(self.cls.getDescriptor().getFields())
        self.maps = [each for each in self.fields if each.isMapField()]
        self.lists = [f for f in self.fields if f.isRepeated() and f not in self.maps]
        self.singulars = [each for each in self.fields if not each.isRepeated()]
        outer_class = getattr(output.module(f"java.kinds.{package}"), SCHEMAS[package])
        self.extensions = list(outer_class.getDescriptor().getExtensions())

    def class_of(self, descriptor):
        return self.output.module("java._shared.loading.pool").wrapper_class(
            descriptor._upb
        )

    def value(self, field, depth=1):
        """One value or element, as reflection has it."""
        if field.isMapField():
            entry = self.cls.newBuilder().newBuilderForField(field)
            for each in field.getMessageType().getFields():
                entry.setField(each, self.value(each, depth))
            return entry.buildPartial()
        if kind(field) == "MESSAGE":
            return self.message(self.class_of(field.getMessageType()), depth - 1)
        if kind(field) == "ENUM":
            return self.random.choice(field.getEnumType().getValues())
        return self.random.choice(FITTING[kind(field)])

    def message(self, cls=None, depth=2):
        builder = (cls or self.cls).newBuilder()
        fields = list(builder.getDescriptorForType().getFields())
        fields += self.extensions if cls is None else []
        count = len(fields) // 2 if cls is None else min(len(fields), 3)
        for field in self.random.sample(fields, count if depth >= 0 else 0):
            if not field.isRepeated():
                builder.setField(field, self.value(field, depth))
            for _ in range(self.random.randint(1, 3) if field.isRepeated() else 0):
                builder.addRepeatedField(field, self.value(field, depth))
        return builder.buildPartial()

    def messages(self):
        return [self.cls.getDefaultInstance(), *(self.message() for _ in range(ROUNDS))]

    def typed(self, field, value):
        """A value of reflection, as the generated accessors have it."""
        if hasattr(value, "getNumber"):
            return self.class_of(field.getEnumType()).forNumber(value.getNumber())
        return value

    def candidates(self, field):
        """Values for a setter to take or refuse."""
        return [*ODD, *(self.value(field) for _ in range(ROUNDS))]


def kind(field):
    return field.getJavaType().name()


def accessor(owner, pattern, field):
    name = field.getName().title().replace("_", "")
    if field.toProto().getType().name() == "TYPE_GROUP":
        name = field.getMessageType().getName()
    return getattr(owner, pattern.format(name))


def exact(value):
    """A form that tells types, zeros and orders apart, and in which NaN is NaN."""
    if hasattr(value, "items"):
        return [(exact(key), exact(each)) for key, each in value.items()]
    if hasattr(value, "subList") or isinstance(value, list):
        return list(map(exact, value))
    if hasattr(value, "buildPartial"):
        value = value.buildPartial()
    if hasattr(value, "toBuilder"):
        return type(value), value.toByteArray()
    return type(value), repr(value)


def outcome(start, write, *arguments):
    """What a write to a copy of `start` raises, and what it leaves."""
    builder, before, raised = start.toBuilder(), exact(start), None
    try:
        write(builder, *arguments)
    except Exception as error:
        raised = type(error).__name__
        assert exact(builder) == before
    assert exact(start) == before
    return raised, exact(builder)


def unshared(message):
    """A builder that reads the plain way, since its contents may yet change."""
    return message.newBuilderForType().mergeFrom(message.toByteArray())


def test_getters_agree_with_reflection(kinds):
    for message in kinds.messages():
        plain = unshared(message)
        # The second time, a message answers from what it has kept.
        for reader in (message, message, message.toBuilder(), plain):
            for field in kinds.singulars:
                expected = kinds.typed(field, plain.getField(field))
                assert exact(accessor(reader, "get{}", field)()) == exact(expected)
                if field.hasPresence():
                    assert accessor(reader, "has{}", field)() is plain.hasField(field)
            member = plain.getOneofFieldDescriptor(
                kinds.cls.getDescriptor().getOneof(0)
            )
            assert reader.getPickCase().getNumber() == (
                member.getNumber() if member else 0
            )
            assert exact(reader.getAllFields()) == exact(plain.getAllFields())


def test_lists_agree_with_reflection(kinds):
    long = kinds.cls.newBuilder().addAllListInt32(range(100)).build()
    for message in [*kinds.messages(), long]:
        plain = unshared(message)
        for field in kinds.lists:
            indexes = range(plain.getRepeatedFieldCount(field))
            values = [plain.getRepeatedField(field, index) for index in indexes]
            expected = [exact(kinds.typed(field, each)) for each in values]
            for reader in (message, message, message.toBuilder(), plain):
                get = accessor(reader, "get{}", field)
                assert exact(accessor(reader, "get{}List", field)()) == expected
                assert accessor(reader, "get{}Count", field)() == len(expected)
                assert [exact(get(index)) for index in indexes] == expected
                assert [exact(get(numpy.int8(i))) for i in indexes] == expected
                for index in (-1, len(expected)):
                    with pytest.raises(IndexError):
                        get(index)


def test_maps_agree_with_reflection(kinds):
    for message in kinds.messages():
        plain = unshared(message)
        for field in kinds.maps:
            values = field.getMessageType().getFields()[1]
            expected = {
                entry.getKey(): kinds.typed(values, entry.getField(values))
                for entry in plain.getField(field)
            }
            for reader in (message, message, message.toBuilder(), plain):
                get = accessor(reader, "get{}OrThrow", field)
                assert exact(accessor(reader, "get{}Map", field)()) == exact(expected)
                assert accessor(reader, "get{}Count", field)() == len(expected)
                assert exact({key: get(key) for key in expected}) == exact(expected)


def test_setters_and_adders_agree_with_reflection(kinds):
    start = kinds.message(kinds.cls)
    for field in [*kinds.singulars, *kinds.lists]:
        builder_class = kinds.cls.Builder
        fast = accessor(
            builder_class, "add{}" if field.isRepeated() else "set{}", field
        )
        slow = (
            builder_class.addRepeatedField
            if field.isRepeated()
            else builder_class.setField
        )
        for value in kinds.candidates(field):
            found = outcome(start, fast, kinds.typed(field, value))
            assert found == outcome(start, slow, field, value), (field, value)


def one_by_one(write):
    """Writes each of some rows of arguments, or none if one is refused."""

    def write_all(builder, rows):
        for target in (builder.clone(), builder):
            for row in rows:
                write(target, *row)

    return write_all


def test_adding_all_agrees_with_adding_each(kinds):
    start = kinds.message(kinds.cls)
    arrays = [
        *(array.array(code, [0, 1, 100]) for code in "bQfd"),
        *(
            numpy.array([0, 1, 100], each)
            for each in ("i1", "u8", "f4", "f8", "?", "U3")
        ),
        numpy.array([2**63], "u8"),
        numpy.array([[1, 2]]),
        *(range(3), {1: 2}),
    ]
    for field in kinds.lists:
        fast = accessor(kinds.cls.Builder, "addAll{}", field)
        slow = one_by_one(accessor(kinds.cls.Builder, "add{}", field))
        first = kinds.typed(field, kinds.value(field))
        for value in kinds.candidates(field):
            values = [first, kinds.typed(field, value)]
            expected = outcome(start, slow, rows_of(values))
            for given in (values, tuple(values), iter(values)):
                assert outcome(start, fast, given) == expected, (field, value)
        others = [accessor(kinds.message(kinds.cls), "get{}List", field)()]
        for given in [*arrays, *others]:
            expected = outcome(start, slow, rows_of(given))
            assert outcome(start, fast, given) == expected, (field, given)


def rows_of(values):
    return [(each,) for each in values]


def test_putting_all_agrees_with_putting_each(kinds):
    start = kinds.message(kinds.cls)
    for field in kinds.maps:
        fast = accessor(kinds.cls.Builder, "putAll{}", field)
        slow = one_by_one(accessor(kinds.cls.Builder, "put{}", field))
        keys, values = field.getMessageType().getFields()
        key, value = kinds.value(keys), kinds.typed(values, kinds.value(values))
        cases = [(key, kinds.typed(values, each)) for each in kinds.candidates(values)]
        cases += [(each, value) for each in kinds.candidates(keys) if each.__hash__]
        for case in cases:
            entries = dict([(kinds.value(keys), value), case])
            expected = outcome(start, slow, entries.items())
            assert outcome(start, fast, entries) == expected, (field, case)


def test_whole_messages_agree(kinds):
    wire = kinds.output.module("java._shared.upb.wire")
    leaves = [each.getOneLeaf() for each in kinds.messages()]
    for message in [*kinds.messages(), *leaves]:
        data, parser = wire.serialize(message._pb), message.getParserForType()
        fresh = parser.parsePartialFrom(data)
        for _ in range(2):
            assert message.toByteArray() == data
            assert message.getSerializedSize() == len(data)
            assert message.hashCode() == parser.parsePartialFrom(data).hashCode()
        assert message == message == fresh
        is_whole = not message.findInitializationErrors()
        for make in (
            message.toBuilder().build,
            unshared(message).build,
            lambda m=message, data=data: m.parseFrom(data),
            lambda m=message, data=data: m.parseFrom(bytearray(data)),
            lambda m=message, data=data: m.parseFrom(io.BytesIO(data)),
        ):
            if is_whole:
                assert exact(make()) == exact(message)
            else:
                with pytest.raises(Exception, match="missing required fields"):
                    make()


def test_merging_by_bytes_agrees_with_merging_by_field(kinds, monkeypatch):
    merging = kinds.output.module("java._runtime.message.merging")
    pairs = list(zip(kinds.messages(), reversed(kinds.messages()), strict=True))
    by_bytes = [exact(one.toBuilder().mergeFrom(other)) for one, other in pairs]
    monkeypatch.setattr(merging, "_SURELY_SHALLOW", 0)
    monkeypatch.setattr(merging, "_parses", lambda pb_class, data: False)
    assert [exact(one.toBuilder().mergeFrom(other)) for one, other in pairs] == by_bytes


def test_writing_through_children_agrees_with_setting_copies(kinds):
    """The large strings make the tree of builders move to fresh memory on the way."""
    fast, slow = kinds.cls.newBuilder(), kinds.cls.newBuilder()
    child, copy = fast.getOneSelfBuilder(), kinds.cls.newBuilder()
    first, built = fast._pb, []
    for round_ in range(5 * ROUNDS):
        field = kinds.random.choice(kinds.singulars)
        value = kinds.value(field)
        for each in (child, copy):
            each.setField(field, value).setOneString(str(round_) * 50_000)
        built.append(
            (fast.buildPartial(), slow.setOneSelf(copy.buildPartial()).buildPartial())
        )
    assert fast._pb is not first
    assert all(exact(one) == exact(other) for one, other in built)
