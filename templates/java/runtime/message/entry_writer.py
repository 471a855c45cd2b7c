"""How a builder's reflection reads and writes a map, which it sees as a list."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..containers.read_only import ReadOnlyList
from ..lang.arguments import checked_index
from .entry_order import EntryOrder
from .field_writer import FieldWriter

if TYPE_CHECKING:
    from typing_extensions import Self


class EntryWriter(FieldWriter):
    """The entries are in key order until one is written; then each keeps its index."""

    __slots__ = ()

    def _count(self, field: str) -> int:
        if self._links and (order := self._order_of(field)) is not None:
            return len(order)
        return len(self._fields[field].stored(self._pb))

    def _whole(self, field: str) -> Any:
        if not self._links or (order := self._order_of(field)) is None:
            return super()._whole(field)
        return ReadOnlyList([order.at(self._pb, index) for index in range(len(order))])

    def _at(self, field: str, index: int) -> Any:
        access = self._fields[field]
        if access.entry_class is None:
            return super()._at(field, index)
        index, links = checked_index(index, self._count(field)), self._links_of(access)
        if links.entry is None or links.entry[0] != index:
            links.guard_children()
            if (order := self._order_of(field)) is None:
                entry = access.entry_for(self._pb, self._sorted_keys(access)[index])
            else:
                entry = order.at(self._pb, index)
            links.entry = index, entry
        return links.entry[1]

    def _is_entry_list(self, field: str) -> bool:
        return self._fields[field].entry_class is not None

    def _set_entries(self, field: str, entries: Any) -> Self:
        entries = self._fields[field].prepare(entries)
        self._clear(field)
        for entry in entries:
            self._add_entry(field, entry)
        return self

    def _set_entry_at(self, field: str, index: int, entry: Any) -> Self:
        access = self._fields[field]
        entry, order = access.checked(entry), self._order_to_edit(field)
        keys = order.key_at(index), entry.getKey()
        self._write_keys(access, keys, lambda pb: order.set_at(pb, index, entry))
        return self

    def _add_entry(self, field: str, entry: Any) -> Self:
        access = self._fields[field]
        entry, order = access.checked(entry), self._order_to_edit(field)
        self._write_keys(access, [entry.getKey()], lambda pb: order.add(pb, entry))
        return self

    def _order_of(self, field: str) -> EntryOrder | None:
        """The order of a map that was edited as a list; None for any other field."""
        if self._links is None or not self._is_entry_list(field):
            return None
        order = self._links.orders.get(self._fields[field].descriptor)
        if order is not None:
            order.follow(self._pb)
        return order

    def _order_to_edit(self, field: str) -> EntryOrder:
        access = self._fields[field]
        order = self._linked().orders.setdefault(access.descriptor, EntryOrder(access))
        order.follow(self._pb)
        return order
