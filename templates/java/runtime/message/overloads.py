"""Accessors that share their name with an inherited method, as Java lets them.

A field named `field` has `getField()` beside `getField(descriptor)`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from .extensions import Extension

Method = Callable[..., Any]


def or_inherited(inherited: Method) -> Callable[[Method], Method]:
    """Makes an accessor pass on the calls that start with a descriptor or extension."""

    def decorate(accessor: Method) -> Method:
        @functools.wraps(accessor)
        def dispatch(self: Any, *args: Any) -> Any:
            if args and (isinstance(args[0], Extension) or hasattr(args[0], "_upb")):
                return inherited(self, *args)
            return accessor(self, *args)

        return dispatch

    return decorate
