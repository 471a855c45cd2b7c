"""Map fields, as live views that are both a Python dict and a Rust `HashMap`."""

from __future__ import annotations

from collections.abc import (
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    MutableMapping,
    ValuesView,
)
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ..._shared.upb import bad_keys
from ..lang import debug
from ..lang.traits import Derived
from .codecs import Codec, EnumCodec, owned
from .enums import Enum
from .singular import REFUSALS, Field, type_name

if TYPE_CHECKING:
    from typing_extensions import Self

K = TypeVar("K")
V = TypeVar("V")
E = TypeVar("E", bound=Enum)

Entries: TypeAlias = Mapping[K, V] | Iterable[tuple[K, V]]


class HashMap(Derived, MutableMapping[K, V]):
    """A map field. Changing it changes the message, and what is put in is copied.

    It iterates in the order of its keys.
    """

    __slots__ = ("_entries", "_field", "_owner")

    def __init__(self, owner: Any, field: MapField) -> None:
        self._owner = owner
        self._entries = getattr(owner, field.name)
        self._field = field

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[K]:
        keys = list(self._entries)
        if bad_keys.any_in(keys):
            keys = list(set(map(bad_keys.readable, keys)))
        return iter(sorted(keys))

    def items(self) -> ItemsView[K, V]:
        """The pairs of key and value."""
        return _Items(self)

    def values(self) -> ValuesView[V]:
        """The values."""
        return _Values(self)

    def _pairs(self) -> Iterator[tuple[K, V]]:
        if not self._entries:
            return
        entries, load = self._entries, self._field.codec.load
        for key in self:
            # Unlike indexing, `get` does not insert a key that is missing.
            raw = entries.get(key)
            yield key, self[key] if raw is None else load(raw)

    def __contains__(self, key: object) -> bool:
        return self._raw(key) is not None

    def __getitem__(self, key: K) -> V:
        if (raw := self._raw(key)) is None:
            raise KeyError(key)
        value: V = self._field.codec.load(raw)
        return value

    def _raw(self, key: object) -> Any:
        try:
            # Asked for a missing key, upb would insert it.
            if key in self._entries:
                return self._entries[key]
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
            if field.codec.stores_as_is:
                self._entries[key] = value
            else:
                self._store(key, field.codec.store(value))
        except REFUSALS as error:
            raise field.refusal(error) from None

    def __delitem__(self, key: K) -> None:
        if key not in self:
            raise KeyError(key)
        if self._field.may_hold_bad_keys:
            self._refuse_bad_key(key)
        del self._entries[key]

    def _store(self, key: K, raw: Any) -> None:
        if not self._field.codec.is_message:
            self._entries[key] = raw
            return
        # A new entry, so that a view of the old one keeps its value.
        if key in self._entries:
            del self._entries[key]
        self._entries[key].CopyFrom(raw)

    def clear(self) -> None:
        """Remove all entries."""
        self._entries.clear()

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
        for key in staged:
            self._store(key, staged[key])

    def extend(self, entries: Entries[K, V]) -> None:
        """Store a copy of each value, or of none if one entry is wrong."""
        self.update(entries)

    def __ior__(self, entries: Entries[K, V]) -> Self:
        self.update(entries)
        return self

    def insert(self, key: K, value: V) -> V | None:
        """Store a copy of `value`, and return the value that it replaces."""
        old = self.get(key)
        self[key] = value
        return old

    def remove(self, key: K) -> V | None:
        """Remove `key` and return its value, or `None` if it was not there."""
        return self.pop(key, None)

    def contains_key(self, key: K) -> bool:
        """Whether `key` is there."""
        return key in self

    def len(self) -> int:
        """The number of entries."""
        return len(self._entries)

    def is_empty(self) -> bool:
        """Whether there are no entries."""
        return not len(self._entries)

    def iter(self) -> Iterator[tuple[K, V]]:
        """An iterator over the pairs of key and value."""
        return iter(self.items())

    def clone(self) -> dict[K, V]:
        """A plain dict that shares nothing with the message."""
        return {key: owned(value) for key, value in self.items()}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        codec, theirs = self._field.codec, dict(other.items())
        if not (codec.compares_as_is or isinstance(other, HashMap)):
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
    _mapping: HashMap[K, V]

    def __iter__(self) -> Iterator[tuple[K, V]]:
        return self._mapping._pairs()

    def __contains__(self, pair: Any) -> bool:
        key, value = pair
        return super().__contains__((key, self._mapping._field.codec.comparable(value)))


class _Values(ValuesView[V]):
    __slots__ = ()
    _mapping: HashMap[Any, V]

    def __iter__(self) -> Iterator[V]:
        return (value for _, value in self._mapping._pairs())

    def __contains__(self, value: object) -> bool:
        return self._mapping._field.codec.comparable(value) in iter(self)


class EnumMap(HashMap[K, E]):
    """A map field with enum values, which also takes numbers and names."""

    __slots__ = ()

    def insert(self, key: K, value: E | int | str) -> E | None:
        """Store a variant, and return the one that it replaces."""
        variant: Any = value
        return super().insert(key, variant)


class MapField(Field):
    """A map field. Its codec is that of the values."""

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        super().__init__(descriptor, codec)
        self._view = EnumMap if isinstance(codec, EnumCodec) else HashMap
        self.keys = Codec(descriptor.message_type.fields_by_name["key"])
        self.may_hold_bad_keys = bad_keys.are_possible(descriptor)

    def get(self, pb: Any) -> Any:
        return self._view(pb, self)

    def set(self, pb: Any, value: Any) -> None:
        # `m.xs |= ...` ends by assigning the field's own view, which must stay live.
        if isinstance(value, HashMap) and value._entries is getattr(pb, self.name):
            return
        staged = self.checked(value, {})
        pb.ClearField(self.name)
        view = self.get(pb)
        for key in staged:
            view._store(key, staged[key])

    def checked(self, entries: Any, named: dict[str, Any]) -> Any:
        """A snapshot of the entries, in a form that upb is sure to take."""
        if type(entries) is not dict:
            if isinstance(entries, str) or not hasattr(entries, "__iter__"):
                raise self.refusal(TypeError(f"got {type(entries).__name__}"))
            if not hasattr(entries, "keys"):
                # An iterator runs the caller's code, whose errors are not the field's.
                entries = list(entries)
        staged = getattr(self.scratch(), self.name)
        try:
            entries = dict(entries, **named)
            if self.codec.is_message:
                for key in entries:
                    staged.get_or_create(key)
                return {key: self.codec.store(value) for key, value in entries.items()}
            for key, value in entries.items():
                staged[key] = self.codec.store(value)
        except REFUSALS as error:
            raise self.refusal(error) from None
        return staged

    def expected(self) -> str:
        return f"a map from {type_name(self.keys.shown_field)} to {super().expected()}"

    def get_variant(self, pb: Any, key: Any) -> Any:
        """prost's `get_x`: `None` for a missing key, and for an unknown number."""
        return _known(self.get(pb).get(key))

    def insert_variant(self, pb: Any, key: Any, value: Any) -> Any:
        """prost's `insert_x`: the variant replaced, unless its number was unknown."""
        return _known(self.get(pb).insert(key, value))

    def debug(self, pb: Any, pretty: bool) -> str:
        return self._view(pb, self)._debug(pretty)


def _known(variant: Enum | None) -> Enum | None:
    return None if variant is None else variant.from_i32(variant)
