"""Who may write to which upb message: copy-on-write and child builders.

Two rules give value semantics.

1. A upb message that a built message can see is frozen. A builder that holds one has
   `_frozen` set, and copies it before its next write.
2. A child builder writes straight into its parent's sub-message. So a builder with a
   parent or with children is never frozen: what it builds is a copy.

upb leaves a sub-message intact when its field is cleared or its element removed, and
gives one Python object per sub-message. A child is therefore attached exactly as long
as that object is found in the parent, and nothing need be tracked when lists change.
"""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

from ..._shared.upb import wire
from ..containers.read_only import ReadOnlyList
from ..lang.arguments import ABSENT
from .or_builder import MessageOrBuilder

if TYPE_CHECKING:
    from typing_extensions import Self

    from .entry_order import EntryOrder

# upb frees nothing until a whole message goes. A tree of builders moves to a fresh
# copy once it has built, cleared or set this many bytes more than twice its size.
_SPARE_BYTES = 1 << 20
_BYTES_PER_ROUND = 256
# A builder reports the strings and bytes that it has set in batches of this size. The
# first few are free, so that filling in large fields once never causes a copy.
ROOM = 1 << 16
_FREE_BATCHES = 4

_new = object.__new__


class Links:
    """A builder's ties to its parent and its children."""

    __slots__ = (
        "allowance",
        "batches",
        "builds",
        "children",
        "fields",
        "orders",
        "parent",
    )

    def __init__(self) -> None:
        self.parent: weakref.ref[LinkedBuilder] | None = None
        self.children: dict[int, LinkedBuilder] = {}
        """By the `id` of their upb message. Some may have been detached."""
        self.fields: dict[Any, Any] = {}
        """The fields that have had children, by descriptor."""
        self.orders: dict[Any, EntryOrder] = {}
        """The maps that reflection has edited as lists, by descriptor."""
        self.allowance = _SPARE_BYTES
        self.batches = 0
        self.builds = 0


