"""Every public class, constant and method that protoc gives Java exists in Python."""

import pytest

from tests.interop.java import surface


@pytest.mark.parametrize(
    "schema", ["protos", "kinds", "names", "tensorflow", "triton", "googleapis"]
)
def test_python_has_every_public_member(bindings, schema):
    classes = surface.java_classes(bindings(schema))
    assert len(classes) > 20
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
