"""The fields of a struct, each with the object that reads, assigns and shows it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._shared import late_extensions
from . import debug
from .fields import Field, OptionalField, RequiredStruct
from .lists import ListField
from .maps import MapField
from .oneofs import OneofField
from .values import codec_of


class Layout(dict[str, Any]):
    """Fields and oneofs by their upb name.

    Each is made on first use, which keeps imports quick and lets types form cycles.
    """

    def __init__(self, /, **names: str) -> None:
        """Takes the upb name of each public field, in the order of the struct."""
        super().__init__()
        self._names = names

    def bind(self, cls: Any, descriptor: Any) -> None:
        """Say which struct these are the fields of."""
        self._cls = cls
        self._descriptor = descriptor

    def __missing__(self, name: str) -> Any:
        if name in self._descriptor.fields_by_name:
            field = self._descriptor.fields_by_name[name]
            self[name] = field_of(field, self._cls._checks_utf8)
        else:
            self[name] = OneofField(self._descriptor.oneofs_by_name[name])
        return self[name]

    def debug(self, pb: Any, pretty: bool) -> str:
        """The `Debug` text of the struct that `pb` holds."""
        items = [
            f"{debug.identifier(attribute)}: {self[name].debug(pb, pretty)}"
            for attribute, name in self._names.items()
        ]
        if self._descriptor.extension_ranges:
            pb = late_extensions.up_to_date(pb)
            items += _extensions(pb, pretty)
        items += debug.unknown_fields(pb, pretty)
        return debug.struct(debug.identifier(self._cls.__name__), items, pretty)


def _extensions(pb: Any, pretty: bool) -> Iterator[str]:
    """Those that are set, in order of number."""
    for field, raw in sorted(pb.ListFields(), key=lambda pair: pair[0].number):
        if field.is_extension and not (field.is_repeated and not raw):
            show = codec_of(field, checks_utf8=False).debug
            if field.is_repeated:
                text = debug.enclose("[", [show(r, pretty) for r in raw], "]", pretty)
            else:
                text = show(raw, pretty)
            yield f"[{field.full_name}]: {text}"


def field_of(descriptor: Any, checks_utf8: bool) -> Field:
    """The right kind of `Field` for a descriptor."""
    message = descriptor.message_type
    if message is not None and message.GetOptions().map_entry:
        values = message.fields_by_name["value"]
        return MapField(descriptor, codec_of(values, checks_utf8))
    codec = codec_of(descriptor, checks_utf8)
    if descriptor.is_repeated:
        return ListField(descriptor, codec)
    if descriptor.is_required:
        return (Field if message is None else RequiredStruct)(descriptor, codec)
    return (OptionalField if descriptor.has_presence else Field)(descriptor, codec)
