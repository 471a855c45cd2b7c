"""A struct as JSON, and as what Python's libraries want."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from google.protobuf import message as upb

from ..fields import required
from ..lang.errors import DecodeError

if TYPE_CHECKING:
    from collections.abc import Mapping

    from typing_extensions import Self

Pb2 = TypeVar("Pb2")


class Convertible:
    """The base of `Message` that makes JSON, dicts, `_pb2` and pydantic fields."""

    __slots__ = ()

    _pb: Any
    _pb_class: ClassVar[Any]

    @classmethod
    def _wrap(cls, pb: Any) -> Self:
        """A struct that takes over a upb message."""
        raise NotImplementedError

    def to_json(
        self,
        *,
        pretty: bool = False,
        enum_names: bool = False,
        proto_names: bool = False,
        defaults: bool = False,
    ) -> str:
        """serde_json's `to_string` or `to_string_pretty`; enums are numbers.

        `enum_names` writes their names, and `proto_names` the schema's field names.
        `defaults` also writes zeros and empty lists, but no field that is `None`.
        """
        from . import serde

        return serde.to_json(self._pb, pretty, enum_names, proto_names, defaults)

    @classmethod
    def from_json(
        cls, text: str | bytes | bytearray, *, ignore_unknown: bool = False
    ) -> Self:
        """serde_json's `from_str`; raises `DecodeError`.

        An unknown key or enum name is an error, unless `ignore_unknown` drops it.
        """
        from . import serde

        return cls._wrap(serde.from_json(cls._pb_class, text, ignore_unknown))

    def to_dict(self) -> dict[str, Any]:
        """Every field by its name in the schema, as plain values; enums are names."""
        from ..._shared.bridges.to_dict import to_dict

        return to_dict(required.completed(self._pb))

    @classmethod
    def from_dict(cls, values: Mapping[Any, Any]) -> Self:
        """The struct for a dict such as `to_dict` gives. Keys may be missing.

        Raises `ValueError` with the path to a wrong key or value.
        """
        from ..._shared.bridges.from_dict import from_dict

        return cls._wrap(from_dict(cls._pb_class, values))

    @classmethod
    def pb2_class(cls) -> type[upb.Message]:
        """The `google.protobuf` class of this type, in this folder's pool."""
        pb_class: type[upb.Message] = cls._pb_class
        return pb_class

    @overload
    def to_pb2(self, cls: None = None) -> upb.Message: ...
    @overload
    def to_pb2(self, cls: type[Pb2]) -> Pb2: ...
    def to_pb2(self, cls: Any = None) -> Any:
        """A copy as a `pb2_class()`, or as `cls`: a `_pb2` or proto-plus class."""
        from ..._shared.bridges.pb2 import to_foreign

        try:
            pb = required.completed(self._pb)
            return to_foreign(pb, self._pb_class if cls is None else cls)
        except upb.DecodeError as error:
            raise DecodeError(str(error)) from None

    @classmethod
    def from_pb2(cls, message: object) -> Self:
        """A copy of a message whose type has the same full name.

        It may be of `_pb2`, of proto-plus, or of another output or style.
        """
        from ..._shared.bridges.pb2 import from_foreign

        try:
            return cls._wrap(from_foreign(cls._pb_class, message))
        except upb.DecodeError as error:
            raise DecodeError(str(error)) from None

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from ..._shared.bridges.pydantic_field import core_schema
        from . import serde

        return core_schema(
            cls,
            lambda value: cls._wrap(serde.read(cls._pb_class, value)),
            lambda message: serde.to_json(message._pb, enum_names=True),
        )

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: Any) -> Any:
        from ..._shared.bridges.json_shape import shape_of

        return handler(shape_of(cls._pb_class.DESCRIPTOR))
