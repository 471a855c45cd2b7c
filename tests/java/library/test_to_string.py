import math

import pytest


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1.0, "1.0"),
        (-0.0, "-0.0"),
        (0.001, "0.001"),
        (9999999.0, "9999999.0"),
        (1e7, "1.0E7"),
        (1e-4, "1.0E-4"),
        (-1.25e100, "-1.25E100"),
        (5e-324, "4.9E-324"),
        (math.nan, "NaN"),
        (-math.inf, "-Infinity"),
    ],
)
def test_doubles(library, value, text):
    assert library.Old.newBuilder().addDoubles(value).toString() == f"doubles: {text}\n"


@pytest.mark.parametrize(
    "text", ["0.1", "0.001", "9.999999E-4", "1.6777216E7", "1.4E-45", "3.4028235E38"]
)
def test_floats(library, text):
    builder = library.Old.newBuilder().addFloats(float(text))
    assert builder.toString() == f"floats: {text}\n"


@pytest.mark.parametrize(
    ("encoded", "text"),
    [
        ("", ""),
        ("0a05c3a927225c", r'text: "\303\251\'\"\\"'),
        ("0a01ff", r'text: "\357\277\275"'),
        ("1207" "07080b0c007fff", r'data: "\a\b\v\f\000\177\377"'),
        ("2803", "shade: DARK"),
        ("3b08013c", "MyGroup {\n  x: 1\n}"),
        ("7801", "Clear: 1"),
        ("f00101" "a00103" "6801", "big: 1\n[library.tag]: 3\nlast: true"),
        ("52030a01ff", 'by_name {\n  key: "\\357\\277\\275"\n  value: 0\n}'),
        ("a506ffffffff" "a00601", "100: 1\n100: 0xffffffff"),
        ("a1060100000000000000", "100: 0x0000000000000001"),
        ("a2060161" "a206020801" "a20600", '100: "a"\n100: {\n  1: 1\n}\n100: {\n}'),
        ("ab060801ac06", "101 {\n  1: 1\n}"),
    ],
)
def test_fields(library, encoded, text):
    printed = library.Old.parseFrom(bytes.fromhex(encoded)).toString()
    assert printed == (text and text + "\n")


def test_an_unknown_enum_value_is_a_number(library):
    assert library.New.newBuilder().setOpenValue(9).toString() == "open: 9\n"


def test_map_keys_are_in_javas_order(library):
    builder = library.Old.newBuilder().putByNumber(1, 0).putByNumber(2**32 - 1, 0)
    builder.putByName("\uffff", 0).putByName("\U00010000", 0)
    lines = builder.toString().splitlines()
    assert [line.split()[1] for line in lines if "key:" in line] == [
        "4294967295",
        "1",
        r'"\360\220\200\200"',
        r'"\357\277\277"',
    ]


def test_unknown_bytes_may_nest_deeper_than_pythons_stack(library, protobuf):
    data = b""
    for _ in range(1200):
        builder = protobuf.UnknownFieldSet.newBuilder()
        data = builder.mergeLengthDelimitedField(100, data).build().toByteArray()
    assert library.Old.parseFrom(data).toString().count("100: {") == 1200


def test_printer_options(library, protobuf):
    url = "type.googleapis.com/library.New"
    inner = library.New.newBuilder().setName('é"\n').build()
    packed = protobuf.Any.newBuilder().setTypeUrl(url).setValue(inner.toByteString())
    message = library.New.newBuilder().setPacked(packed).build()
    types = protobuf.TypeRegistry.newBuilder().add(library.New.getDescriptor()).build()
    printer = protobuf.TextFormat.printer().usingTypeRegistry(types)
    printer = printer.emittingSingleLine(True).escapingNonAscii(False)
    expanded = f'packed {{ [{url}] {{ name: "é\\"\\n" }} }}'
    assert printer.printToString(message) == expanded
    assert f'type_url: "{url}"' in message.toString()
