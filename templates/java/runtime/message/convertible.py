"""What a message has for Python's libraries. Java has no counterpart."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from google.protobuf import message as upb

from ..lang.arguments import ABSENT
from ..lang.byte_arrays import decode_utf8
from ..lang.exceptions import (
    ClassCastException,
    IllegalArgumentException,
    InvalidProtocolBufferException,
    UninitializedMessageException,
)
from .or_builder import MessageOrBuilder
from .required import missing_fields
from .utf8_checks import CHECKED

if TYPE_CHECKING:
    from collections.abc import Mapping

    from typing_extensions import Self

Pb2 = TypeVar("Pb2")


class Convertible(MessageOrBuilder):
    """The base of `Message` that makes dicts, `_pb2` messages and pydantic fields."""

    __slots__ = ()

    _may_need_utf8_check: ClassVar[bool] = True

    def toDict(self) -> dict[str, Any]:
        """Returns every field by its name in the schema, as plain values.

        A field that has a `hasX()` and is not set is None, and an enum is its name.
        """
        from ..._shared.bridges.to_dict import to_dict

        return to_dict(self._pb, decode_utf8)

    @classmethod
    def fromDict(cls, values: Mapping[Any, Any], /) -> Self:
        """Returns the message for a dict such as `toDict` gives. Keys may be missing.

        Raises `IllegalArgumentException` with the path to a wrong key or value, and
        `UninitializedMessageException` if a required field is missing.
        """
        from ..._shared.bridges.from_dict import from_dict

        try:
            message = cls._of(from_dict(cls._pb_class, values))
        except ValueError as error:
            raise IllegalArgumentException(str(error)) from None
        if not message.isInitialized():
            raise UninitializedMessageException(missing_fields(message._pb))
        return message

    @classmethod
    def pb2Class(cls) -> type[upb.Message]:
        """Returns the `google.protobuf` class of this type, in this folder's pool."""
        pb_class: type[upb.Message] = cls._pb_class
        return pb_class

    @overload
    def toPb2(self, /) -> upb.Message: ...
    @overload
    def toPb2(self, cls: type[Pb2], /) -> Pb2: ...
    def toPb2(self, cls: Any = ABSENT, /) -> Any:
        """Returns a copy as a `pb2Class()`, or as a `_pb2` or proto-plus `cls`."""
        from ..._shared.bridges.pb2 import to_foreign

        try:
            return to_foreign(self._pb, self._pb_class if cls is ABSENT else cls)
        except TypeError as error:
            raise ClassCastException(str(error)) from None
        except upb.DecodeError as error:
            raise InvalidProtocolBufferException(str(error)) from None

    @classmethod
    def fromPb2(cls, message: object, /) -> Self:
        """Returns a copy of a message whose type has the same full name.

        It may be of `_pb2`, of proto-plus, or of another output or style.
        """
        from ..._shared.bridges.pb2 import from_foreign

        try:
            pb = from_foreign(cls._pb_class, message)
            if CHECKED and cls._may_need_utf8_check:
                cls._message_class._check_utf8(pb.SerializePartialToString())
        except TypeError as error:
            raise ClassCastException(str(error)) from None
        except upb.DecodeError as error:
            raise InvalidProtocolBufferException(str(error)) from None
        return cls._of(pb)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from ..._shared.bridges.pydantic_field import core_schema
        from .json_rules import READER, WRITER

        return core_schema(
            cls,
            lambda value: cls._of(READER.read(value, cls._pb_class)),
            lambda message: WRITER.write(message._pb),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any) -> Any:
        from ..._shared.bridges.json_shape import shape_of

        return handler(shape_of(cls._descriptor))

    @classmethod
    def _of(cls, pb: Any) -> Self:
        message: Self = cls._message_class._wrap(pb)
        return message
