"""Reads the details in a `google.rpc.Status`, and puts them into one."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from typing import TypeVar

from ..lang.errors import DecodeError
from . import details, pb
from .base import Detail
from .error_detail import ErrorDetail
from .error_details import ErrorDetails
from .packing import packed, unpacked

D = TypeVar("D", bound=Detail)

_SLOTS: dict[type[Detail], str] = {
    details.RetryInfo: "_retry_info",
    details.DebugInfo: "_debug_info",
    details.QuotaFailure: "_quota_failure",
    details.ErrorInfo: "_error_info",
    details.PreconditionFailure: "_precondition_failure",
    details.BadRequest: "_bad_request",
    details.RequestInfo: "_request_info",
    details.ResourceInfo: "_resource_info",
    details.Help: "_help",
    details.LocalizedMessage: "_localized_message",
}
"""The field of `ErrorDetails` for each kind."""
_KINDS = {kind.TYPE_URL: kind for kind in _SLOTS}


def each_of(error_details: ErrorDetails) -> list[Detail]:
    """The details that are set, in the order in which tonic sends them."""
    if not isinstance(error_details, ErrorDetails):
        raise TypeError(f"expected ErrorDetails, got {type(error_details).__name__}")
    return list(
        filter(None, (getattr(error_details, each) for each in _SLOTS.values()))
    )


def encoded(code: int, message: str, items: Iterable[ErrorDetail | Detail]) -> bytes:
    """The `google.rpc.Status` with these details."""
    anys = [packed(ErrorDetail.from_(each).value) for each in items]
    return pb.Status(code=int(code), message=message, details=anys).encode_to_vec()


def decoded(data: bytes) -> pb.Status:
    """The reverse of `encoded`; raises `DecodeError`."""
    return pb.Status.decode(data)


def first(status: pb.Status, kind: type[D]) -> D | None:
    """The first detail of a kind that can be read."""
    for each in status.details:
        if each.type_url == kind.TYPE_URL:
            with contextlib.suppress(DecodeError):
                return unpacked(each.value, kind)
    return None


class RpcStatusExt:
    """Reads a `google.rpc.Status`, as in `RpcStatusExt.get_error_details(status)`.

    Details of other types than the ten standard ones are passed over.
    """

    @staticmethod
    def check_error_details(status: pb.Status) -> ErrorDetails:
        """The last detail of each kind; raises `DecodeError`."""
        found = (each.value for each in RpcStatusExt.check_error_details_vec(status))
        error_details = ErrorDetails()
        for each in found:
            setattr(error_details, _SLOTS[type(each)], each)
        return error_details

    @staticmethod
    def get_error_details(status: pb.Status) -> ErrorDetails:
        """The last detail of each kind, or none at all if one cannot be read."""
        with contextlib.suppress(DecodeError):
            return RpcStatusExt.check_error_details(status)
        return ErrorDetails()

    @staticmethod
    def check_error_details_vec(status: pb.Status) -> list[ErrorDetail]:
        """The details in their order; raises `DecodeError`."""
        found = []
        for each in status.details:
            if kind := _KINDS.get(str(each.type_url)):
                found.append(unpacked(each.value, kind).into())
        return found

    @staticmethod
    def get_error_details_vec(status: pb.Status) -> list[ErrorDetail]:
        """The details in their order, or none at all if one cannot be read."""
        with contextlib.suppress(DecodeError):
            return RpcStatusExt.check_error_details_vec(status)
        return []

    @staticmethod
    def get_details_retry_info(status: pb.Status) -> details.RetryInfo | None:
        """The first `RetryInfo` that can be read, if any."""
        return first(status, details.RetryInfo)

    @staticmethod
    def get_details_debug_info(status: pb.Status) -> details.DebugInfo | None:
        """The first `DebugInfo` that can be read, if any."""
        return first(status, details.DebugInfo)

    @staticmethod
    def get_details_quota_failure(status: pb.Status) -> details.QuotaFailure | None:
        """The first `QuotaFailure` that can be read, if any."""
        return first(status, details.QuotaFailure)

    @staticmethod
    def get_details_error_info(status: pb.Status) -> details.ErrorInfo | None:
        """The first `ErrorInfo` that can be read, if any."""
        return first(status, details.ErrorInfo)

    @staticmethod
    def get_details_precondition_failure(
        status: pb.Status,
    ) -> details.PreconditionFailure | None:
        """The first `PreconditionFailure` that can be read, if any."""
        return first(status, details.PreconditionFailure)

    @staticmethod
    def get_details_bad_request(status: pb.Status) -> details.BadRequest | None:
        """The first `BadRequest` that can be read, if any."""
        return first(status, details.BadRequest)

    @staticmethod
    def get_details_request_info(status: pb.Status) -> details.RequestInfo | None:
        """The first `RequestInfo` that can be read, if any."""
        return first(status, details.RequestInfo)

    @staticmethod
    def get_details_resource_info(status: pb.Status) -> details.ResourceInfo | None:
        """The first `ResourceInfo` that can be read, if any."""
        return first(status, details.ResourceInfo)

    @staticmethod
    def get_details_help(status: pb.Status) -> details.Help | None:
        """The first `Help` that can be read, if any."""
        return first(status, details.Help)

    @staticmethod
    def get_details_localized_message(
        status: pb.Status,
    ) -> details.LocalizedMessage | None:
        """The first `LocalizedMessage` that can be read, if any."""
        return first(status, details.LocalizedMessage)
