"""Importing a class that the style lacks says so, and why."""

import pytest
from protostyle.styles.java import left_out

import generated.java.com.google.protobuf as protobuf


def test_each_import_gives_the_reason():
    exports = left_out.exports()
    assert {"RpcChannel", "PluginProtos"} <= {each.name for each in exports}
    for each in exports:
        with pytest.raises(ImportError) as raised:
            exec(f"from generated.java.{each.package} import {each.name}")
        assert f"{each.name} is left out" in str(raised.value)
        assert each.left_out in str(raised.value)


def test_the_package_does_not_offer_them():
    assert "RpcChannel" not in {*dir(protobuf), *protobuf.__all__}
    assert not hasattr(protobuf, "NoClassOfJava")
