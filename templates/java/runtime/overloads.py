"""Accessors that share their name with an inherited method, as Java lets them.

A field named `field` has `getField()` beside `getField(descriptor)`, and a message
field named `from` has `mergeFrom(value)` beside `mergeFrom(bytes)`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .extensions import Extension

Method = Callable[..., Any]


def or_inherited(inherited: Method, merged_field: str = "") -> Callable[[Method], Method]:
    """Makes an accessor pass on the calls that are meant for `inherited`.

    Those start with a descriptor or an extension. If the accessor merges into
    `merged_field`, they are all calls but those with a message of that field's type.
    """

    def is_inherited(self: Any, first: object) -> bool:
        if merged_field:
            return type(first) is not self._fields[merged_field].message_class
        return isinstance(first, Extension) or hasattr(first, "_upb")

    def decorate(accessor: Method) -> Method:
        @functools.wraps(accessor)
        def dispatch(self: Any, *args: Any) -> Any:
            method = inherited if args and is_inherited(self, args[0]) else accessor
            return method(self, *args)

        return dispatch

    return decorate
