"""Reading and assigning a repeated field as a whole."""

from __future__ import annotations

import weakref
from typing import Any

from ..._shared.upb import memory
from ..lang.arguments import kind_of
from .codecs import Codec, EnumCodec, StructCodec
from .lists import EnumVec, PlainVec, Vec
from .singular import REFUSALS, KeptField
from .struct_lists import StructVec
from .views import NOTHING

_new, _weak = object.__new__, weakref.ref


class ListField(KeptField):
    """A repeated field."""

    def __init__(self, descriptor: Any, codec: Codec) -> None:
        super().__init__(descriptor, codec)
        self._view: Any = PlainVec if codec.stores_as_is else Vec
        if isinstance(codec, EnumCodec):
            self._view = EnumVec
        if isinstance(codec, StructCodec):
            self._view = StructVec
            self.struct: Any = codec.cls

    def keep(self, owner: Any) -> Any:
        # What `view` and `views.keep` do, since each list of a walk comes here.
        view = _new(self._view)
        view._items = getattr(owner._pb, self.name)
        view._field = self
        view._parent = _weak(owner)
        view._kept = None
        if (kept := owner._kept) is NOTHING:
            owner._kept = {self.name: view}
            return view
        return kept.setdefault(self.name, view)

    def view(self, owner: Any) -> Any:
        view = self._view(self.stored(owner._pb), self)
        view._parent = _weak(owner)
        return view

    def set(self, owner: Any, value: Any) -> None:
        # `m.xs += ...` ends by assigning the field's own view, which must stay live.
        if type(value) is self._view and value is owner._kept.get(self.key):
            return
        is_staged = not self.codec.checks_fully
        checked = self._staged(value) if is_staged else self.checked(value)
        pb = owner._pb
        released = memory.weigh_all(self.descriptor, self.stored(pb))
        self._forget(owner)
        self.clear(pb)
        if is_staged:
            pb.MergeFrom(checked)
        else:
            self.add_all(self.stored(pb), checked)
        if released:
            memory.release(owner, released)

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
            return self.stored(self._staged(values))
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
            self.stored(scratch).extend(values)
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
            raise self.refusal(TypeError(f"got {kind_of(values)}"))
        # An iterator runs the caller's code, whose errors are not the field's.
        return values if hasattr(values, "__len__") else list(values)

    def expected(self) -> str:
        return f"a list of {super().expected()}"

    def debug(self, pb: Any, pretty: bool) -> str:
        return Vec(self.stored(pb), self)._debug(pretty)


def _holds_times(array: Any) -> bool:
    """numpy lists times as bare integers, which would hide their type and unit."""
    return getattr(getattr(array, "dtype", None), "kind", None) in ("m", "M")
