"""The views that a struct keeps of its sub-messages, lists and maps.

Each part of a message has one view, which its parent keeps until the part is replaced.
So reading it again is quick, and when the message moves to fresh memory, the views that
a program holds move with it. See `_shared/upb/memory.py`.
"""

from __future__ import annotations

import weakref
from typing import Any

NOTHING: dict[str, Any] = {}
"""What a struct has kept before its first such read. It is shared, and stays empty."""

_new = object.__new__


class View:
    """A struct, list or map: a node, which may be a part of another."""

    __slots__ = ("__weakref__", "_account", "_parent")

    _account: Any
    _parent: Any

    def _detach(self) -> None:
        """Stop being a part of its parent."""
        self._parent = None

    def _follow_merge(self) -> list[View]:
        """Catch up with bytes that were merged in; give the views that must too."""
        return []


def struct_view(cls: Any, pb: Any, parent: View) -> Any:
    """A new view of a sub-message."""
    view = _new(cls)
    view._pb = pb
    view._kept = NOTHING
    view._parent = weakref.ref(parent)
    return view


def keep(owner: Any, key: str, value: Any) -> Any:
    """Keep what a field of a struct has given, unless another thread came first."""
    if owner._kept is NOTHING:
        owner._kept = {}
    return owner._kept.setdefault(key, value)


def let_go(value: object) -> None:
    """Cut the view of a value that was replaced or removed from its parent."""
    if isinstance(value, View):
        value._detach()
