"""Accessors that share their name with an inherited method, as Java lets them.

A field named `field` has `getField()` beside `getField(descriptor)`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..descriptors.lookup import is_descriptor
from .extensions import Extension

Method = Callable[..., Any]


def or_inherited(inherited: Method) -> Callable[[Method], Method]:
    """Makes an accessor pass on the calls that start with a descriptor or extension."""

    def decorate(accessor: Method) -> Method:
        @functools.wraps(accessor)
        def dispatch(self: Any, *args: Any) -> Any:
            if args and _names_a_field(args[0]):
                return inherited(self, *args)
            return accessor(self, *args)

        return dispatch

    return decorate


def _names_a_field(first: object) -> bool:
    # An index or a key is told apart first, so that it loads no descriptors.
    if isinstance(first, int | str):
        return False
    return isinstance(first, Extension) or is_descriptor(first)
