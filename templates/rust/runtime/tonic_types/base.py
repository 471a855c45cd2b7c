"""What all the structs of error details share."""

from __future__ import annotations

import copy
import dataclasses
from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from ..lang import debug
from ..lang.traits import Derived

if TYPE_CHECKING:
    from typing_extensions import Self

    from .error_detail import ErrorDetail

T = TypeVar("T")


class Struct(Derived):
    """A dataclass with Rust's `Clone` and `Debug`."""

    __dataclass_fields__: ClassVar[dict[str, dataclasses.Field[Any]]]

    def clone(self) -> Self:
        """A copy that shares nothing."""
        return copy.deepcopy(self)

    def _debug(self, pretty: bool) -> str:
        items = []
        for each in dataclasses.fields(self):
            value = getattr(self, each.name)
            text = _debug(value, pretty)
            if value is not None and str(each.type).endswith("| None"):
                text = debug.variant("Some", text, pretty)
            items.append(f"{each.name.lstrip('_')}: {text}")
        return debug.struct(type(self).__name__, items, pretty)


class Detail(Struct):
    """One of the ten standard details."""

    TYPE_URL: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.TYPE_URL = f"type.googleapis.com/google.rpc.{cls.__name__}"

    def is_empty(self) -> bool:
        """Whether no field has anything in it."""
        values = (getattr(self, each.name) for each in dataclasses.fields(self))
        return all(value in (None, "", [], {}) for value in values)

    def into(self) -> ErrorDetail:
        """The variant that holds it."""
        from .error_detail import ErrorDetail

        return ErrorDetail.from_(self)


def listed(items: Iterable[T]) -> list[T]:
    """A new list. A string, which would give its letters, raises `TypeError`."""
    if isinstance(items, str):
        raise TypeError("expected a list, got str")
    return list(items)


def _debug(value: object, pretty: bool) -> str:
    if isinstance(value, Derived):
        return value._debug(pretty)
    if isinstance(value, str):
        return debug.string(value)
    if isinstance(value, list):
        return debug.enclose("[", [_debug(each, pretty) for each in value], "]", pretty)
    if isinstance(value, dict):
        pairs = [f"{_debug(k, pretty)}: {_debug(v, pretty)}" for k, v in value.items()]
        return debug.enclose("{", pairs, "}", pretty)
    return _duration(value) if isinstance(value, timedelta) else repr(value)


def _duration(length: timedelta) -> str:
    """In the largest unit of which it has a whole one, such as `1.5s` or `20ms`."""
    micros = length // timedelta(microseconds=1)
    for unit, digits in (("s", 6), ("ms", 3), ("µs", 0)):
        whole, rest = divmod(micros, 10**digits)
        if whole:
            return f"{whole}.{rest:0{digits}}".rstrip("0").rstrip(".") + unit
    return "0ns"
