"""Every public item that prost, tonic or google-cloud-rust generates is in Python."""

import pytest

from tests.interop.rust import surface

SCHEMAS = ["protos", "kinds", "names", "tensorflow", "triton", "googleapis", "cloud"]


@pytest.mark.parametrize("schema", SCHEMAS)
def test_python_has_every_public_item(bindings, schema):
    kinds = {item.kind for item in bindings(schema).items}
    assert kinds >= {"module", "struct", "field", "enum", "oneof", "variant", "method"}
    assert (kinds >= {"service", "trait"}) == (schema not in ("kinds", "cloud"))
    assert surface.gaps(bindings(schema)) == []


def test_a_broken_accessor_is_found(bindings, monkeypatch):
    kinds = bindings("kinds")
    struct = kinds.find("kinds::proto3::AllKinds")
    monkeypatch.delattr(struct, "maybe_bool_or_default")
    monkeypatch.setattr(struct, "insert_map_enum", lambda self, key: None)
    monkeypatch.setattr(struct, "one_int32", property(lambda self: 0))
    assert {line.split()[0].split("::")[-1] for line in surface.gaps(kinds)} == {
        "maybe_bool",
        "insert_map_enum",
        "one_int32",
    }


def test_a_missing_rpc_is_found(bindings, monkeypatch):
    protos = bindings("protos")
    owners = ["showcase::depot_client::DepotClient", "showcase::depot_server::Depot"]
    for owner in owners:
        monkeypatch.delattr(protos.find(owner), "browse")
    found = [line.split()[0] for line in surface.gaps(protos)]
    assert found == [f"{owner}::browse" for owner in owners]


def test_a_missing_cloud_setter_is_found(bindings, monkeypatch):
    cloud = bindings("cloud")
    monkeypatch.delattr(cloud.find("model::Node"), "set_or_clear_create_time")
    [gap] = surface.gaps(cloud)
    assert gap.startswith("model::Node::set_or_clear_create_time ")
