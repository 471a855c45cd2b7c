"""Reads and writes one field of a upb message, for each shape of field.

A reader is told whether the message is `frozen`: if so, what it gives may share the
message's memory, and otherwise it is a copy. A writer takes values that `write` or
`prepare` has converted, and changes nothing if it raises.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import islice
from typing import Any

from ..._shared.loading import pool
from ..._shared.upb import bad_keys, memory, wire
from ..._shared.upb.bad_keys import REPLACEMENT
from ..._shared.upb.reflection import is_map, is_set
from ..containers.read_only import (
    NumberList,
    ProtocolStringList,
    ReadOnlyList,
    ReadOnlyMap,
)
from ..lang.arguments import checked_index, refused, wrong_type
from ..lang.exceptions import UnsupportedOperationException
from .conversions import STRING, NumberConversion, conversion_for

ClassOf = Callable[[Any], Any]
"""From a upb message type to its class, which is generated or dynamic."""

_NOT_LISTS = (str, bytes, bytearray)
_VALUES_LOOKED_AT = 16


class Field:
    """What singular, repeated and map fields share. It may be an extension."""

    entry_class: Any = None
    """The class of the entries, for a map that reflection sees as a list."""

    def __init__(
        self, descriptor: Any, values: Any, view: str, class_of: ClassOf
    ) -> None:
        """`values` is the field that gives the type: for a map, that of its entry."""
        self.descriptor = descriptor
        self.name: str = descriptor.name
        self.is_extension: bool = descriptor.is_extension
        self.slot: Any = descriptor.containing_oneof or descriptor
        """Stands for all the fields that a write to this one may change."""
        self.weigh = _weigher_for(descriptor)
        """From a upb message to what setting or clearing the field releases."""
        self.message_class: Any = values.message_type and class_of(values.message_type)
        self.conversion = conversion_for(values, view, self.message_class)
        self.read, self.write = self.conversion

    def stored(self, pb: Any) -> Any:
        """upb's own value or container, which is live."""
        if self.is_extension:
            return pb.Extensions[self.descriptor]
        return getattr(pb, self.name)

    def clear(self, pb: Any) -> None:
        """Empty the field. Child builders keep what they had."""
        if self.is_extension:
            pb.ClearExtension(self.descriptor)
        else:
            pb.ClearField(self.name)

    def snapshot(self, stored: Any, frozen: bool) -> Any:
        """One stored value, as something that never changes."""
        if self.message_class is not None and not frozen:
            stored = wire.copy_of(stored)
        return self.read(stored)

    def refused(self, error: Exception, *values: object) -> Exception:
        """Java's exception for upb's."""
        return refused(error, self.descriptor.full_name, *values)


class SingularField(Field):
    """A field with one value."""

    def get(self, pb: Any, frozen: bool) -> Any:
        if self.message_class is not None and not is_set(pb, self.descriptor):
            return self.message_class.getDefaultInstance()
        return self.snapshot(self.stored(pb), frozen)

    def prepare(self, value: Any) -> Any:
        return self.write(value)

    def set(self, pb: Any, value: Any) -> None:
        if self.message_class is not None:
            self.clear(pb)
            self.present(pb).CopyFrom(value)
            return
        try:
            if self.is_extension:
                pb.Extensions[self.descriptor] = value
            else:
                setattr(pb, self.name, value)
        except (TypeError, ValueError) as error:
            raise self.refused(error, value) from None

    def present(self, pb: Any) -> Any:
        """The live sub-message, which is set from now on."""
        stored = self.stored(pb)
        stored.SetInParent()
        return stored

    def messages(self, pb: Any) -> Iterable[tuple[Any, Any]]:
        """Each live sub-message, after the place at which `locate` finds it."""
        return [(None, self.stored(pb))] if is_set(pb, self.descriptor) else []

    def locate(self, pb: Any, place: Any) -> Any:
        return self.present(pb)


