"""prost's names, google-cloud-rust's as aliases, and what happens when names meet."""

import pytest
from protostyle.styles.rust import casing, library

from generated.rust import prost
from tests.support import check_quality


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("fooBar", "foo_bar"),
        ("sha256Hash", "sha256_hash"),
        ("_lead", "lead"),
        ("trail_", "trail"),
        ("a__b", "a_b"),
        ("H264CodecSettings", "h264_codec_settings"),
    ],
)
def test_snake_case(name, expected):
    assert casing.snake(name) == expected


@pytest.mark.parametrize(
    ("name", "in_prost", "in_cloud"),
    [
        ("HTTPRule", "HttpRule", "HTTPRule"),
        ("CVSSv3", "CvsSv3", "CVSSv3"),
        ("IPv6Range", "IPv6Range", "IPv6Range"),
        ("IAM", "Iam", "Iam"),
    ],
)
def test_type_names(name, in_prost, in_cloud):
    assert (casing.pascal(name), casing.cloud_pascal(name)) == (in_prost, in_cloud)


@pytest.mark.parametrize(
    ("value", "in_prost", "in_cloud"),
    [
        ("COLOR_RED", "Red", "Red"),
        ("COLORFUL", "Colorful", "Colorful"),
        ("COLOR_2D", "Color2d", "Color2D"),
        ("V5LITE_POD", "V5litePod", "V5LitePod"),
        ("NVIDIA_A100_80GB", "NvidiaA10080gb", "NvidiaA10080Gb"),
        ("TLS_1_2", "Tls12", "Tls12"),
    ],
)
def test_variant_names(value, in_prost, in_cloud):
    assert casing.variant("Color", value) == in_prost
    assert casing.cloud_variant("Color", value) == in_cloud


SCHEMA = """
    syntax = "proto3";
    package demo.MyPkg;
    import "google/protobuf/descriptor.proto";
    message H264HTTPRule {
      enum Kind {
        option allow_alias = true;
        KIND_NONE = 0; KIND_SELF = 1; KIND_OWN = 1; KIND_KIND = 2; KIND_V5P = 3;
      }
      oneof kind { Kind v5p = 1; int32 default = 2; }
    }
    message Words {
      int32 from = 1; int32 self = 2; int32 type = 3; int32 property = 4;
      int32 int = 5; int32 encode = 6; int32 new = 7; int32 set_type = 8;
      int32 HasField = 9; optional int32 fooBar = 10; string full_name = 11;
    }
    extend google.protobuf.FieldOptions { int32 type_checking = 5000; }
    message Inner { int32 top = 1; }
    message Outer {
      message Inner { int32 nested = 1; }
      .demo.MyPkg.Inner far = 1;
      Inner near = 2;
    }"""


@pytest.fixture(scope="module")
def output(generate):
    return generate(SCHEMA, "rust")


@pytest.fixture(scope="module")
def demo(output):
    return output.module("rust.demo.my_pkg")


def test_types_and_modules_have_both_spellings(demo):
    assert demo.H264HTTPRule is demo.H264httpRule
    assert demo.h_264_http_rule.Kind is demo.h264http_rule.Kind
    assert demo.H264httpRule.NAME == "H264HTTPRule"


def test_a_oneof_named_like_a_nested_type(demo):
    oneof = demo.h264http_rule.KindOneOf
    assert oneof.V5P is oneof.V5p
    assert demo.H264httpRule.default().set_v5p(2).kind == oneof.V5p(2)
    assert demo.H264httpRule.default().set_default(4).default() == 4


def test_keyword_variants_and_aliases(demo):
    kind = demo.h264http_rule.Kind
    assert [repr(kind.None_), repr(kind.Self_)] == ["None", "Self_"]
    assert kind.Own is kind.from_str_name("KIND_OWN") is kind.Self_
    assert kind.Own.as_str_name() == "KIND_SELF"


def test_fields_keep_their_names_wherever_python_allows(demo):
    words = demo.Words.new().set_from(1).set_self(2).set_type_(3).set_property(4)
    words.int, words.encode_, words.new, words.set_type = 5, 6, 7, 8
    words.has_field, words.foo_bar = 9, 10
    assert (words.from_, words.self_, words.new) == (1, 2, 7)
    assert words.encode_to_vec() == bytes(b for n in range(1, 11) for b in (n << 3, n))
    assert repr(words).startswith("Words { from: 1, self_: 2, r#type: 3, property: 4")


def test_a_nested_type_does_not_hide_its_namesake(demo):
    outer = demo.Outer(far=demo.Inner(top=1), near=demo.Outer.Inner(nested=2))
    assert (outer.far.top, outer.near.nested) == (1, 2)


def test_such_names_pass_black_mypy_and_pyright(output):
    check_quality(output.folder)


def test_the_generator_knows_every_name_of_the_base_class():
    known = library.METHODS | library.CONSTANTS | library.ASSOCIATED_FUNCTIONS.keys()
    assert {name for name in dir(prost.Message) if name[0] != "_"} <= known


def test_a_type_can_be_given_a_hand_written_base(generate, monkeypatch):
    monkeypatch.setitem(library.HAND_WRITTEN_BASES, "M", ("_runtime.extra", "Extra"))
    output = generate('syntax = "proto3"; message M { int32 n = 1; }', "rust")
    (output.folder / "rust/_runtime/extra.py").write_text(
        "from .structs.message import Message\n"
        "class Extra(Message):\n"
        "    __slots__ = ()\n"
        "    def doubled(self): return 2 * self._pb.n\n"
    )
    assert output.module("rust").M(n=2).doubled() == 4
