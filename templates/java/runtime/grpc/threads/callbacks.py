"""Java's interfaces of one method, which a callable may stand for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, cast

from ...lang.arguments import wrong_type


class _Runs(Protocol):
    def run(self) -> object: ...


Runnable: TypeAlias = Callable[[], object] | _Runs


def as_function(callback: object, method: str = "run") -> Callable[..., Any]:
    """`callback` if it is callable, or else its `method`."""
    function = callback if callable(callback) else getattr(callback, method, None)
    if not callable(function):
        raise wrong_type(callback, f"a callable, or an object with {method}()")
    return cast("Callable[..., Any]", function)
