"""Any one detail, as an enum with a variant for each kind."""

from __future__ import annotations

from typing import Any, Generic, TypeAlias, TypeVar

from ..lang import debug
from ..lang.traits import Derived
from . import details
from .base import Detail

D = TypeVar("D", bound=Detail)


class ErrorDetail(Derived):
    """Made and matched as `ErrorDetail.BadRequest(bad_request)`."""

    # Each variant takes the place of its name, once it is defined.
    RetryInfo: TypeAlias = "_RetryInfo"
    DebugInfo: TypeAlias = "_DebugInfo"
    QuotaFailure: TypeAlias = "_QuotaFailure"
    ErrorInfo: TypeAlias = "_ErrorInfo"
    PreconditionFailure: TypeAlias = "_PreconditionFailure"
    BadRequest: TypeAlias = "_BadRequest"
    RequestInfo: TypeAlias = "_RequestInfo"
    ResourceInfo: TypeAlias = "_ResourceInfo"
    Help: TypeAlias = "_Help"
    LocalizedMessage: TypeAlias = "_LocalizedMessage"

    value: Any
    """The detail."""

    @staticmethod
    def from_(detail: Detail | ErrorDetail) -> ErrorDetail:
        """The variant that holds a detail."""
        if isinstance(detail, ErrorDetail):
            return detail
        for kind, variant in _VARIANTS.items():
            if isinstance(detail, kind):
                return variant(detail)
        raise TypeError(f"expected ErrorDetail, got {type(detail).__name__}")

    def clone(self) -> ErrorDetail:
        """A copy that shares nothing."""
        return ErrorDetail.from_(self.value.clone())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ErrorDetail) and self.value == other.value

    def __reduce__(self) -> tuple[Any, ...]:
        return ErrorDetail.from_, (self.value,)

    def _debug(self, pretty: bool) -> str:
        return debug.variant(type(self).__name__, self.value._debug(pretty), pretty)


_VARIANTS: dict[type[Detail], type[_Variant[Any]]] = {}


class _Variant(ErrorDetail, Generic[D]):
    __match_args__ = ("value",)

    value: D

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.__name__ = cls.__name__.removeprefix("_")
        setattr(ErrorDetail, cls.__name__, cls)
        _VARIANTS[getattr(details, cls.__name__)] = cls

    def __init__(self, value: D, /) -> None:
        if not isinstance(value, getattr(details, name := type(self).__name__)):
            raise TypeError(f"expected {name}, got {type(value).__name__}")
        self.value = value


class _RetryInfo(_Variant[details.RetryInfo]):
    pass


class _DebugInfo(_Variant[details.DebugInfo]):
    pass


class _QuotaFailure(_Variant[details.QuotaFailure]):
    pass


class _ErrorInfo(_Variant[details.ErrorInfo]):
    pass


class _PreconditionFailure(_Variant[details.PreconditionFailure]):
    pass


class _BadRequest(_Variant[details.BadRequest]):
    pass


class _RequestInfo(_Variant[details.RequestInfo]):
    pass


class _ResourceInfo(_Variant[details.ResourceInfo]):
    pass


class _Help(_Variant[details.Help]):
    pass


class _LocalizedMessage(_Variant[details.LocalizedMessage]):
    pass
