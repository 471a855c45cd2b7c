import pytest

from tests.rust.every_kind import SCHEMA


@pytest.fixture(scope="session")
def every_kind(generate):
    return generate(SCHEMA, "rust")


@pytest.fixture(scope="session", params=["proto2", "proto3"])
def kinds(every_kind, request):
    """The package of `every_kind.SCHEMA` in each syntax."""
    return every_kind.module(f"rust.{request.param}")


@pytest.fixture(params=["proto2", "proto3", "extension"])
def list_of(every_kind, request):
    """Makes a live list of a type in `every_kind.TYPES`, in each place one can be."""

    def make(name, values):
        if request.param != "extension":
            message = every_kind.module(f"rust.{request.param}").Lists()
            setattr(message, f"a_{name}", values)
            return getattr(message, f"a_{name}")
        package = every_kind.module("rust.proto2")
        message, key = package.Extended(), getattr(package, f"MANY_{name.upper()}")
        message[key] = values
        return message[key]

    return make