class ListField(Field):
    """A repeated field."""

    def get(self, pb: Any, frozen: bool) -> ReadOnlyList[Any]:
        stored = self.stored(pb)
        if type(self.conversion) is NumberConversion:
            return NumberList(stored if frozen else stored[:], self.descriptor)
        if self.conversion is STRING:
            return ProtocolStringList(stored[:])
        if frozen:
            return ReadOnlyList(list(map(self.read, stored)))
        return ReadOnlyList([self.snapshot(item, frozen) for item in stored])

    def at(self, pb: Any, index: int) -> Any:
        """upb's own element."""
        stored = self.stored(pb)
        return stored[checked_index(index, len(stored))]

    def prepare(self, values: Any) -> Any:
        if type(values) is not list and (
            not isinstance(values, Iterable)
            or isinstance(values, _NOT_LISTS)
            # A loop over a DataFrame would give the names of its columns.
            or getattr(values, "ndim", 1) > 1
        ):
            raise wrong_type(values, "an iterable of values")
        if type(self.conversion) is not NumberConversion:
            return list(map(self.write, values))
        numbers = values if type(values) is list else self._numbers(values)
        # upb mixes up bools and numbers. A look at every value would double the time.
        checked = None
        for value in islice(numbers, _VALUES_LOOKED_AT):
            if value.__class__ is not checked:
                checked = value.__class__
                self.write(value)
        return numbers

    def _numbers(self, values: Any) -> Any:
        """The values in a form that upb takes quickly, and that can be read twice."""
        if isinstance(values, ReadOnlyList):
            return values._items[:]
        # numpy's bools convert to floats, and Python's are refused.
        is_mask = getattr(values, "dtype", None) == "bool"
        if is_mask and self.descriptor.type != self.descriptor.TYPE_BOOL:
            return list(values)
        if to_list := getattr(values, "tolist", None):
            # upb is ten times slower on numpy's scalars than on Python's numbers.
            return to_list()
        # An iterator is used up first, because it may call the builder or raise.
        return values if isinstance(values, Sized) else list(values)

    def set(self, pb: Any, values: Any) -> None:
        self.extend(type(pb)(), values)  # Tried first: clearing cannot be undone.
        self.clear(pb)
        self.extend(pb, values)

    def extend(self, pb: Any, values: Any) -> None:
        stored = self.stored(pb)
        if self.message_class is not None:
            # upb's own `extend` refuses messages that nest more than 100 deep.
            for value in values:
                stored.add().CopyFrom(value)
            return
        try:
            stored.extend(values)
        except (TypeError, ValueError) as error:
            raise self.refused(error, *values) from None
        finally:
            if self.is_extension and not stored:
                self.clear(pb)  # or upb would list it among the fields that are set

    def set_at(self, pb: Any, index: int, value: Any) -> None:
        """A sub-message is overwritten in place, so detach its builder first."""
        stored = self.stored(pb)
        index = checked_index(index, len(stored))
        if self.message_class is None:
            try:
                stored[index] = value
            except (TypeError, ValueError) as error:
                raise self.refused(error, value) from None
        else:
            stored[index].CopyFrom(value)

    def insert_empty(self, pb: Any, index: int) -> Any:
        """A new live sub-message at `index`."""
        stored = self.stored(pb)
        index = checked_index(index, len(stored), may_be_end=True)
        stored.insert(index, self.message_class._pb_class())
        return stored[index]

    def messages(self, pb: Any) -> Iterable[tuple[Any, Any]]:
        return enumerate(self.stored(pb))

    def locate(self, pb: Any, place: Any) -> Any:
        return self.stored(pb)[place]


