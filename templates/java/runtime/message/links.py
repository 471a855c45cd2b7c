"""What a builder keeps beside its upb message: its children and its snapshots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from weakref import WeakValueDictionary

    from .entry_order import EntryOrder

# What a list that is taken from a builder holds.
VALUES, BUILDERS, VALUES_OR_BUILDERS = range(3)


class Links:
    """A builder's ties. One that is only filled in and built needs none."""

    __slots__ = ("access", "builds", "fields", "is_frozen", "key", "orders")

    def __init__(self, is_frozen: bool) -> None:
        self.is_frozen = is_frozen
        """Whether a built message can see the builder's upb message."""
        self.access: Any = None
        """The parent's field that holds the builder."""
        self.key: Any = None
        """The builder's key, if that field is a map."""
        self.fields: dict[Any, FieldLinks] = {}
        """By `Field.slot`."""
        self.orders: dict[Any, EntryOrder] = {}
        """The maps that reflection has edited as lists, by descriptor."""
        self.builds = 0


class FieldLinks:
    """The child builders of one field or oneof, and what has been read from it."""

    __slots__ = ("children", "copies", "dirty", "entry", "has_bad_keys", "keys", "lazy")

    def __init__(self) -> None:
        self.children: dict[int, Any] = {}
        """By the `id` of their upb message, of which upb has one object each."""
        self.dirty: set[Any] = set()
        """The children that are not guarded."""
        self.copies: dict[int, tuple[Any, Any]] = {}
        """Sub-messages, each before the message that it was read as, by `id`."""
        self.lazy: WeakValueDictionary[tuple[int, str, int], Any] | None = None
        """Lists and maps that still read the builder, by contents, key and length."""
        self.keys: list[Any] | None = None
        """A map's keys, in order."""
        self.has_bad_keys: bool | None = None
        """Whether a map has keys that are not UTF-8, if known. A merge may add some."""
        self.entry: tuple[int, Any] | None = None
        """The entry that reflection read last, after its index."""

    def guard_children(self) -> None:
        """Have each builder below report its next write."""
        pending = [self]
        for field in pending:
            for child in field.dirty:
                child._guarded = True
                pending += child._links.fields.values()
            field.dirty.clear()

    def fill(self, contents: int | None = None) -> None:
        """Have the lazy lists and maps take their copies: all, or those of one sort."""
        if self.lazy:
            for key, snapshot in list(self.lazy.items()):
                if contents is None or contents == key[0]:
                    self.lazy.pop(key, None)
                    snapshot.filled()

    def before_write(self) -> None:
        """Part with every snapshot."""
        self.fill()
        self.copies.clear()
        self.keys = self.entry = None

    def before_write_by(self, child: Any) -> None:
        """Part with the snapshots that cover `child`, which is dirty from now on."""
        self.fill(VALUES)
        self.copies.pop(id(child._pb), None)
        self.entry = None
        self.dirty.add(child)
