"""Python has each public class, constant and method that protoc and grpc-java write."""

import pytest

from tests.interop.java import surface


@pytest.mark.parametrize(
    "schema", ["protos", "kinds", "names", "tensorflow", "triton", "googleapis"]
)
def test_python_has_every_public_member(bindings, schema):
    classes = surface.java_classes(bindings(schema))
    assert len(classes) > 20
    has_services = any(each["name"].endswith("ImplBase") for each in classes)
    assert has_services == (schema != "kinds")
    assert surface.gaps(bindings(schema), classes) == []


def test_a_broken_accessor_is_found(bindings, monkeypatch):
    kinds = bindings("kinds")
    builder = kinds.find("kinds.proto3.AllKinds.Builder")
    monkeypatch.delattr(builder, "clearOneInt32")
    monkeypatch.setattr(builder, "addListLeaf", lambda self, value: self)
    found = surface.gaps(kinds, surface.java_classes(kinds))
    assert [line.split()[0] for line in found] == [
        "kinds.proto3.AllKinds.Builder.addListLeaf/2",
        "kinds.proto3.AllKinds.Builder.clearOneInt32/0",
    ]


def test_a_missing_rpc_is_found(bindings, monkeypatch):
    protos, stub = bindings("protos"), "com.example.showcase.DepotGrpc.DepotStub"
    monkeypatch.delattr(protos.find(stub), "browse")
    found = surface.gaps(protos, surface.java_classes(protos))
    assert [line.split()[0] for line in found] == [f"{stub}.browse/1"]
