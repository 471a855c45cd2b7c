"""Reading and assigning a map field as a whole."""

from __future__ import annotations

import weakref
from typing import Any

from ..._shared.upb import bad_keys, memory
from ..lang.arguments import kind_of
from .codecs import Codec, EnumCodec, StructCodec
from .enums import Enum
from .maps import EnumMap, HashMap
from .singular import REFUSALS, KeptField, type_name


class MapField(KeptField):
    """A map field. Its codec is that of the values."""

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        super().__init__(descriptor, codec)
        self._view: type[HashMap[Any, Any]] = (
            EnumMap if isinstance(codec, EnumCodec) else HashMap
        )
        self.keys = Codec(descriptor.message_type.fields_by_name["key"])
        self.struct = codec.cls if isinstance(codec, StructCodec) else None
        self.may_hold_bad_keys = bad_keys.are_possible(descriptor)

    def view(self, owner: Any) -> Any:
        view = self._view(owner._pb, self)
        view._parent = weakref.ref(owner)
        return view

    def part_of(self, pb: Any) -> Any:
        return pb  # Only the message leads to a value whose key is not UTF-8.

    def set(self, owner: Any, value: Any) -> None:
        # `m.xs |= ...` ends by assigning the field's own view, which must stay live.
        if isinstance(value, HashMap) and value is owner._kept.get(self.key):
            return
        staged = self.checked(value, {})
        pb = owner._pb
        released = memory.weigh_all(self.descriptor, self.stored(pb))
        self._forget(owner)
        self.clear(pb)
        view = self._view(pb, self)
        for key in staged:
            view._store(key, staged[key])
        if released:
            memory.release(owner, released)

    def checked(self, entries: Any, named: dict[str, Any]) -> Any:
        """A snapshot of the entries, in a form that upb is sure to take."""
        if type(entries) is not dict:
            if isinstance(entries, str) or not hasattr(entries, "__iter__"):
                raise self.refusal(TypeError(f"got {kind_of(entries)}"))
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

    def get_variant(self, owner: Any, key: Any) -> Any:
        """prost's `get_x`: `None` for a missing key, and for an unknown number."""
        return _known(self.get(owner).get(key))

    def insert_variant(self, owner: Any, key: Any, value: Any) -> Any:
        """prost's `insert_x`: the variant replaced, unless its number was unknown."""
        return _known(self.get(owner).insert(key, value))

    def debug(self, pb: Any, pretty: bool) -> str:
        return self._view(pb, self)._debug(pretty)


def _known(variant: Enum | None) -> Enum | None:
    return None if variant is None else variant.from_i32(variant)
