"""Python has each public class and member of protobuf-java, and of generated code."""

import pytest
from protostyle.styles.java import left_out

from tests.interop.java import surface, toolchain


@pytest.fixture(scope="module")
def library(bindings):
    names = ("protobuf-java.jar", "protobuf-java-util.jar")
    jars = (toolchain.libraries() / each for each in names)
    return surface.java_classes(bindings("protos"), *jars)


def test_the_library_lacks_only_what_is_listed(bindings, library):
    assert surface.gaps(bindings("protos"), library) == []


def test_each_listed_class_is_in_java_and_not_here(bindings, library):
    assert set(left_out.CLASSES) <= {each["name"] for each in library}
    for name in left_out.CLASSES:
        with pytest.raises((ImportError, AttributeError)):
            bindings("protos").find(name)


def test_a_missing_member_of_the_library_is_found(bindings, library, monkeypatch):
    protos, name = bindings("protos"), "com.google.protobuf.util.Durations"
    before = surface.gaps(protos, library)
    monkeypatch.delattr(protos.find(name), "toMillis")
    monkeypatch.delattr(protos.find(name), "ZERO")
    found = [line for line in surface.gaps(protos, library) if line not in before]
    assert found == [f"{name}.ZERO", f"{name}.toMillis/1 from {name}"]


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
