"""The list that a builder's map is while reflection edits it.

As in Java, an entry keeps its index, and a key may be there twice: the map then has the
last of its values. So a loop can rename `a, b` to `b, c` and lose nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..lang.arguments import checked_index

if TYPE_CHECKING:
    from .map_entries import EntryListField


class EntryOrder:
    """The order of one map's entries. The values stay in the upb message, `pb`."""

    __slots__ = ("_field", "_hidden", "_index_of", "_keys", "is_stale")

    def __init__(self, field: EntryListField) -> None:
        self._field = field
        self._keys: list[Any] = []
        self._index_of: dict[Any, int] = {}
        """Where each key comes last."""
        self._hidden: dict[int, Any] = {}
        """The entries whose key comes again later, by index."""
        self.is_stale = True
        """The map was written to by key."""

    def follow(self, pb: Any) -> None:
        """Catches up with writes by key: each key is there once, and new ones last."""
        stored = self._field.stored(pb)
        # A merge does not set `is_stale`. It can only add keys, so the length tells.
        if self.is_stale or len(stored) != len(self._index_of):
            present = dict.fromkeys(self._field.sorted_keys(pb))
            kept = dict.fromkeys(key for key in self._keys if key in present)
            self._keys = list(kept | present)
            self._index_of = {key: index for index, key in enumerate(self._keys)}
            self._hidden = {}
            self.is_stale = False

    def __len__(self) -> int:
        return len(self._keys)

    def at(self, pb: Any, index: int) -> Any:
        """The entry at `index`."""
        index = checked_index(index, len(self))
        if index in self._hidden:
            return self._hidden[index]
        return self._field.entry_for(pb, self._keys[index])

    def key_at(self, index: int) -> Any:
        """The key of the entry at `index`, as upb has it."""
        return self._keys[checked_index(index, len(self))]

    def add(self, pb: Any, entry: Any) -> None:
        """Appends an entry."""
        self._field.check_writable(pb, entry.getKey())
        self._keys.append(entry.getKey())
        self._place(pb, len(self) - 1, entry)

    def set_at(self, pb: Any, index: int, entry: Any) -> None:
        """Replaces the entry at `index`."""
        index = checked_index(index, len(self))
        self._field.check_writable(pb, self._field.read_key(self._keys[index]))
        self._field.check_writable(pb, entry.getKey())
        self._vacate(pb, index)
        self._keys[index] = entry.getKey()
        self._place(pb, index, entry)

    def _vacate(self, pb: Any, index: int) -> None:
        if self._hidden.pop(index, None) is not None:
            return
        key = self._keys[index]
        del self._index_of[key]
        if earlier := [each for each in self._hidden if self._keys[each] == key]:
            self._place(pb, max(earlier), self._hidden.pop(max(earlier)))
        else:
            self._field.remove(pb, key)

    def _place(self, pb: Any, index: int, entry: Any) -> None:
        key = self._keys[index]
        other = self._index_of.get(key)
        if other is not None:
            if other > index:
                self._hidden[index] = entry
                return
            self._hidden[other] = self._field.entry_for(pb, key)
        self._field.extend(pb, [entry])
        self._index_of[key] = index
