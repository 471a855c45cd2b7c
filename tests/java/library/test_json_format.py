import io
from pathlib import Path

import pytest

SCHEMA = Path(__file__).parent / "formats"


@pytest.fixture(scope="module")
def output(generate):
    return generate(SCHEMA, "java")


@pytest.fixture
def formats(output):
    return output.module("java.formats")


@pytest.fixture
def json_format(output):
    return output.module("java.com.google.protobuf.util").JsonFormat


@pytest.fixture
def invalid(output):
    return output.module("java.com.google.protobuf").InvalidProtocolBufferException


def parse(json_format, cls, text):
    builder = cls.newBuilder()
    json_format.parser().merge(text, builder)
    return builder.build()


PRINTED = r"""{
  "big": "18446744073709551615",
  "f": 0.1,
  "d": 1.0E-5,
  "s": "é\u003c\u0027\n",
  "data": "+/8=",
  "color": 9,
  "child": {
  },
  "ints": [1, 2],
  "children": [{
    "any": {}
  }, {
    "f": "NaN"
  }],
  "table": {
    "true": {
    }
  },
  "any": {
    "@type": "x/google.protobuf.Duration",
    "value": "-0.500s"
  },
  "at": "0001-01-01T00:00:00.000001Z",
  "mask": "aB,c.dE",
  "value": [1.0, null, "x", true],
  "boxed": "3",
  "ByteSize": 0
}"""


def test_layout(formats, json_format):
    assert (
        json_format.printer().print(parse(json_format, formats.All, PRINTED)) == PRINTED
    )


def test_printer_options(formats, json_format):
    message = formats.All.newBuilder().setSmallInt(1).setColorValue(1)
    message.putColorsValue(1, 0).putColorsValue(2**32 - 1, 1)
    compact = json_format.printer().omittingInsignificantWhitespace()
    printer = compact.preservingProtoFieldNames().printingEnumsAsInts().sortingMapKeys()
    stream = io.StringIO()
    printer.appendTo(message, stream)
    assert (
        stream.getvalue() == '{"small_int":1,"color":1,"colors":{"4294967295":1,"1":0}}'
    )

    legacy = formats.Legacy.getDefaultInstance()
    assert (
        compact.includingDefaultValueFields().print(legacy)
        == '{"size":"SMALL","seven":7}'
    )
    seven = legacy.getDescriptor().findFieldByName("seven")
    assert compact.includingDefaultValueFields({seven}).print(legacy) == '{"seven":7}'
    always = compact.alwaysPrintFieldsWithNoPresence()
    assert always.print(legacy) == "{}"
    assert '"big":"0","f":0.0' in always.print(message)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            '{"small_int": "1e2", "b": "true", "child": null}',
            "small_int: 100\nb: true\n",
        ),
        ('{"data": "-_8"}', 'data: "\\373\\377"\n'),
        ("{smallInt: 1, 's': 'a\"b' /* c */}", 'small_int: 1\ns: "a\\"b"\n'),
        ('\ufeff{\r\n"one": 1,\r\n"two": null}\r\n', "one: 1\n"),
        ('{"at": "1970-01-01T08:00:00.1+08:00"}', "at {\n  nanos: 100000000\n}\n"),
    ],
)
def test_spellings(formats, json_format, text, fields):
    assert parse(json_format, formats.All, io.StringIO(text)).toString() == fields


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Failed to parse json"),
        ("{} {}", "Failed to parse json"),
        ('{"smallInt": 01}', "Failed to parse json"),
        ("null", "Expect message object"),
        ('{"nope": 1}', "Cannot find field: nope in message formats.All"),
        ('{"smallInt": 1, "small_int": 2}', "small_int has already been set"),
        ('{"one": 1, "two": ""}', "same oneof"),
        ('{"smallInt": 1.5}', "Not an int32"),
        ('{"smallInt": " 1"}', "Not an int32"),
        ('{"big": 1e999999999}', "Out of range uint64"),
        ('{"f": 3.5e38}', "Out of range float"),
        ('{"d": NaN}', "quotes"),
        ('{"words": [1]}', "Not a string"),
        ('{"s": "\\ud800"}', "surrogate"),
        ('{"color": "\\ud800"}', "Invalid enum value"),
        ('{"data": "a"}', "base64"),
        ('{"ints": [null]}', "cannot be null"),
        ('{"colors": {"1": null}}', "cannot be null"),
        ('{"any": {"@type": "x/y"}}', "Cannot resolve type: x/y"),
        ('{"at": "1970-01-01t00:00:00Z"}', "timestamp"),
        ('{"span": "315576000001s"}', "duration"),
        pytest.param('{"child":' * 101 + "{}" + "}" * 101, "recursion", id="deep"),
        pytest.param("[" * 200_000, "recursion", id="very deep"),
    ],
)
def test_bad_json(formats, json_format, invalid, text, cause):
    with pytest.raises(invalid, match=cause):
        parse(json_format, formats.All, text)


def test_mask_that_would_not_read_back(formats, json_format):
    builder = formats.All.newBuilder()
    builder.getMaskBuilder().addAllPaths(["aB", "a_1", "", "a__b_"])
    assert json_format.printer().print(builder) == '{\n  "mask": "ab,a1,aB"\n}'


def test_ignoring_unknown_fields(formats, json_format):
    builder = formats.All.newBuilder()
    text = '{"x": 1, "color": "BLUE", "colors": {"1": "BLUE"}, "b": true}'
    json_format.parser().ignoringUnknownFields().merge(text, builder)
    assert builder.toString() == "b: true\n"


def test_failed_merge_leaves_built_messages_alone(formats, json_format, invalid):
    message = parse(json_format, formats.All, '{"b": true}')
    with pytest.raises(invalid, match="already been set"):
        json_format.parser().merge('{"ints": [1], "b": false}', message.toBuilder())
    assert message.toString() == "b: true\n"


def test_too_deep_to_print(formats, json_format, invalid):
    message = formats.All.getDefaultInstance()
    for _ in range(2000):
        message = formats.All.newBuilder().setChild(message).build()
    with pytest.raises(invalid, match="too deep"):
        json_format.printer().print(message)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("All", '{"any":{"@type":"x/formats.Extra","n":1}}'),
        ("Legacy", '{"[formats.tag]":1}'),
    ],
)
def test_what_is_not_imported_yet(generate, name, text):
    fresh = generate(SCHEMA, "java")
    json_format = fresh.module("java.com.google.protobuf.util").JsonFormat
    message = parse(json_format, getattr(fresh.module("java.formats"), name), text)
    printer = json_format.printer().omittingInsignificantWhitespace()
    assert printer.print(message) == text


def test_fields_that_share_a_json_name(generate):
    output = generate(
        """syntax = "proto2";
        package twins;
        option java_multiple_files = true;
        message Twins { optional int32 a_b = 1; optional int32 a__b = 2; }""",
        "java",
    )
    json_format = output.module("java.com.google.protobuf.util").JsonFormat
    twins = output.module("java.twins").Twins
    message = parse(json_format, twins, '{"a_b": 1, "a__b": 2}')
    assert message.toString() == "a_b: 1\na__b: 2\n"
    assert parse(json_format, twins, json_format.printer().print(message)) == message
    with pytest.raises(OSError, match="JSON name of a_b and a__b"):
        parse(json_format, twins, '{"aB": 1}')
