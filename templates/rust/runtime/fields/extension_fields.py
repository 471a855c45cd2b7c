"""Extensions as fields of their struct, which upb reaches in another way."""

from __future__ import annotations

from typing import Any

from .codecs import Codec, StructCodec, codec_of
from .list_field import ListField
from .singular import Field, KeptField, OptionalField, OptionalStruct


class _Extension(Field):
    def __init__(self, descriptor: Any, codec: Codec) -> None:
        super().__init__(descriptor, codec)
        self.key = f"[{descriptor.full_name}]"
        self._outdates = [self.key]

    def stored(self, pb: Any) -> Any:
        return pb.Extensions[self.descriptor]

    def put(self, pb: Any, raw: Any) -> None:
        pb.Extensions[self.descriptor] = raw

    def has(self, pb: Any) -> bool:
        if self.descriptor.is_repeated:
            return len(self.stored(pb)) > 0
        return bool(pb.HasExtension(self.descriptor))

    def clear(self, pb: Any) -> None:
        pb.ClearExtension(self.descriptor)


class _Option(_Extension, OptionalField):
    pass


class _Struct(_Extension, OptionalStruct):
    keep = KeptField.keep


class _List(_Extension, ListField):
    keep = KeptField.keep


def extension_field(descriptor: Any) -> Field:
    """The right kind of `Field` for an extension."""
    codec = codec_of(descriptor, checks_utf8=False)
    if descriptor.is_repeated:
        return _List(descriptor, codec)
    return (_Struct if isinstance(codec, StructCodec) else _Option)(descriptor, codec)
