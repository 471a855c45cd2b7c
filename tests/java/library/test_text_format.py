import io
import pickle
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def output(generate):
    return generate(Path(__file__).parent / "formats", "java")


@pytest.fixture
def formats(output):
    return output.module("java.formats")


@pytest.fixture
def text_format(output):
    return output.module("java.com.google.protobuf").TextFormat


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (
            "small_int: -0x10 f: .5f d: -inf b: t",
            "small_int: -16 f: 0.5 d: -Infinity b: true",
        ),
        (r"""s: "\u00e9" 'x' data: '\377\x1'""", r's: "\303\251x" data: "\377\001"'),
        (
            "ints: [1, 2]; ints: 010, children [<>]",
            "ints: 1 ints: 2 ints: 8 children { }",
        ),
        (
            "one: 1 two: '' child {b: 1} child {d: 1}",
            'child { d: 1.0 b: true } two: ""',
        ),
        ("colors {key: 1} color: 9", "color: 9 colors { key: 1 value: NONE }"),
        ("ByteSize: 0", "ByteSize: 0"),
        ("\ufeff# note\r\nb: true\r\n", "b: true"),
        (
            "any {[a/formats.Extra] {n: 1}}",
            r'any { type_url: "a/formats.Extra" value: "\b\001" }',
        ),
    ],
)
def test_spellings(formats, text_format, text, printed):
    assert text_format.shortDebugString(text_format.parse(text, formats.All)) == printed


def test_groups_and_extensions(formats, text_format):
    builder = formats.Legacy.newBuilder()
    text_format.merge(io.StringIO("[formats.tag]: 3 MyGroup {x: 1}"), builder)
    assert text_format.shortDebugString(builder) == "MyGroup { x: 1 } [formats.tag]: 3"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("small_int 1", '1:11: Expected ":".'),
        ("child {", '1:8: Expected "}".'),
        ("ints: [1 2]", '1:10: Expected ",".'),
        ('s: "a', "1:4: String missing ending quote."),
        (r's: "\q"', r"1:4: Invalid escape sequence: '\q'"),
        ("big: -1", "1:6: Couldn't parse integer: Number must be positive: -1"),
        ("color: BLUE", '1:8: Enum type "formats.Color" has no value named "BLUE".'),
        (
            "\n # c\n  nope: 1\n",
            "3:3: Input contains unknown fields and/or extensions:\n"
            "3:3:\tformats.All.nope",
        ),
    ],
)
def test_errors(formats, text_format, text, message):
    with pytest.raises(text_format.ParseException) as caught:
        text_format.parse(text, formats.All)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert error.getMessage() == message
        assert message.startswith(f"{error.getLine()}:{error.getColumn()}: ")


@pytest.mark.parametrize(
    "text", [r's: "\377"', "d: 010", "d: 0x1", "small_int: 2147483648"]
)
def test_what_the_specification_forbids(formats, text_format, text):
    with pytest.raises(text_format.ParseException):
        text_format.parse(text, formats.All)


@pytest.mark.parametrize("name", ["child", "unknown"])
@pytest.mark.parametrize("limit", [100, 10**6])
def test_too_deep(formats, text_format, name, limit):
    parser = text_format.Parser.newBuilder().setRecursionLimit(limit).build()
    with pytest.raises(text_format.ParseException, match="nested too deep"):
        parser.merge(f"{name} {{" * 5000, formats.All.newBuilder())


def test_parser_options(formats, text_format):
    policy = text_format.Parser.SingularOverwritePolicy.FORBID_SINGULAR_OVERWRITES
    options = text_format.Parser.newBuilder().setSingularOverwritePolicy(policy)
    parser = options.setAllowUnknownFields(True).build()
    builder = formats.All.newBuilder()
    parser.merge("nope: [1,'a'] x {y: -inf [a/b.c] {}} z [{}] b: true", builder)
    message = builder.build()
    with pytest.raises(text_format.ParseException, match="cannot be overwritten"):
        parser.merge("ints: 1 b: false", builder)
    assert message.toString() == "b: true\n"


def test_printer_options(output, formats, text_format):
    types = output.module("java.com.google.protobuf").TypeRegistry.newBuilder()
    printer = text_format.printer().emittingSingleLine(True).escapingNonAscii(False)
    printer = printer.usingTypeRegistry(
        types.add(formats.Extra.getDescriptor()).build()
    )
    text = 's: "é" ints: [1, 2] any { [a/formats.Extra] { n: 1 } }'
    message = text_format.parse(text, formats.All)
    assert printer.usingShortRepeatedPrimitives(True).printToString(message) == text


def test_one_field(formats, text_format):
    message = text_format.parse("color: RED colors {key: 1}", formats.All)
    printed = [
        text_format.printer().printFieldToString(field, value)
        for field, value in message.getAllFields().items()
    ]
    assert printed == ["color: RED\n", "colors {\n  key: 1\n  value: NONE\n}\n"]


def test_escaping(text_format):
    data = bytes(range(256))
    assert text_format.escapeBytes(b"a\n'\xff") == r"a\n\'\377"
    assert text_format.unescapeBytes(text_format.escapeBytes(data)) == data
    with pytest.raises(text_format.InvalidEscapeSequenceException):
        text_format.unescapeBytes("\\")
