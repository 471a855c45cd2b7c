"""How a builder's reflection reads and writes a map, which it sees as a list."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..containers.read_only import ReadOnlyList, ReadOnlyMap
from .entry_order import EntryOrder
from .field_writer import FieldWriter

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..descriptors.field import FieldDescriptor


class EntryWriter(FieldWriter):
    """The entries are in key order until one is written; then each keeps its index."""

    __slots__ = ()

    def getAllFields(self) -> ReadOnlyMap[FieldDescriptor, Any]:
        """Returns the value of each field that is set, in order of number."""
        fields = super().getAllFields()
        if self._links is None or not self._links.orders:
            return fields
        return ReadOnlyMap({field: self.getField(field) for field in fields})

    def getField(self, field: FieldDescriptor, /) -> Any:
        """Returns a field's value: a descriptor for an enum, entries for a map."""
        key = self._key_of(field)
        if (order := self._order_of(key)) is None:
            return self._get(key)
        return ReadOnlyList([order.at(self._pb, index) for index in range(len(order))])

    def getRepeatedFieldCount(self, field: FieldDescriptor, /) -> int:
        """Returns the number of elements of a repeated field."""
        key = self._key_of(field, repeated=True)
        order = self._order_of(key)
        return self._count(key) if order is None else len(order)

    def getRepeatedField(self, field: FieldDescriptor, index: int, /) -> Any:
        """Returns one element of a repeated field."""
        key = self._key_of(field, repeated=True)
        order = self._order_of(key)
        return self._at(key, index) if order is None else order.at(self._pb, index)

    def _is_entry_list(self, field: str) -> bool:
        return self._fields[field].entry_class is not None

    def _set_entries(self, field: str, entries: Any) -> Self:
        entries = self._fields[field].prepare(entries)
        self._clear(field)
        for entry in entries:
            self._add_entry(field, entry)
        return self

    def _set_entry_at(self, field: str, index: int, entry: Any) -> Self:
        entry = self._fields[field].checked(entry)
        self._order_to_edit(field).set_at(self._writable(), index, entry)
        return self

    def _add_entry(self, field: str, entry: Any) -> Self:
        entry = self._fields[field].checked(entry)
        self._order_to_edit(field).add(self._writable(), entry)
        return self

    def _order_of(self, field: str) -> EntryOrder | None:
        """The order of a map that was edited as a list; None for any other field."""
        if self._links is None:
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
