"""Each fast path gives what the slow way to the same end gives, refusals included."""

import contextlib
import decimal
import io
import random
import struct

import numpy
import pytest

from tests.rust.every_kind import TYPES

EDGES = [
    sign * 2**bits + off
    for sign in (1, -1)
    for bits in (31, 32, 63, 64)
    for off in (-1, 0)
]
ODD_VALUES = [
    *[0, 1, 2, 99, -1, 16777217, 10**400, *EDGES, True, False],
    *[0.0, -0.0, 1.0, 0.1, 1e-50, 3.4028235e38, 1e300, float("nan"), float("-inf")],
    *["", "a\0", "é", "1", "GREEN", "\ud800", b"", b"a\0", b"\xff", bytearray(b"a")],
    *[numpy.int64(2), numpy.uint64(2**64 - 1), numpy.float32(0.1), numpy.True_],
    *[numpy.str_("a"), numpy.bytes_(b"a"), decimal.Decimal("0.1"), (), {}, object()],
]
DTYPES = "? i1 i4 i8 u4 u8 f4 f8 U3 S3 O M8[ns]".split()  # noqa: SIM905
STRUCTS = ["Singles", "Options", "Lists", "Maps", "Choice"]

# Older numpy and protobuf take a bool for an integer, and warn. All ways must agree.
pytestmark = pytest.mark.filterwarnings("ignore:.*bool:DeprecationWarning")
each_type = pytest.mark.parametrize("name", TYPES)


def candidates(kinds):
    """Right, wrong and borderline values for a field of any type."""
    rng = random.Random(0)
    numbers = [rng.getrandbits(bits) - rng.getrandbits(8) for bits in range(4, 70, 6)]
    floats = struct.unpack("4d", rng.randbytes(32))
    return [*ODD_VALUES, *numbers, *floats, kinds.Color.Blue, kinds.Leaf(size=1)]


def general(message, name):
    """The runtime's own field, which generated code goes round where it can."""
    return type(message)._fields[name]


def seen(value):
    return type(value), repr(value)


def outcome(cls, edit, *arguments):
    """The bytes of a new struct after an edit, or how the edit was refused."""
    message = cls()
    try:
        result = edit(message, *arguments)
    except (TypeError, ValueError) as error:
        return type(error), str(error)
    return (result if isinstance(result, cls) else message).encode_to_vec()


def assert_alike(cls, edits, *arguments):
    first, *others = [outcome(cls, edit, *arguments) for edit in edits]
    assert others == [first] * len(others), arguments
    return first


def samples(kinds, cls, edit, field):
    """Lists of values: each candidate alone, and mixtures of those that fit."""
    rng, values = random.Random(field), candidates(kinds)
    fitting = [v for v in values if type(outcome(cls, edit, field, [v])) is bytes]
    mixtures = [rng.choices(fitting, k=rng.randrange(6)) for _ in range(10)]
    spoiled = [[*mixture, rng.choice(values)] for mixture in mixtures]
    return [*([value] for value in values), *mixtures, *spoiled]


def set_generally(message, field, value):
    general(message, field).set(message, value)


def set_by_method(message, field, value):
    getattr(message, f"set_{field}")(value)


def construct(message, field, value):
    return type(message)(**{field: value})


def construct_a_wide_struct(message, field, value):
    message._set_given(**{field: value})


ASSIGNMENTS = [
    set_generally,
    set_by_method,
    setattr,
    construct,
    construct_a_wide_struct,
]


@each_type
@pytest.mark.parametrize("struct_name", ["Singles", "Options"])
def test_single_values(kinds, struct_name, name):
    cls, field = getattr(kinds, struct_name), f"a_{name}"

    def set_through_the_codec(message, field, value):
        own = general(message, field)
        base_field = type(own).__mro__[-2]
        base_field.set(own, message, value)

    for value in candidates(kinds):
        data = assert_alike(cls, [set_through_the_codec, *ASSIGNMENTS], field, value)
        message = cls.decode(data) if type(data) is bytes else cls()
        own = general(message, field)
        assert seen(getattr(message, field)) == seen(own.get(message))
        if or_default := getattr(message, f"{field}_or_default", None):
            assert seen(or_default()) == seen(own.get_or_default(message))


@each_type
def test_oneof_members(kinds, name):
    field = f"a_{name}"
    variant = getattr(kinds.Choice.Kind, field.title().replace("_", ""))

    def set_a_variant(message, field, value):
        message.kind = variant(value)

    for value in candidates(kinds):
        edits = [set_generally, set_by_method, set_a_variant]
        data = assert_alike(kinds.Choice, edits, field, value)
        if type(data) is bytes:
            message = kinds.Choice.decode(data)
            expected = seen(general(message, field).get(message))
            assert seen(getattr(message, field)()) == expected
            assert seen(message.kind.value) == expected


