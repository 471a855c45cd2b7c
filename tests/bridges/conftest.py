from collections.abc import Callable
from dataclasses import dataclass
from operator import methodcaller
from types import ModuleType

import pytest

from generated.java.com.example import showcase as java_showcase
from generated.rust import showcase as rust_showcase


@dataclass
class Style:
    """One style's example classes, and its spelling of what both styles have."""

    name: str
    showcase: ModuleType
    parse: Callable
    serialize: Callable
    to_dict: Callable
    from_dict: Callable
    to_pb2: Callable
    from_pb2: Callable
    pb2_class: Callable

    def parcel(self, **fields):
        """Made by protobuf's own constructor, and so by none of the code under test."""
        return self.make(self.showcase.Parcel, **fields)

    def make(self, cls, **fields):
        return self.parse(cls, self.pb2_class(cls)(**fields).SerializeToString())


def _style(name, showcase, *methods):
    def call(method):
        return lambda owner, *arguments: methodcaller(method, *arguments)(owner)

    return Style(name, showcase, *map(call, methods))


STYLES = [
    _style(
        *("java", java_showcase, "parseFrom", "toByteArray", "toDict", "fromDict"),
        *("toPb2", "fromPb2", "pb2Class"),
    ),
    _style(
        *("rust", rust_showcase, "decode", "encode_to_vec", "to_dict", "from_dict"),
        *("to_pb2", "from_pb2", "pb2_class"),
    ),
]


@pytest.fixture(scope="session", params=STYLES, ids=lambda style: style.name)
def style(request):
    return request.param
