"""The methods that tonic-types adds to `Status`. Its modules load on first use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from ..lang.errors import DecodeError
from .metadata import MetadataMap

if TYPE_CHECKING:
    from ..tonic_types import details
    from ..tonic_types.base import Detail
    from ..tonic_types.error_detail import ErrorDetail
    from ..tonic_types.error_details import ErrorDetails
    from .status import Code, Status


class StatusExt:
    """The standard details of a status. Every `Status` has these methods."""

    _details: bytes

    @staticmethod
    def with_error_details(code: Code, message: str, details: ErrorDetails) -> Status:
        """A status with at most one detail of each kind."""
        return StatusExt.with_error_details_and_metadata(
            code, message, details, MetadataMap()
        )

    @staticmethod
    def with_error_details_and_metadata(
        code: Code, message: str, details: ErrorDetails, metadata: MetadataMap
    ) -> Status:
        """The same, with trailers."""
        from ..tonic_types.rpc_status import each_of

        return StatusExt.with_error_details_vec_and_metadata(
            code, message, each_of(details), metadata
        )

    @staticmethod
    def with_error_details_vec(
        code: Code, message: str, details: Iterable[ErrorDetail | Detail]
    ) -> Status:
        """A status with these details, in this order."""
        return StatusExt.with_error_details_vec_and_metadata(
            code, message, details, MetadataMap()
        )

    @staticmethod
    def with_error_details_vec_and_metadata(
        code: Code,
        message: str,
        details: Iterable[ErrorDetail | Detail],
        metadata: MetadataMap,
    ) -> Status:
        """The same, with trailers."""
        from ..tonic_types.rpc_status import encoded
        from .status import Status

        data = encoded(code, message, details)
        return Status.with_details_and_metadata(code, message, data, metadata)

    def check_error_details(self) -> ErrorDetails:
        """The last detail of each kind; raises `DecodeError`."""
        from ..tonic_types.rpc_status import RpcStatusExt, decoded

        return RpcStatusExt.check_error_details(decoded(self._details))

    def get_error_details(self) -> ErrorDetails:
        """The last detail of each kind, or none at all if one cannot be read."""
        from ..tonic_types.error_details import ErrorDetails

        try:
            return self.check_error_details()
        except DecodeError:
            return ErrorDetails()

    def check_error_details_vec(self) -> list[ErrorDetail]:
        """The details in their order; raises `DecodeError`."""
        from ..tonic_types.rpc_status import RpcStatusExt, decoded

        return RpcStatusExt.check_error_details_vec(decoded(self._details))

    def get_error_details_vec(self) -> list[ErrorDetail]:
        """The details in their order, or none at all if one cannot be read."""
        try:
            return self.check_error_details_vec()
        except DecodeError:
            return []

    def get_details_retry_info(self) -> details.RetryInfo | None:
        """The first `RetryInfo` that can be read, if any."""
        return cast("details.RetryInfo | None", self._first("RetryInfo"))

    def get_details_debug_info(self) -> details.DebugInfo | None:
        """The first `DebugInfo` that can be read, if any."""
        return cast("details.DebugInfo | None", self._first("DebugInfo"))

    def get_details_quota_failure(self) -> details.QuotaFailure | None:
        """The first `QuotaFailure` that can be read, if any."""
        return cast("details.QuotaFailure | None", self._first("QuotaFailure"))

    def get_details_error_info(self) -> details.ErrorInfo | None:
        """The first `ErrorInfo` that can be read, if any."""
        return cast("details.ErrorInfo | None", self._first("ErrorInfo"))

    def get_details_precondition_failure(self) -> details.PreconditionFailure | None:
        """The first `PreconditionFailure` that can be read, if any."""
        return cast(
            "details.PreconditionFailure | None", self._first("PreconditionFailure")
        )

    def get_details_bad_request(self) -> details.BadRequest | None:
        """The first `BadRequest` that can be read, if any."""
        return cast("details.BadRequest | None", self._first("BadRequest"))

    def get_details_request_info(self) -> details.RequestInfo | None:
        """The first `RequestInfo` that can be read, if any."""
        return cast("details.RequestInfo | None", self._first("RequestInfo"))

    def get_details_resource_info(self) -> details.ResourceInfo | None:
        """The first `ResourceInfo` that can be read, if any."""
        return cast("details.ResourceInfo | None", self._first("ResourceInfo"))

    def get_details_help(self) -> details.Help | None:
        """The first `Help` that can be read, if any."""
        return cast("details.Help | None", self._first("Help"))

    def get_details_localized_message(self) -> details.LocalizedMessage | None:
        """The first `LocalizedMessage` that can be read, if any."""
        return cast("details.LocalizedMessage | None", self._first("LocalizedMessage"))

    def _first(self, kind: str) -> Detail | None:
        from ..tonic_types import details
        from ..tonic_types.rpc_status import decoded, first

        try:
            return first(decoded(self._details), getattr(details, kind))
        except DecodeError:
            return None
