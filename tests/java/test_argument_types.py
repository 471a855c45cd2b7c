"""A value that javac would refuse raises, even where upb would take it."""

import numpy
import pytest

from generated.java.com.google.protobuf import BoolValue, DoubleValue
from generated.java.java.util.stream import Stream

GOOD = {"string": "a", "bytes": b"a", "int32": 1, "uint64": 1, "bool": True}
GOOD |= {"float": 1.0, "double": 1.0}
WRONG = {
    "string": [b"a", b"", bytearray(b"a"), 1],
    "bytes": ["a", 1, [1]],
    "int32": [True, 1.0, "1"],
    "uint64": [False, 1.5],
    "bool": [1, 0, 1.0, "true", numpy.int64(1)],
    "float": [True, "1"],
    "double": [False, b"1"],
}
if not hasattr(numpy.True_, "__index__"):  # Before numpy 2.3, it is an integer.
    WRONG["int32"].append(numpy.True_)
ALSO_GOOD = [
    ("string", numpy.str_("a")),
    ("int32", numpy.int64(1)),
    ("bool", numpy.True_),
    ("float", 1),
    ("double", numpy.float32(1)),
]
KEYS = ("string", "int32", "uint64", "bool")


def schema():
    fields, extensions = [], []
    for index, kind in enumerate(GOOD, 1):
        fields += [
            f"optional {kind} one_{kind} = {index};",
            f"repeated {kind} list_{kind} = {index + 10};",
            f"map<int32, {kind}> to_{kind} = {index + 20};",
            f"map<{kind}, int32> by_{kind} = {index + 30};" * (kind in KEYS),
        ]
        extensions += [
            f"optional {kind} extra_{kind} = {index + 100};",
            f"repeated {kind} extras_{kind} = {index + 110};",
        ]
    return f"""syntax = "proto2"; package kinds; option java_outer_classname = "Kinds";
        message All {{ {" ".join(fields)} extensions 100 to 199; }}
        extend All {{ {" ".join(extensions)} }}"""


WRITES = [
    "b.setOne{X}(value)",
    "b.setField(field('one_{x}'), value)",
    "b.setExtension(Kinds.extra{X}, value)",
    "b.addList{X}(value)",
    "b.setList{X}(0, value)",
    "b.addAllList{X}([good, value])",
    "b.addAllList{X}(iter([value]))",
    "b.setField(field('list_{x}'), [value])",
    "b.addRepeatedField(field('list_{x}'), value)",
    "b.addExtension(Kinds.extras{X}, value)",
    "b.setExtension(Kinds.extras{X}, [value])",
    "b.putTo{X}(1, value)",
    "b.putAllTo{X}({{2: good, 1: value}})",
    "b.putBy{X}(value, 1)",
]
CASES = [(w, kind) for w in WRITES for kind in GOOD if "By" not in w or kind in KEYS]


@pytest.fixture(scope="module")
def Kinds(generate):
    return generate(schema(), "java").module("java.kinds").Kinds


def write(Kinds, builder, statement, kind, value):
    field = Kinds.All.getDescriptor().findFieldByName
    names = {"Kinds": Kinds, "b": builder, "field": field, "good": GOOD[kind]}
    exec(statement.format(X=kind.title(), x=kind), names | {"value": value})
    return builder.build()


def raises_class_cast():
    """Each output has a class of its own by that name."""
    return pytest.raises(
        TypeError, check=lambda e: type(e).__name__ == "ClassCastException"
    )


def filled(Kinds, kind):
    return getattr(Kinds.All.newBuilder(), f"addList{kind.title()}")(GOOD[kind])


@pytest.mark.parametrize(("statement", "kind"), CASES)
def test_a_wrong_type_raises_and_changes_nothing(Kinds, statement, kind):
    for value in WRONG[kind]:
        builder = filled(Kinds, kind)
        with raises_class_cast():
            write(Kinds, builder, statement, kind, value)
        assert builder.build() == filled(Kinds, kind).build()


@pytest.mark.parametrize("statement", [each for each in WRITES if "By" not in each])
@pytest.mark.parametrize(("kind", "value"), ALSO_GOOD)
def test_widening_and_numpys_scalars_are_allowed(Kinds, statement, kind, value):
    expected = write(Kinds, filled(Kinds, kind), statement, kind, GOOD[kind])
    assert write(Kinds, filled(Kinds, kind), statement, kind, value) == expected


@pytest.mark.parametrize(
    "call",
    [
        lambda All: All.newBuilder().addListInt32(1).getListInt32(False),
        lambda All: All.newBuilder().addListInt32(1).build().getListInt32(False),
        lambda All: All.getDefaultInstance().containsByBool(1),
        lambda All: All.getDescriptor().toProto().getField(0).getType().forNumber(1.0),
        lambda All: All.newBuilder().addAllListInt32(b"abc"),
        lambda All: All.newBuilder().addAllListBool(numpy.array([1, 0])),
        lambda _: BoolValue.of(1),
        lambda _: DoubleValue.of(True),
    ],
)
def test_other_arguments(Kinds, call):
    with raises_class_cast():
        call(Kinds.All)


@pytest.mark.parametrize("method", ["sorted", "min", "max"])
def test_a_comparator_that_returns_a_bool_is_refused(method):
    with pytest.raises(TypeError, match="returns an int, got bool"):
        list(getattr(Stream.of(3, 1, 2), method)(lambda a, b: a > b))