def one_by_one(method):
    def edit(message, field, values):
        for value in values:
            method(getattr(message, field), value)

    return edit


push_each = one_by_one(lambda vec, value: vec.push(value))
LIST_EDITS = [
    one_by_one(lambda vec, value: vec.insert(len(vec), value)),
    one_by_one(lambda vec, value: vec.append(value)),
    push_each,
    *ASSIGNMENTS,
    lambda message, field, values: setattr(message, field, iter(values)),
    lambda message, field, values: setattr(message, field, tuple(values)),
    lambda message, field, values: getattr(message, field).extend(values),
    lambda message, field, values: getattr(message, field).__setitem__(
        slice(None), values
    ),
]


@each_type
def test_lists(kinds, name):
    field = f"a_{name}"
    for values in samples(kinds, kinds.Lists, push_each, field):
        data = assert_alike(kinds.Lists, LIST_EDITS, field, values)
        if type(data) is not bytes:
            continue
        message = kinds.Lists.decode(data)
        vec, codec = getattr(message, field), general(message, field).codec
        load = codec.cls._wrap if name in ("leaf", "unit") else codec.load
        expected = [seen(load(raw)) for raw in getattr(message._pb, field)]
        by_index = [vec[index] for index in range(len(vec))]
        for read in (vec, vec[:], vec.clone(), by_index):
            assert list(map(seen, read)) == expected
        assert outcome(kinds.Lists, setattr, field, vec) == data


@each_type
def test_arrays_in(kinds, name):
    rng = numpy.random.default_rng(0)
    for dtype in DTYPES:
        for limit in (2, 3, 2**40):
            array = rng.integers(0, limit, 4).astype(dtype)
            ways = [outcome(kinds.Lists, e, f"a_{name}", array) for e in LIST_EDITS]
            # A refusal may call the element `int64` or `int`.
            results = {way if type(way) is bytes else way[0] for way in ways}
            assert len(results) == 1, array


@each_type
def test_arrays_out(kinds, name):
    field = f"a_{name}"
    for values in samples(kinds, kinds.Lists, push_each, field):
        if type(data := outcome(kinds.Lists, push_each, field, values)) is bytes:
            vec = getattr(kinds.Lists.decode(data), field)
            expected = map(int, vec) if name == "color" else vec
            assert list(map(seen, numpy.asarray(vec).tolist())) == list(
                map(seen, expected)
            )


@each_type
def test_maps(kinds, name):
    field = f"a_{name}"

    def insert_each(message, field, entries):
        for key, value in entries.items():
            getattr(message, field).insert(key, value)

    edits = [
        insert_each,
        *ASSIGNMENTS,
        lambda message, field, entries: setattr(message, field, iter(entries.items())),
        lambda message, field, entries: getattr(message, field).update(entries),
    ]
    for values in samples(kinds, kinds.Lists, push_each, field):
        entries = dict(zip(["b", b"a", "", "\ufffd", "e", "f"], values, strict=False))
        if type(data := assert_alike(kinds.Maps, edits, field, entries)) is bytes:
            view = getattr(kinds.Maps.decode(data), field)
            by_key = [(key, seen(view[key])) for key in view]
            assert [(key, seen(value)) for key, value in view.items()] == by_key
            assert list(map(seen, view.values())) == [value for _, value in by_key]
            for key in (1, None, b"\xff", "\ud800") if values else ():
                assert_alike(kinds.Maps, edits, field, {key: values[0]})


@pytest.mark.parametrize("struct_name", STRUCTS)
def test_encoding_and_decoding(kinds, struct_name):
    cls, rng, values = getattr(kinds, struct_name), random.Random(1), candidates(kinds)
    for _ in range(30):
        message = cls()
        for name in rng.choices(list(TYPES), k=rng.choice([0, 50, 500])):
            value = rng.choice(values)
            entries = dict.fromkeys(rng.sample("abcdefgh", 5), value)
            given = {"Lists": [value, value], "Maps": entries}.get(struct_name, value)
            with contextlib.suppress(TypeError, ValueError):
                set_by_method(message, f"a_{name}", given)
        message.merge(rng.choice([b"", b"\xf8\x07\x01"]))  # An unknown field.
        # The slow way also finds out which quick one is safe.
        data = message._encode_completed()
        assert message.encode_to_vec() == data
        merged = cls()
        merged.merge(data)
        sources = [data, bytearray(data), memoryview(data), io.BytesIO(data)]
        for each in (merged, *map(cls.decode, sources)):
            assert each.encode_to_vec() == data and each == message
