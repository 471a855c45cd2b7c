"""The names that docs/java.md and docs/rust.md promise where the usual one is unfit."""

import contextlib
import io

import pytest

PROTO2 = 'syntax = "proto2";'
LONG = "n" * 300
JAVA_PACKAGES = {
    "com.Google": "com.Google_",
    "x.aux": "x.aux_",
    "a-b..c": "a_b._.c",
    "../up": "_._._up",
    "_runtime": "_runtime_",
    "com.google.protobuf.Any": "com.google.protobuf.Any_",
    "java.util.List": "java.util.List_",
}
RUST_PACKAGES = {"wkt": "wkt_", "prost.x": "prost_.x", "y.Con": "y.con_"}
SCHEMA = {
    **{
        f"j{n}.proto": f'{PROTO2} package j{n}; option java_package = "{package}";'
        for n, package in enumerate(JAVA_PACKAGES)
    },
    **{
        f"r{n}.proto": f"{PROTO2} package {package}; message Any {{}}"
        for n, package in enumerate(RUST_PACKAGES)
    },
    "long1.proto": f"{PROTO2} package {LONG}1; message M {{}}",
    "long2.proto": f"{PROTO2} package {LONG}2; message M {{}}",
    "names.proto": f"""{PROTO2} package names; option java_multiple_files = true;
        enum Color {{ _Color__x = 0; }}
        message Nul {{ message Inner {{}} }}
        message _1 {{}}
        message A {{
          message B {{}}
          extensions 1;
          extend A {{ optional B a_b = 1; }}
        }}""",
    "digit.proto": f"{PROTO2} package names.__1; message M {{}}",
    "json.proto": """syntax = "proto3"; package json;
        message M { oneof fooBar { int32 foo_bar = 1; } }
        message Digits { map<int32, int32> _1 = 1; }""",
}


@pytest.fixture(scope="module")
def generated(generate):
    with contextlib.redirect_stderr(io.StringIO()) as notes:
        return generate(SCHEMA), notes.getvalue().splitlines()


@pytest.fixture
def output(generated):
    return generated[0]


def told(generated, place, text):
    return sum(place in line and text in line for line in generated[1])


@pytest.mark.parametrize(("number", "name"), list(enumerate(JAVA_PACKAGES.values())))
def test_java_packages(generated, output, number, name):
    outer = getattr(output.module(f"java.{name}"), f"J{number}")
    assert outer.getDescriptor().getName() == f"j{number}.proto"
    assert told(generated, f"j{number}.proto: java:", f"is named {name},") == 1


@pytest.mark.parametrize(("number", "package"), list(enumerate(RUST_PACKAGES)))
def test_rust_packages(generated, output, number, package):
    name = RUST_PACKAGES[package]
    assert output.module(f"rust.{name}").Any.full_name() == f"{package}.Any"
    assert told(generated, f"r{number}.proto: rust:", f"is named {name},") == 1


def test_the_libraries_keep_their_names(output):
    java_any = output.module("java.com.google.protobuf").Any
    assert java_any.getDescriptor().getFullName() == "google.protobuf.Any"
    assert output.module("rust.wkt").Any.full_name() == "google.protobuf.Any"


@pytest.mark.parametrize("style", ["java", "rust"])
def test_long_packages_stay_apart(output, style):
    assert [len(n) for n in dir(output.module(style)) if n[:3] == "nnn"] == [71, 71]


def test_a_nested_module_named_like_a_device(generated, output):
    assert output.module("rust.names.nul_").Inner.full_name() == "names.Nul.Inner"
    assert told(generated, "names.proto:3: rust:", "is named nul_,") == 1


def test_a_value_that_an_enum_would_take_for_private(output):
    color = output.module("java.names").Color
    assert color.forNumber(0) is color.X_Color__x


def test_a_type_gives_way_to_a_package(output):
    names = output.module("rust.names")
    assert (names._1_.NAME, names._1.M.NAME) == ("_1", "M")


def test_an_extension_named_like_the_class_of_a_nested_type(output):
    cls = output.module("rust.names").A
    assert cls.A_B.get_or_default(cls()) == cls.B()


def test_a_json_name_may_be_that_of_a_oneof(output):
    message = output.module("rust.json").M.from_json('{"fooBar": 1}')
    assert message.encode_to_vec() == b"\x08\x01"


def test_a_map_whose_entry_type_starts_with_a_digit(output):
    cls = output.module("java.json").Json.Digits
    message = cls.newBuilder().put1(2, 3).build()
    assert message.toByteArray() == b"\x0a\x04\x08\x02\x10\x03"
    (field,) = cls.getDescriptor().getFields()
    (entry,) = message.getField(field)
    assert (entry.getKey(), entry.getValue()) == (2, 3)
    assert field.getMessageType().toProto().getName() == "1Entry"


def test_a_long_chain_of_types_imports(generate):
    chain = "".join(f"message M{n} {{ optional M{n + 1} m = 1; }}" for n in range(600))
    rust = generate(f"{PROTO2} {chain} message M600 {{}}", "rust").module("rust")
    assert rust.M0.decode(b"\x0a\x00").m == rust.M1()