class MapField(Field):
    """A map field.

    A proto2 key that is not UTF-8 reads with U+FFFD, and is found under that spelling.
    upb can neither write through it nor remove it.
    """

    def __init__(self, descriptor: Any, view: str, class_of: ClassOf) -> None:
        entry = descriptor.message_type.fields_by_name
        super().__init__(descriptor, entry["value"], view, class_of)
        self.read_key, self.write_key = conversion_for(entry["key"], "")
        self._has_text_keys = entry["key"].type == descriptor.TYPE_STRING

    def get(self, pb: Any, frozen: bool) -> ReadOnlyMap[Any, Any]:
        stored = self.stored(pb)
        keys = sorted(stored, key=self.read_key)
        if bad_keys.any_in(keys):
            return self._get_despite_bad_keys(pb)
        return ReadOnlyMap({key: self.snapshot(stored[key], frozen) for key in keys})

    def contains(self, pb: Any, key: Any) -> bool:
        key = self.write_key(key)
        try:
            if key in getattr(pb, self.name):
                return True
        except (TypeError, ValueError) as error:
            raise self.refused(error, key) from None
        if self._has_text_keys and REPLACEMENT in key:
            return self._bad_entry(pb, key) is not None
        return False

    def look_up(self, pb: Any, key: Any, default: Any, frozen: bool) -> Any:
        # Ask first: upb inserts a missing key that is read.
        if not self.contains(pb, key):
            return default
        key, stored = self.write_key(key), getattr(pb, self.name)
        if self._has_text_keys and REPLACEMENT in key and key not in stored:
            return self.read(self._bad_entry(pb, key).value)
        return self.snapshot(stored[key], frozen)

    def value_at(self, pb: Any, key: Any) -> Any:
        """upb's own value. None if there is none, or if the key is refused."""
        try:
            return getattr(pb, self.name).get(self.write_key(key))
        except (TypeError, ValueError):
            return None

    def has_bad_keys(self, pb: Any) -> bool:
        return self._has_text_keys and bad_keys.any_in(self.stored(pb))

    def sorted_keys(self, pb: Any) -> list[Any]:
        """upb's own keys, of which one that is not UTF-8 is `bytes`."""
        stored = self.stored(pb)
        if bad_keys.any_in(stored):
            return sorted(stored, key=lambda key: (self.read_key(key), repr(key)))
        return sorted(stored)

    def check_writable(self, pb: Any, key: Any) -> None:
        """Refuses a key that is how one that is not UTF-8 reads."""
        if not self._has_text_keys or REPLACEMENT not in key:
            return
        if self._bad_entry(pb, self.write_key(key)) is not None:
            raise UnsupportedOperationException(
                f"{self.descriptor.full_name} has a key that is not UTF-8 and reads as"
                f" {key!r}, which cannot be changed or removed. First replace such keys"
                " with what they read as: entries = builder.getXMap();"
                " builder.clearX().putAllX(entries)"
            )

    def prepare(self, entries: Any) -> Any:
        if not isinstance(entries, Mapping):
            raise wrong_type(entries, "a mapping")
        return [(key, self.write(value)) for key, value in entries.items()]

    def put(self, pb: Any, key: Any, value: Any) -> None:
        if self.message_class is not None:
            self.remove(pb, key)
            self.locate(pb, key).CopyFrom(value)
            return
        key = self.write_key(key)
        if self._has_text_keys and REPLACEMENT in key:
            self.check_writable(pb, key)
        try:
            getattr(pb, self.name)[key] = value
        except (TypeError, ValueError) as error:
            raise self.refused(error, key, value) from None

    def put_all(self, pb: Any, entries: Any) -> None:
        rehearsal = type(pb)()  # so that a bad entry changes nothing
        for key, value in entries:
            self.put(rehearsal, key, value)
            if self._has_text_keys and REPLACEMENT in key:
                self.check_writable(pb, key)
        for key, value in entries:
            self.put(pb, key, value)

    def remove(self, pb: Any, key: Any) -> None:
        if self.contains(pb, key):
            if self._has_text_keys and REPLACEMENT in key:
                self.check_writable(pb, key)
            del self.stored(pb)[self.write_key(key)]

    def messages(self, pb: Any) -> Iterable[tuple[Any, Any]]:
        stored = self.stored(pb)
        return [(key, stored[key]) for key in bad_keys.others_in(stored)]

    def locate(self, pb: Any, place: Any) -> Any:
        key = self.write_key(place)
        try:
            return self.stored(pb)[key]
        except (TypeError, ValueError) as error:
            raise self.refused(error, key) from None

    def _bad_entry(self, pb: Any, key: Any) -> Any:
        """The upb entry whose key is not UTF-8 and reads as `key`, or None."""
        entries = bad_keys.bad_entries(pb, self.descriptor)
        return {self.read_key(entry.key): entry for entry in entries}.get(key)

    def _get_despite_bad_keys(self, pb: Any) -> ReadOnlyMap[Any, Any]:
        items = bad_keys.all_items(pb, self.descriptor, self.stored(pb))
        # Of keys that read the same, the one that is UTF-8 wins, as in `look_up`.
        items.sort(key=lambda kv: (self.read_key(kv[0]), not bad_keys.is_bad(kv[0])))
        return ReadOnlyMap({self.read_key(k): self.read(v) for k, v in items})


class FieldTable(dict[str, Any]):
    """The fields of one message type, each made on first use.

    A key is a field's name, or an extension's full name in brackets. It may end in a
    view: `#Value` for the numbers of an enum, `#Bytes` for the bytes of a string, and
    `#Reflected` for values as reflection has them.
    """

    __slots__ = ("_class_of", "_descriptor")

    def __init__(self, descriptor: Any, class_of: ClassOf = pool.wrapper_class) -> None:
        self._descriptor = descriptor
        self._class_of = class_of

    def __missing__(self, key: str) -> Field:
        name, _, view = key.partition("#")
        if name.startswith("["):
            descriptor = self._descriptor.file.pool.FindExtensionByName(name[1:-1])
        else:
            descriptor = self._descriptor.fields_by_name[name]
        field = self[key] = _make_field(descriptor, view, self._class_of)
        return field


def _weigher_for(descriptor: Any) -> Callable[[Any], int] | None:
    weigh = memory.weigher_for(descriptor)
    if weigh is None or not descriptor.has_default_value or descriptor.containing_oneof:
        return weigh
    # A default takes no memory.
    return lambda pb: weigh(pb) if is_set(pb, descriptor) else 0


def _make_field(descriptor: Any, view: str, class_of: ClassOf) -> Field:
    if not descriptor.is_repeated:
        return SingularField(descriptor, descriptor, view, class_of)
    if not is_map(descriptor):
        return ListField(descriptor, descriptor, view, class_of)
    if view != "Reflected":
        return MapField(descriptor, view, class_of)
    from .map_entries import EntryListField

    return EntryListField(descriptor, class_of)
