"""The fields of a struct, each with the object that reads, assigns and shows it."""

from __future__ import annotations

from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from ..._shared.loading import pool
from ..._shared.upb.memory import weigher_for
from ..._shared.upb.reachability import sub_messages
from ..._shared.upb.reflection import is_map
from ..lang import debug
from .codecs import StructCodec, codec_of
from .extension_fields import extension_field
from .list_field import ListField
from .map_field import MapField
from .oneofs import OneofField
from .singular import (
    Field,
    OptionalField,
    OptionalScalar,
    OptionalStruct,
    RequiredStruct,
)

_FINISHED: ContextVar[dict[int, str] | None] = ContextVar("finished", default=None)
"""`Debug` texts by the `id` of their upb message, while a deep one is shown."""


class Layout(dict[str, Any]):
    """Fields and oneofs by their upb name, and extensions by `[full.name]`.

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
        if name.startswith("["):
            self[name] = extension_field(pool.POOL.FindExtensionByName(name[1:-1]))
        elif name in self._descriptor.fields_by_name:
            field = self._descriptor.fields_by_name[name]
            self[name] = field_of(field, self._cls._checks_utf8)
        else:
            self[name] = OneofField(self._descriptor.oneofs_by_name[name])
        return self[name]

    def debug(self, pb: Any, pretty: bool) -> str:
        """The `Debug` text of the struct that `pb` holds."""
        finished = _FINISHED.get()
        if finished and id(pb) in finished:
            return finished.pop(id(pb))
        try:
            return self._text(pb, pretty)
        except RecursionError:
            return _text_from_the_leaves_up(pb, pretty)

    def _text(self, pb: Any, pretty: bool) -> str:
        items = [
            f"{debug.identifier(attribute)}: {self[name].debug(pb, pretty)}"
            for attribute, name in self._names.items()
        ]
        if self._descriptor.extension_ranges:
            items += _extensions(pb, pretty)
        items += debug.unknown_fields(pb, pretty)
        return debug.struct(debug.identifier(self._cls.__name__), items, pretty)


def _text_from_the_leaves_up(root: Any, pretty: bool) -> str:
    """Needs no stack, since the text of each child is there before it is asked for."""
    # The list keeps each message alive, and so upb gives the same object again.
    messages = [root]
    for pb in messages:
        for field, stored in pb.ListFields():
            messages += sub_messages(field, stored)
    finished: dict[int, str] = {}
    token = _FINISHED.set(finished)
    try:
        for pb in reversed(messages):
            layout = pool.wrapper_class(pb.DESCRIPTOR)._fields
            finished[id(pb)] = layout._text(pb, pretty)
    finally:
        _FINISHED.reset(token)
    return finished[id(root)]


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
    if is_map(descriptor):
        values = message.fields_by_name["value"]
        return MapField(descriptor, codec_of(values, checks_utf8))
    codec = codec_of(descriptor, checks_utf8)
    if descriptor.is_repeated:
        return ListField(descriptor, codec)
    if isinstance(codec, StructCodec):
        kind = RequiredStruct if descriptor.is_required else OptionalStruct
        return kind(descriptor, codec)
    if descriptor.is_required or not descriptor.has_presence:
        return Field(descriptor, codec)
    is_alone = weigher_for(descriptor) is None and not _is_in_a_oneof(descriptor)
    is_plain = is_alone and codec.stores_as_is
    return (OptionalScalar if is_plain else OptionalField)(descriptor, codec)


def _is_in_a_oneof(descriptor: Any) -> bool:
    """Whether it is a member of a real one: that of `optional` has no class."""
    oneof = descriptor.containing_oneof
    return oneof is not None and pool.is_bound(oneof)