class LinkedBuilder(MessageOrBuilder):
    """The part of a builder that owns its memory and hands out child builders."""

    __slots__ = ("__weakref__", "_frozen", "_links", "_room")

    _frozen: bool
    _links: Links | None
    _room: int
    """What is left of the present batch."""

    @classmethod
    def _over(cls, pb: Any, frozen: bool) -> Self:
        builder = _new(cls)
        builder._pb = pb
        builder._frozen = frozen
        builder._links = None
        builder._room = ROOM
        return builder

    def _is_frozen(self) -> bool:
        return self._frozen

    def _writable(self) -> Any:
        """The upb message to write to. Convert arguments first: that may freeze it."""
        if self._frozen:
            self._start_over(wire.copy_of(self._pb))
        return self._pb

    def _start_over(self, pb: Any) -> None:
        """Take over a new upb message, in which nothing is wasted yet."""
        self._pb = pb
        self._frozen = False
        self._room = ROOM
        if self._links is not None:
            self._links.batches = 0

    def _freeze(self) -> Any:
        """The present contents, as a upb message that will never change."""
        links = self._links
        if links is not None:
            links.builds += 1
            if links.children or self._parent() is not None:
                copy = wire.copy_of(self._pb)
                self._spend_memory(_size_of(copy))
                return copy
        self._frozen = True
        return self._pb

    def _reset(self) -> None:
        """Clear every field and detach every child."""
        if self._parent() is None:
            self._start_over(self._pb_class())
        else:
            self._spend_memory(_size_of(self._pb))
            self._pb.Clear()
        if self._links is not None:
            self._links.orders.clear()
        self._detach_children()

    def _replace(self, pb: Any) -> None:
        """Take over `pb`, which has the same sub-messages. Children stay attached."""
        attached = self._attached()
        if self._parent() is None:
            self._frozen = False
        else:
            self._pb.CopyFrom(pb)
            pb = self._pb
        self._move_to(pb, attached)

    # Generated accessors call the methods that follow.

    def _child(self, field: str) -> Any:
        access = self._fields[field]
        return self._adopt(access, access.present(self._writable()))

    def _child_at(self, field: str, index: int) -> Any:
        access = self._fields[field]
        return self._adopt(access, access.at(self._writable(), index))

    def _child_list(self, field: str) -> Any:
        access = self._fields[field]
        stored = access.stored(self._writable())
        return ReadOnlyList([self._adopt(access, item) for item in stored])

    def _add_child(self, field: str, index: int) -> Any:
        access, pb = self._fields[field], self._writable()
        if index is ABSENT:
            return self._adopt(access, access.stored(pb).add())
        return self._adopt(access, access.insert_empty(pb, index))

    def _child_for_key(self, field: str, key: Any) -> Any:
        access = self._fields[field]
        access.contains(self._pb, key)  # refuses a bad key in Java's way
        access.check_writable(self._pb, key)
        return self._adopt(access, access.locate(self._writable(), key))

    def _or_builder(self, field: str) -> Any:
        child = self._child_of(self._fields[field].stored(self._pb))
        return self._get(field) if child is None else child

    def _or_builder_at(self, field: str, index: int) -> Any:
        child = self._child_of(self._fields[field].at(self._pb, index))
        return self._at(field, index) if child is None else child

    def _or_builder_list(self, field: str) -> Any:
        indexes = range(self._count(field))
        return ReadOnlyList([self._or_builder_at(field, index) for index in indexes])

    def _linked(self) -> Links:
        if self._links is None:
            self._links = Links()
        return self._links

    def _parent(self) -> LinkedBuilder | None:
        links = self._links
        return None if links is None or links.parent is None else links.parent()

    def _child_of(self, stored: Any) -> LinkedBuilder | None:
        return None if self._links is None else self._links.children.get(id(stored))

    def _adopt(self, access: Any, stored: Any) -> Any:
        """The one child builder of a sub-message."""
        child = self._child_of(stored)
        if child is None:
            child = access.message_class.Builder._over(stored, False)
            self._attach(access, stored, child)
        return child

    def _attach(self, access: Any, stored: Any, child: Any) -> None:
        links = self._linked()
        links.children[id(stored)] = child
        links.fields[access.descriptor] = access
        child._linked().parent = weakref.ref(self)

    def _attached(self) -> list[tuple[Any, Any, LinkedBuilder]]:
        """Each child that is still attached, after its field and its place there."""
        if self._links is None:
            return []
        return [
            (access, place, child)
            for access in self._links.fields.values()
            for place, stored in access.messages(self._pb)
            if (child := self._child_of(stored)) is not None
        ]

    def _detach_children(self) -> None:
        if self._links is not None:
            for child in self._links.children.values():
                child._linked().parent = None
            self._links.children.clear()
            self._links.fields.clear()

    def _move_to(self, pb: Any, attached: list[tuple[Any, Any, LinkedBuilder]]) -> None:
        """Point this builder at `pb`, and those below it at their places in `pb`."""
        pending: list[tuple[LinkedBuilder, Any, Any]] = [(self, pb, attached)]
        while pending:
            builder, pb, attached = pending.pop()
            builder._pb = pb
            builder._detach_children()
            for access, place, child in attached:
                stored = access.locate(pb, place)
                builder._attach(access, stored, child)
                pending.append((child, stored, child._attached()))

    def _end_batch(self) -> None:
        """Count what was set as waste, since it may have replaced as much."""
        written, self._room = ROOM - self._room, ROOM
        links = self._linked()
        links.batches += 1
        if links.batches > _FREE_BATCHES:
            self._spend_memory(written)

    def _spend_memory(self, size: int) -> None:
        """Count bytes that this builder's tree may have wasted."""
        root: LinkedBuilder = self
        while (parent := root._parent()) is not None:
            root = parent
        links = root._linked()
        links.allowance -= size + _BYTES_PER_ROUND
        if links.allowance < 0:
            root._replace(wire.copy_of(root._pb))
            links.allowance = _SPARE_BYTES + 2 * _size_of(root._pb)


def _size_of(pb: Any) -> int:
    return len(pb.SerializePartialToString())
