"""Who may write to which upb message: copy-on-write and child builders.

Three rules give value semantics.

1. A upb message that a built message can see is frozen. A builder that holds one copies
   it before its next write.
2. A child builder writes straight into its parent's sub-message. So a builder with a
   parent or with children is never frozen: what it builds is a copy. A child whose
   sub-message is replaced or removed is detached, and takes a copy with it.
3. A child tells those above it before it writes, so that they part with their snapshots
   of it. It need not tell them again until one of them takes another.

A builder with a duty under the first or third rule is `_guarded`, which is all that a
setter has to test. Builders are the nodes of `memory`.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ..._shared.upb import memory, wire
from .links import VALUES_OR_BUILDERS, FieldLinks, Links
from .or_builder import MessageOrBuilder

if TYPE_CHECKING:
    from typing_extensions import Self

_new = object.__new__


class LinkedBuilder(MessageOrBuilder):
    """The part of a builder that owns its memory and its child builders."""

    __slots__ = ("__weakref__", "_account", "_guarded", "_links", "_parent")

    _account: memory.Account | None
    _guarded: bool
    _links: Links | None
    _parent: Callable[[], Any] | None

    @classmethod
    def _over(cls, pb: Any) -> Self:
        """A builder that starts with a frozen upb message."""
        builder = _new(cls)
        builder._pb = pb
        builder._guarded = True
        builder._links = None
        return builder

    def _is_frozen(self) -> bool:
        return self._guarded if self._links is None else self._links.is_frozen

    def _writable(self) -> Any:
        """The upb message, ready for a write that no snapshot of its own would show.

        That is an append, or a scalar outside a oneof. Convert arguments first: that
        may freeze it.
        """
        if self._guarded:
            if self._links is None or self._links.is_frozen:
                self._start_over(wire.copy_of(self._pb))
            else:
                self._report_write()
        return self._pb

    def _editable(self, access: Any) -> Any:
        """As `_writable`, for any write to one field."""
        if self._guarded:
            self._writable()
        if self._links is not None and (field := self._links.fields.get(access.slot)):
            field.before_write()
        return self._pb

    def _thawed(self) -> Any:
        """The upb message, in which child builders can be placed."""
        return self._writable() if self._is_frozen() else self._pb

    def _report_write(self) -> None:
        builder: Any = self
        while builder._guarded:
            if (parent := memory.parent_of(builder)) is None:
                builder._guarded = False
                return
            parent._links.fields[builder._links.access.slot].before_write_by(builder)
            builder._guarded = False
            builder = parent

    def _start_over(self, pb: Any) -> None:
        """Take over a new upb message, as a builder without parent or children."""
        self._pb = pb
        self._guarded = False
        self._account = None
        if self._links is not None:
            self._links.is_frozen = False
            for field in self._links.fields.values():
                field.copies.clear()  # They would keep the old memory.

    def _freeze(self) -> Any:
        """The present contents, as a upb message that will never change."""
        links = self._links
        if links is not None:
            links.builds += 1
            has_children = any(field.children for field in links.fields.values())
            if has_children or memory.parent_of(self) is not None:
                return wire.copy_of(self._pb)
            links.is_frozen = True
        self._guarded = True
        return self._pb

    def _reset(self) -> None:
        """Clear every field and detach every child."""
        if (links := self._links) is not None:
            for field in list(links.fields.values()):
                field.before_write()
                detach(field, field.children.values())
            links.orders.clear()
        if links is None or memory.parent_of(self) is None:
            self._start_over(self._pb_class())
        else:
            released = memory.weigh(self._writable())
            self._pb.Clear()
            memory.release(self, released)

    def _replace(self, pb: Any) -> None:
        """Take over `pb`, which has the same known fields. Children stay attached."""
        if self._is_frozen():
            self._start_over(pb)
            return
        place = self._writable()
        memory.move(self, pb)
        if memory.parent_of(self) is not None:
            released = memory.weigh(place)
            place.CopyFrom(pb)
            memory.move(self, place)
            memory.release(self, released)

    def _linked(self) -> Links:
        if self._links is None:
            self._links = Links(self._guarded)
        return self._links

    def _links_of(self, access: Any) -> FieldLinks:
        fields = (self._links or self._linked()).fields
        return fields.get(access.slot) or fields.setdefault(access.slot, FieldLinks())

    def _children_in(self, access: Any) -> dict[int, Any]:
        field = self._links and self._links.fields.get(access.slot)
        return field.children if field else {}

    def _adopt(self, access: Any, stored: Any, key: Any = None) -> Any:
        """The one child builder of a sub-message."""
        field = self._links_of(access)
        child = field.children.get(id(stored))
        if child is None:
            field.fill(VALUES_OR_BUILDERS)
            child = field.children[id(stored)] = _new(access.message_class.Builder)
            child._pb = stored
            child._guarded = True
            child._parent = weakref.ref(self)
            child._links = links = Links(False)
            links.access, links.key = access, key
        return child

    def _detach_from(self, access: Any, stored: Any) -> None:
        if (child := self._children_in(access).get(id(stored))) is not None:
            detach(self._links_of(access), [child])

    # `memory` calls the methods that follow.

    def _size(self) -> int:
        return memory.wire_size(self._pb)

    def _copy(self) -> Any:
        return wire.copy_of(self._pb)

    def _plan_move(self, pb: Any, plan: memory.Plan, /) -> None:
        plan.assignments.append((self, "_pb", pb))
        for field in self._links.fields.values() if self._links else ():
            field.copies.clear()
            if not field.children:
                continue
            unseen, moved = dict(field.children), {}
            access = next(iter(unseen.values()))._links.access
            for place, stored in access.messages(self._pb):
                if (child := unseen.pop(id(stored), None)) is not None:
                    part = access.locate(pb, place)
                    moved[id(part)] = child
                    plan.nodes.append((child, part))
            detach(field, unseen.values())
            plan.assignments.append((field, "children", moved))


def detach(field: FieldLinks, children: Iterable[Any]) -> None:
    """Give children memory of their own, so that their writes cannot fill the old."""
    for child in list(children):
        field.children.pop(id(child._pb), None)
        field.dirty.discard(child)
        child._parent = None
        memory.move(child, child._copy())
