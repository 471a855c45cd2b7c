"""Repeated message fields, which keep a view of each element that is read."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar, cast

from ..._shared.upb import memory
from .lists import Vec
from .live_list import ascending
from .singular import REFUSALS
from .views import NOTHING, View, let_go, struct_view

T = TypeVar("T")
Edit = TypeVar("Edit", bound=Callable[..., Any])

_new = object.__new__


def _keeping_views_aligned(edit: Edit) -> Edit:
    """For an edit of both upb's list and the views, which Ctrl-C may come between."""

    @functools.wraps(edit)
    def guarded(self: StructVec[Any], /, *arguments: Any, **named: Any) -> Any:
        try:
            return edit(self, *arguments, **named)
        except BaseException:
            self._realign()
            raise

    return cast(Edit, guarded)


class StructVec(Vec[T]):
    """`_kept` has a view or None for each element, unless no element was read yet."""

    __slots__ = ("_is_whole",)

    _is_whole: bool
    """Every element has its view, and a new one gets one, so that a loop sees it."""

    def __iter__(self) -> Iterator[T]:
        if self._kept is None:
            # What `struct_view` does, since each element of a walk comes here.
            views = []
            if self._items:
                struct, parent = self._field.struct, weakref.ref(self)
                for raw in self._items[:]:
                    view = _new(struct)
                    view._pb = raw
                    view._kept = NOTHING
                    view._parent = parent
                    views.append(view)
            self._kept, self._is_whole = views, True
        elif not self._is_whole:
            self[:]
            self._is_whole = True
        whole: list[T] = self._kept
        return iter(whole)

    def __getitem__(self, index: Any) -> Any:
        try:
            view = self._kept[index]
        except TypeError:
            self._items[index]  # Raises if the index is at fault.
            self._kept, self._is_whole = [None] * len(self._items), False
            view = self._kept[index]
        if view is None:
            view = self._kept[index] = self._view_of(self._items[index])
        elif type(view) is list:
            return [self[each] for each in range(len(self))[index]]
        return view

    def _view_of(self, raw: Any) -> Any:
        return struct_view(self._field.struct, raw, self)

    def _slot_for(self, position: int) -> Any:
        return self._view_of(self._items[position]) if self._is_whole else None

    def _follow_merge(self) -> list[View]:
        """Keep up with elements that were added at the end."""
        if self._kept is not None:
            self._kept += map(self._slot_for, range(len(self._kept), len(self._items)))
        return []

    def _plan_move(self, items: Any, plan: memory.Plan) -> None:
        plan.assignments.append((self, "_items", items))
        views = enumerate(self._kept or ())
        plan.nodes += ((view, items[at]) for at, view in views if view is not None)

    def _realign(self) -> None:
        """Give each element its own view again, after an edit that was cut short."""
        if self._kept is not None:
            views = {id(view._pb): view for view in self._kept if view is not None}
            self._kept[:] = [
                views.pop(id(raw)) if id(raw) in views else self._slot_for(at)
                for at, raw in enumerate(self._items[:])
            ]
            for view in views.values():
                let_go(view)

    @_keeping_views_aligned
    def push(self, value: T) -> None:
        try:
            raw = self._field.codec.store(value)
        except REFUSALS as error:
            raise self._field.refusal(error) from None
        self._items.add().CopyFrom(raw)
        if self._kept is not None:
            self._kept.append(self._slot_for(-1))

    @_keeping_views_aligned
    def extend(self, values: Iterable[T]) -> None:
        super().extend(values)
        self._follow_merge()

    @_keeping_views_aligned
    def _insert(self, position: int, raw: Any) -> None:
        super()._insert(position, raw)
        if self._kept is not None:
            self._kept.insert(position, self._slot_for(position))

    @_keeping_views_aligned
    def _replace(self, position: int, raw: Any) -> int:
        # upb can only overwrite an element, so its view must leave first.
        if self._kept is not None and (old := self._kept[position]) is not None:
            let_go(old)
            self._kept[position] = self._slot_for(position)
        return super()._replace(position, raw)

    @_keeping_views_aligned
    def _delete(self, positions: range) -> int:
        if positions and self._kept is not None:
            for view in self._kept[ascending(positions)]:
                let_go(view)
            del self._kept[ascending(positions)]
        return super()._delete(positions)

    @_keeping_views_aligned
    def _swap(self, a: int, b: int) -> int:
        # upb can only overwrite an element, so each view leaves, and then comes back.
        views: dict[int, Any] = {a: self[b], b: self[a]}
        for view in views.values():
            let_go(view)
        released = self._overwrite({at: view._pb for at, view in views.items()})
        for at, view in views.items():
            self._kept[at] = view
            view._parent = weakref.ref(self)
            memory.move(view, self._items[at])
        return released

    @_keeping_views_aligned
    def reverse(self) -> None:
        super().reverse()
        if self._kept is not None:
            self._kept.reverse()

    @_keeping_views_aligned
    def sort(
        self, *, key: Callable[[T], Any] | None = None, reverse: bool = False
    ) -> None:
        views: list[Any] = list(self)
        views.sort(key=key, reverse=reverse)
        ranks = {id(view._pb): rank for rank, view in enumerate(views)}
        self._items.sort(key=lambda raw: ranks[id(raw)])
        self._kept[:] = views
