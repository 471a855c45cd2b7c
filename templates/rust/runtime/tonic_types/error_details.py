"""At most one detail of each kind."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta

from .base import Struct
from .details import (
    BadRequest,
    DebugInfo,
    ErrorInfo,
    FieldViolation,
    Help,
    HelpLink,
    LocalizedMessage,
    PreconditionFailure,
    PreconditionViolation,
    QuotaFailure,
    QuotaViolation,
    RequestInfo,
    ResourceInfo,
    RetryInfo,
)


@dataclass(repr=False)
class ErrorDetails(Struct):
    """The details of a status. Each setter changes them, and returns them."""

    # In the order in which they are sent.
    _retry_info: RetryInfo | None = None
    _debug_info: DebugInfo | None = None
    _quota_failure: QuotaFailure | None = None
    _error_info: ErrorInfo | None = None
    _precondition_failure: PreconditionFailure | None = None
    _bad_request: BadRequest | None = None
    _request_info: RequestInfo | None = None
    _resource_info: ResourceInfo | None = None
    _help: Help | None = None
    _localized_message: LocalizedMessage | None = None

    @classmethod
    def new(cls) -> ErrorDetails:
        """No details."""
        return cls()

    default = new

    @classmethod
    def with_retry_info(cls, retry_delay: timedelta | float | None) -> ErrorDetails:
        """Only this `RetryInfo`."""
        return cls().set_retry_info(retry_delay)

    def retry_info(self) -> RetryInfo | None:
        """The `RetryInfo`, if there is one."""
        return self._retry_info

    def set_retry_info(self, retry_delay: timedelta | float | None) -> ErrorDetails:
        """Replace the `RetryInfo`."""
        self._retry_info = RetryInfo.new(retry_delay)
        return self

    @classmethod
    def with_debug_info(cls, stack_entries: Iterable[str], detail: str) -> ErrorDetails:
        """Only this `DebugInfo`."""
        return cls().set_debug_info(stack_entries, detail)

    def debug_info(self) -> DebugInfo | None:
        """The `DebugInfo`, if there is one."""
        return self._debug_info

    def set_debug_info(self, stack_entries: Iterable[str], detail: str) -> ErrorDetails:
        """Replace the `DebugInfo`."""
        self._debug_info = DebugInfo.new(stack_entries, detail)
        return self

    @classmethod
    def with_quota_failure(cls, violations: Iterable[QuotaViolation]) -> ErrorDetails:
        """Only this `QuotaFailure`."""
        return cls().set_quota_failure(violations)

    def quota_failure(self) -> QuotaFailure | None:
        """The `QuotaFailure`, if there is one."""
        return self._quota_failure

    def set_quota_failure(self, violations: Iterable[QuotaViolation]) -> ErrorDetails:
        """Replace the `QuotaFailure`."""
        self._quota_failure = QuotaFailure.new(violations)
        return self

    @classmethod
    def with_quota_failure_violation(
        cls, subject: str, description: str
    ) -> ErrorDetails:
        """Only a `QuotaFailure` with this violation."""
        return cls().add_quota_failure_violation(subject, description)

    def add_quota_failure_violation(
        self, subject: str, description: str
    ) -> ErrorDetails:
        """Add a violation to the `QuotaFailure`."""
        self._quota_failure = self._quota_failure or QuotaFailure()
        self._quota_failure.add_violation(subject, description)
        return self

    def has_quota_failure_violations(self) -> bool:
        """Whether there is a `QuotaFailure` with a violation."""
        return self._quota_failure is not None and not self._quota_failure.is_empty()

    @classmethod
    def with_error_info(
        cls, reason: str, domain: str, metadata: Mapping[str, str]
    ) -> ErrorDetails:
        """Only this `ErrorInfo`."""
        return cls().set_error_info(reason, domain, metadata)

    def error_info(self) -> ErrorInfo | None:
        """The `ErrorInfo`, if there is one."""
        return self._error_info

    def set_error_info(
        self, reason: str, domain: str, metadata: Mapping[str, str]
    ) -> ErrorDetails:
        """Replace the `ErrorInfo`."""
        self._error_info = ErrorInfo.new(reason, domain, metadata)
        return self

    @classmethod
    def with_precondition_failure(
        cls, violations: Iterable[PreconditionViolation]
    ) -> ErrorDetails:
        """Only this `PreconditionFailure`."""
        return cls().set_precondition_failure(violations)

    def precondition_failure(self) -> PreconditionFailure | None:
        """The `PreconditionFailure`, if there is one."""
        return self._precondition_failure

    def set_precondition_failure(
        self, violations: Iterable[PreconditionViolation]
    ) -> ErrorDetails:
        """Replace the `PreconditionFailure`."""
        self._precondition_failure = PreconditionFailure.new(violations)
        return self

    @classmethod
    def with_precondition_failure_violation(
        cls, violation_type: str, subject: str, description: str
    ) -> ErrorDetails:
        """Only a `PreconditionFailure` with this violation."""
        return cls().add_precondition_failure_violation(
            violation_type, subject, description
        )

    def add_precondition_failure_violation(
        self, violation_type: str, subject: str, description: str
    ) -> ErrorDetails:
        """Add a violation to the `PreconditionFailure`."""
        self._precondition_failure = self._precondition_failure or PreconditionFailure()
        self._precondition_failure.add_violation(violation_type, subject, description)
        return self

    def has_precondition_failure_violations(self) -> bool:
        """Whether there is a `PreconditionFailure` with a violation."""
        return (
            self._precondition_failure is not None
            and not self._precondition_failure.is_empty()
        )

    @classmethod
    def with_bad_request(
        cls, field_violations: Iterable[FieldViolation]
    ) -> ErrorDetails:
        """Only this `BadRequest`."""
        return cls().set_bad_request(field_violations)

    def bad_request(self) -> BadRequest | None:
        """The `BadRequest`, if there is one."""
        return self._bad_request

    def set_bad_request(
        self, field_violations: Iterable[FieldViolation]
    ) -> ErrorDetails:
        """Replace the `BadRequest`."""
        self._bad_request = BadRequest.new(field_violations)
        return self

    @classmethod
    def with_bad_request_violation(cls, field: str, description: str) -> ErrorDetails:
        """Only a `BadRequest` with this violation."""
        return cls().add_bad_request_violation(field, description)

    def add_bad_request_violation(self, field: str, description: str) -> ErrorDetails:
        """Add a violation to the `BadRequest`."""
        self._bad_request = self._bad_request or BadRequest()
        self._bad_request.add_violation(field, description)
        return self

    def has_bad_request_violations(self) -> bool:
        """Whether there is a `BadRequest` with a violation."""
        return self._bad_request is not None and not self._bad_request.is_empty()

    @classmethod
    def with_request_info(cls, request_id: str, serving_data: str) -> ErrorDetails:
        """Only this `RequestInfo`."""
        return cls().set_request_info(request_id, serving_data)

    def request_info(self) -> RequestInfo | None:
        """The `RequestInfo`, if there is one."""
        return self._request_info

    def set_request_info(self, request_id: str, serving_data: str) -> ErrorDetails:
        """Replace the `RequestInfo`."""
        self._request_info = RequestInfo.new(request_id, serving_data)
        return self

    @classmethod
    def with_resource_info(
        cls, resource_type: str, resource_name: str, owner: str, description: str
    ) -> ErrorDetails:
        """Only this `ResourceInfo`."""
        return cls().set_resource_info(resource_type, resource_name, owner, description)

    def resource_info(self) -> ResourceInfo | None:
        """The `ResourceInfo`, if there is one."""
        return self._resource_info

    def set_resource_info(
        self, resource_type: str, resource_name: str, owner: str, description: str
    ) -> ErrorDetails:
        """Replace the `ResourceInfo`."""
        self._resource_info = ResourceInfo.new(
            resource_type, resource_name, owner, description
        )
        return self

    @classmethod
    def with_help(cls, links: Iterable[HelpLink]) -> ErrorDetails:
        """Only this `Help`."""
        return cls().set_help(links)

    def help(self) -> Help | None:
        """The `Help`, if there is one."""
        return self._help

    def set_help(self, links: Iterable[HelpLink]) -> ErrorDetails:
        """Replace the `Help`."""
        self._help = Help.new(links)
        return self

    @classmethod
    def with_help_link(cls, description: str, url: str) -> ErrorDetails:
        """Only a `Help` with this link."""
        return cls().add_help_link(description, url)

    def add_help_link(self, description: str, url: str) -> ErrorDetails:
        """Add a link to the `Help`."""
        self._help = self._help or Help()
        self._help.add_link(description, url)
        return self

    def has_help_links(self) -> bool:
        """Whether there is a `Help` with a link."""
        return self._help is not None and not self._help.is_empty()

    @classmethod
    def with_localized_message(cls, locale: str, message: str) -> ErrorDetails:
        """Only this `LocalizedMessage`."""
        return cls().set_localized_message(locale, message)

    def localized_message(self) -> LocalizedMessage | None:
        """The `LocalizedMessage`, if there is one."""
        return self._localized_message

    def set_localized_message(self, locale: str, message: str) -> ErrorDetails:
        """Replace the `LocalizedMessage`."""
        self._localized_message = LocalizedMessage.new(locale, message)
        return self
