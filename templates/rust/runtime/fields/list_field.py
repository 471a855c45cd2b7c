"""Reading and assigning a repeated field as a whole."""

from __future__ import annotations

from typing import Any

from .codecs import Codec, EnumCodec, StructCodec
from .lists import EnumVec, StructVec, Vec
from .singular import REFUSALS, Field

_new = object.__new__


class ListField(Field):
    """A repeated field."""

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        super().__init__(descriptor, codec)
        self._view: Any = EnumVec if isinstance(codec, EnumCodec) else Vec
        if isinstance(codec, StructCodec):
            self._view = StructVec
            self.struct: Any = codec.cls

    def get(self, pb: Any) -> Any:
        view = _new(self._view)  # Twice as fast as its `__init__`.
        view._items = getattr(pb, self.name)
        view._field = self
        return view

    def set(self, pb: Any, value: Any) -> None:
        # `m.xs += ...` ends by assigning the field's own view, which must stay live.
        if type(value) is self._view and value._items is getattr(pb, self.name):
            return
        if self.codec.checks_fully:
            raws = self.checked(value)
            pb.ClearField(self.name)
            self.add_all(getattr(pb, self.name), raws)
        else:
            staged = self._staged(value)
            pb.ClearField(self.name)
            pb.MergeFrom(staged)

    def add_all(self, items: Any, raws: Any) -> None:
        """Add what `checked` gave at the end of upb's list."""
        if self.codec.is_message:
            for raw in raws:
                items.add().CopyFrom(raw)
        elif raws:
            items.extend(raws)

    def checked(self, values: Any) -> Any:
        """A snapshot of the values, in a form that upb is sure to take."""
        if not self.codec.checks_fully:
            return getattr(self._staged(values), self.name)
        values = self._listed(values)
        try:
            return [self.codec.store(value) for value in values]
        except REFUSALS as error:
            raise self.refusal(error) from None

    def _staged(self, values: Any) -> Any:
        values = self._listed(values)
        scratch = self.scratch()
        try:
            if not self.codec.stores_as_is:
                values = [self.codec.store(value) for value in values]
            getattr(scratch, self.name).extend(values)
        except REFUSALS as error:
            raise self.refusal(error) from None
        return scratch

    def _listed(self, values: Any) -> Any:
        if type(values) is list:
            return values
        if getattr(values, "ndim", 1) > 1:
            # A loop over a DataFrame would give the names of its columns.
            raise self.refusal(TypeError(f"got {values.ndim} dimensions"))
        if hasattr(values, "tolist") and not _holds_times(values):
            # upb would read a numpy array by its elements, at a tenth of the speed.
            values = values.tolist()
        if isinstance(values, str) or not hasattr(values, "__iter__"):
            raise self.refusal(TypeError(f"got {type(values).__name__}"))
        # An iterator runs the caller's code, whose errors are not the field's.
        return values if hasattr(values, "__len__") else list(values)

    def expected(self) -> str:
        return f"a list of {super().expected()}"

    def debug(self, pb: Any, pretty: bool) -> str:
        return Vec(getattr(pb, self.name), self)._debug(pretty)


def _holds_times(array: Any) -> bool:
    """numpy lists times as bare integers, which would hide their type and unit."""
    return getattr(getattr(array, "dtype", None), "kind", None) in ("m", "M")
