"""A map field as a Python dict. `maps.py` adds the methods of Rust's `HashMap`."""

from __future__ import annotations

from collections.abc import (
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    ValuesView,
)
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

from ..._shared.upb import bad_keys, memory
from ..lang import debug
from ..lang.traits import Derived
from .codecs import owned
from .key_order import KeyOrder
from .singular import REFUSALS
from .views import View, let_go, struct_view

if TYPE_CHECKING:
    from typing_extensions import Self

    from .map_field import MapField

K = TypeVar("K")
V = TypeVar("V")
Default = TypeVar("Default")

Entries: TypeAlias = Mapping[K, V] | Iterable[tuple[K, V]]


class LiveDict(View, Derived, MutableMapping[K, V]):
    """Changing it changes the message, and what is put in is copied.

    It iterates in the order of its keys.
    """

    __slots__ = ("_entries", "_field", "_kept", "_order", "_owner")

    def __init__(self, owner: Any, field: MapField) -> None:
        self._owner = owner
        self._entries = getattr(owner, field.name)
        self._field = field
        self._kept: dict[int, tuple[K, Any]] = {}
        """The key and the view of each struct that was read, by its upb message."""
        self._order: KeyOrder | None = None

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[K]:
        if not self._entries:
            return iter(())
        if self._order is None or not self._order.is_of(self._entries):
            self._order = KeyOrder(self._entries)
        return iter(self._order)

    def _size(self) -> int:
        return memory.weigh_all(self._field.descriptor, self._entries)

    def _copy(self) -> Any:
        copy = LiveDict[K, V](self._field.scratch(), self._field)
        for key in self:
            copy._store(key, self._raw(key))
        return copy._owner

    def _plan_move(self, owner: Any, plan: memory.Plan) -> None:
        moved = LiveDict[K, V](owner, self._field)
        for key, view in self._kept.values():
            # A merge may have replaced an entry.
            if self._raw(key) is view._pb:
                raw = moved._raw(key)
                moved._kept[id(raw)] = key, view
                plan.nodes.append((view, raw))
            else:
                let_go(view)
        for name in ("_owner", "_entries", "_kept"):
            plan.assignments.append((self, name, getattr(moved, name)))

    def items(self) -> ItemsView[K, V]:
        """The pairs of key and value."""
        items: _Items[K, V] = object.__new__(_Items)  # Its constructor is slow.
        items._mapping = self
        return items

    def values(self) -> ValuesView[V]:
        """The values."""
        return _Values(self)

    def _pairs(self) -> Iterator[tuple[K, V]]:
        get = self.get
        for key in self:
            if (value := get(key)) is None:
                raise KeyError(f"the key {key!r} was removed during the loop")
            yield key, value

    def __contains__(self, key: object) -> bool:
        return self._raw(key) is not None

    def __getitem__(self, key: K) -> V:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    @overload
    def get(self, key: K, /) -> V | None: ...

    @overload
    def get(self, key: K, /, default: V | Default) -> V | Default: ...

    def get(self, key: K, /, default: Any = None) -> Any:
        """The value at `key`, or `default`."""
        try:
            raw = self._entries.get(key)  # `_raw`, without the call.
        except (TypeError, ValueError):
            return default
        field = self._field
        if raw is None and (
            not field.may_hold_bad_keys or (raw := self._raw(key)) is None
        ):
            return default
        if field.struct is None:
            return raw if field.codec.loads_as_is else field.codec.load(raw)
        if (found := self._kept.get(id(raw))) is None:
            view = struct_view(field.struct, raw, self)
            found = self._kept.setdefault(id(raw), (key, view))
        return found[1]

    def _raw(self, key: object) -> Any:
        try:
            # Unlike indexing, `get` does not insert a key that is missing.
            if (raw := self._entries.get(key)) is not None:
                return raw
        except (TypeError, ValueError):
            return None
        if self._field.may_hold_bad_keys and bad_keys.reads_as(self._entries, key):
            descriptor = self._field.descriptor
            raw = bad_keys.value_at(self._owner, descriptor, self._entries, key)
            if raw is None:
                self._refuse_bad_key(key)
            return raw
        return None

    def _refuse_bad_key(self, key: object) -> None:
        """Raise if `key` is how a key that is not UTF-8 reads."""
        if bad_keys.reads_as(self._entries, key):
            raise ValueError(
                f"the key {key!r} of {self._field.descriptor.full_name} is not UTF-8; "
                "first assign the field its own clone()"
            )

    def __setitem__(self, key: K, value: V) -> None:
        field = self._field
        if field.may_hold_bad_keys:
            self._refuse_bad_key(key)
        try:
            released = self._store(key, field.codec.store(value))
        except REFUSALS as error:
            raise field.refusal(error) from None
        if released:
            memory.release(self, released)

    def __delitem__(self, key: K) -> None:
        if (old := self._raw(key)) is None:
            raise KeyError(key)
        if self._field.may_hold_bad_keys:
            self._refuse_bad_key(key)
        released = self._forget(key, old)
        del self._entries[key]
        if self._order is not None:
            self._order.remove(key)
        memory.release(self, released)

    def _store(self, key: K, raw: Any) -> int:
        """Put a value, and return the weight of the entry that it replaces."""
        entries = self._entries
        old = entries.get(key)
        if not self._field.codec.is_message:
            entries[key] = raw
        else:
            # A new entry, so that a view of the old one keeps its value.
            if old is not None:
                del entries[key]
            entries[key].CopyFrom(raw)
        if old is not None:
            return self._forget(key, old)
        if self._order is not None:
            self._order.add(key)
        return 0

    def _forget(self, key: K, old: Any) -> int:
        if self._kept and id(old) in self._kept:
            let_go(self._kept.pop(id(old))[1])
        return memory.weigh(key) + memory.weigh(old)

    def clear(self) -> None:
        """Remove all entries."""
        released = self._size()
        self._entries.clear()
        for _, view in self._kept.values():
            let_go(view)
        self._kept, self._order = {}, None
        if released:
            memory.release(self, released)

    def setdefault(self, key: K, default: Any = None) -> V:
        """The value at `key`, after storing a copy of `default` if there was none."""
        if key not in self:
            self[key] = default
        return self[key]

    def update(self, entries: Any = (), /, **named: V) -> None:
        """Store a copy of each value, or of none if one entry is wrong."""
        staged = self._field.checked(entries, named)
        if self._field.may_hold_bad_keys:
            for key in staged:
                self._refuse_bad_key(key)
        if released := sum(self._store(key, staged[key]) for key in staged):
            memory.release(self, released)

    def __or__(self, other: Mapping[K, V]) -> dict[K, V]:
        if not isinstance(other, Mapping):
            return NotImplemented
        return {**self, **other}

    def __ror__(self, other: Mapping[K, V]) -> dict[K, V]:
        if not isinstance(other, Mapping):
            return NotImplemented
        return {**other, **self}

    def __ior__(self, entries: Entries[K, V]) -> Self:
        self.update(entries)
        return self

    def clone(self) -> dict[K, V]:
        """A plain dict that shares nothing with the message."""
        return {key: owned(value) for key, value in self.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        codec, theirs = self._field.codec, dict(other.items())
        if not (codec.compares_as_is or isinstance(other, LiveDict)):
            theirs = {key: codec.comparable(value) for key, value in theirs.items()}
        return dict(self._pairs()) == theirs

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.clone(),)

    def _debug(self, pretty: bool) -> str:
        show_key, show = self._field.keys.debug, self._field.codec.debug
        items = [
            f"{show_key(key, pretty)}: {show(self._raw(key), pretty)}" for key in self
        ]
        return debug.enclose("{", items, "}", pretty)


class _Items(ItemsView[K, V]):
    __slots__ = ()
    _mapping: LiveDict[K, V]

    def __iter__(self) -> Iterator[tuple[K, V]]:
        return self._mapping._pairs() if self._mapping._entries else iter(())

    def __contains__(self, pair: Any) -> bool:
        key, value = pair
        return super().__contains__((key, self._mapping._field.codec.comparable(value)))


class _Values(ValuesView[V]):
    __slots__ = ()
    _mapping: LiveDict[Any, V]

    def __iter__(self) -> Iterator[V]:
        return (value for _, value in self._mapping._pairs())

    def __contains__(self, value: object) -> bool:
        return self._mapping._field.codec.comparable(value) in iter(self)
