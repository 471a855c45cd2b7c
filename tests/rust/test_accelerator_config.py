"""google-cloud-rust's `google.cloud.tpu.v2.AcceleratorConfig`, member by member."""

import pytest

from generated.rust.google.cloud.tpu.v2 import AcceleratorConfig, accelerator_config
from generated.rust.google.cloud.tpu.v2.accelerator_config import Type


def test_new_and_default_have_every_field_at_its_default():
    config = AcceleratorConfig.new()
    assert config.type is Type.Unspecified
    assert config.topology == ""
    assert config == AcceleratorConfig.default()


def test_setters_chain():
    config = AcceleratorConfig.new().set_type(Type.V5P).set_topology("2x2x1")
    assert (config.type, config.topology) == (Type.V5P, "2x2x1")


@pytest.mark.parametrize("given", [Type.V5LitePod, 9, "V5LITE_POD"])
def test_set_type_takes_a_variant_a_number_or_a_name(given):
    assert AcceleratorConfig.new().set_type(given).type is Type.V5LitePod


def test_fields_are_public():
    config = AcceleratorConfig.new()
    config.type = Type.V4
    config.topology = "4x4"
    assert config == AcceleratorConfig(type=Type.V4, topology="4x4")


def test_the_nested_enum_is_in_a_module_and_on_the_class():
    assert accelerator_config.Type is Type is AcceleratorConfig.Type
    assert {variant.name(): variant.value() for variant in Type} == {
        "TYPE_UNSPECIFIED": 0,
        "V2": 2,
        "V3": 4,
        "V4": 7,
        "V5LITE_POD": 9,
        "V5P": 10,
        "V6E": 11,
    }


def test_a_variant_has_the_spellings_of_both_libraries():
    assert Type.V6E is Type.V6e
    assert Type.V5LitePod is Type.V5litePod


def test_clone_and_clone_from_copy():
    base = AcceleratorConfig.new().set_topology("2x2")
    larger = base.clone().set_topology("4x4")
    assert base.topology == "2x2"

    base.clone_from(larger)
    larger.topology = "8x8"
    assert base.topology == "4x4"


def test_eq_and_ne():
    v2, v3 = AcceleratorConfig(type=Type.V2), AcceleratorConfig(type=Type.V3)
    assert v2.eq(v2.clone()) and not v2.ne(v2.clone())
    assert v2.ne(v3) and not v2.eq(v3)


def test_debug():
    config = AcceleratorConfig.new().set_type(Type.V5P).set_topology("2x2x1")
    assert repr(config) == 'AcceleratorConfig { r#type: V5p, topology: "2x2x1" }'
    assert f"{config:?}" == repr(config)
    assert f"{config:#?}".split("\n") == [
        "AcceleratorConfig {",
        "    r#type: V5p,",
        '    topology: "2x2x1",',
        "}",
    ]


def test_typename():
    expected = "type.googleapis.com/google.cloud.tpu.v2.AcceleratorConfig"
    assert AcceleratorConfig.typename() == expected
