"""The ten standard details, and the structs in their lists."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from .base import Detail, Struct, listed


@dataclass(repr=False)
class RetryInfo(Detail):
    """How long a client should wait before it tries again."""

    MAX_RETRY_DELAY: ClassVar[timedelta] = timedelta(0, 315_576_000_000, 999_999)

    retry_delay: timedelta | None = None

    @classmethod
    def new(cls, retry_delay: timedelta | float | None) -> RetryInfo:
        """A number is in seconds. A delay beyond `MAX_RETRY_DELAY` is cut down."""
        if retry_delay is None:
            return cls()
        if not isinstance(retry_delay, timedelta):
            longest = cls.MAX_RETRY_DELAY.total_seconds()
            retry_delay = timedelta(seconds=min(retry_delay, longest))
        if retry_delay < timedelta():
            raise ValueError(f"a duration cannot be {retry_delay.total_seconds()} s")
        return cls(min(retry_delay, cls.MAX_RETRY_DELAY))


@dataclass(repr=False)
class DebugInfo(Detail):
    """Where on the server it went wrong."""

    stack_entries: list[str] = dataclasses.field(default_factory=list)
    detail: str = ""

    @classmethod
    def new(cls, stack_entries: Iterable[str], detail: str) -> DebugInfo:
        """From its fields."""
        return cls(listed(stack_entries), detail)


@dataclass(repr=False)
class QuotaViolation(Struct):
    """One quota that ran out."""

    subject: str = ""
    description: str = ""
    api_service: str = ""
    quota_metric: str = ""
    quota_id: str = ""
    quota_dimensions: dict[str, str] = dataclasses.field(default_factory=dict)
    quota_value: int = 0
    futura_quota_value: int | None = None
    """So tonic spells `future_quota_value`."""

    @classmethod
    def new(cls, subject: str, description: str) -> QuotaViolation:
        """With the other fields empty."""
        return cls(subject, description)

    @classmethod
    def default(cls) -> QuotaViolation:
        """With every field empty."""
        return cls()


@dataclass(repr=False)
class QuotaFailure(Detail):
    """The quotas that ran out."""

    violations: list[QuotaViolation] = dataclasses.field(default_factory=list)

    @classmethod
    def new(cls, violations: Iterable[QuotaViolation]) -> QuotaFailure:
        """From its violations."""
        return cls(listed(violations))

    @classmethod
    def with_violation(cls, subject: str, description: str) -> QuotaFailure:
        """With one violation."""
        return cls().add_violation(subject, description)

    def add_violation(self, subject: str, description: str) -> QuotaFailure:
        """Add a violation."""
        self.violations.append(QuotaViolation.new(subject, description))
        return self


@dataclass(repr=False)
class ErrorInfo(Detail):
    """The cause, for programs to tell apart."""

    reason: str = ""
    domain: str = ""
    metadata: dict[str, str] = dataclasses.field(default_factory=dict)

    @classmethod
    def new(cls, reason: str, domain: str, metadata: Mapping[str, str]) -> ErrorInfo:
        """From its fields."""
        return cls(reason, domain, dict(metadata))


@dataclass(repr=False)
class PreconditionViolation(Struct):
    """One condition that did not hold."""

    type: str = ""
    subject: str = ""
    description: str = ""

    @classmethod
    def new(cls, type: str, subject: str, description: str) -> PreconditionViolation:
        """From its fields."""
        return cls(type, subject, description)


@dataclass(repr=False)
class PreconditionFailure(Detail):
    """The conditions that did not hold."""

    violations: list[PreconditionViolation] = dataclasses.field(default_factory=list)

    @classmethod
    def new(cls, violations: Iterable[PreconditionViolation]) -> PreconditionFailure:
        """From its violations."""
        return cls(listed(violations))

    @classmethod
    def with_violation(
        cls, violation_type: str, subject: str, description: str
    ) -> PreconditionFailure:
        """With one violation."""
        return cls().add_violation(violation_type, subject, description)

    def add_violation(
        self, violation_type: str, subject: str, description: str
    ) -> PreconditionFailure:
        """Add a violation."""
        self.violations.append(
            PreconditionViolation.new(violation_type, subject, description)
        )
        return self


@dataclass(repr=False)
class FieldViolation(Struct):
    """One field that was wrong."""

    field: str = ""
    description: str = ""
    reason: str = ""
    localized_message: LocalizedMessage | None = None

    @classmethod
    def new(cls, field: str, description: str) -> FieldViolation:
        """With the other fields empty."""
        return cls(field, description)

    @classmethod
    def default(cls) -> FieldViolation:
        """With every field empty."""
        return cls()


@dataclass(repr=False)
class BadRequest(Detail):
    """The fields of the request that were wrong."""

    field_violations: list[FieldViolation] = dataclasses.field(default_factory=list)

    @classmethod
    def new(cls, field_violations: Iterable[FieldViolation]) -> BadRequest:
        """From its violations."""
        return cls(listed(field_violations))

    @classmethod
    def with_violation(cls, field: str, description: str) -> BadRequest:
        """With one violation."""
        return cls().add_violation(field, description)

    def add_violation(self, field: str, description: str) -> BadRequest:
        """Add a violation."""
        self.field_violations.append(FieldViolation.new(field, description))
        return self


@dataclass(repr=False)
class RequestInfo(Detail):
    """What finds the request in the server's logs."""

    request_id: str = ""
    serving_data: str = ""

    @classmethod
    def new(cls, request_id: str, serving_data: str) -> RequestInfo:
        """From its fields."""
        return cls(request_id, serving_data)


@dataclass(repr=False)
class ResourceInfo(Detail):
    """The resource that the call was about."""

    resource_type: str = ""
    resource_name: str = ""
    owner: str = ""
    description: str = ""

    @classmethod
    def new(
        cls, resource_type: str, resource_name: str, owner: str, description: str
    ) -> ResourceInfo:
        """From its fields."""
        return cls(resource_type, resource_name, owner, description)


@dataclass(repr=False)
class HelpLink(Struct):
    """One page to read."""

    description: str = ""
    url: str = ""

    @classmethod
    def new(cls, description: str, url: str) -> HelpLink:
        """From its fields."""
        return cls(description, url)


@dataclass(repr=False)
class Help(Detail):
    """The pages to read."""

    links: list[HelpLink] = dataclasses.field(default_factory=list)

    @classmethod
    def new(cls, links: Iterable[HelpLink]) -> Help:
        """From its links."""
        return cls(listed(links))

    @classmethod
    def with_link(cls, description: str, url: str) -> Help:
        """With one link."""
        return cls().add_link(description, url)

    def add_link(self, description: str, url: str) -> Help:
        """Add a link."""
        self.links.append(HelpLink.new(description, url))
        return self


@dataclass(repr=False)
class LocalizedMessage(Detail):
    """A text for the user, in their language."""

    locale: str = ""
    message: str = ""

    @classmethod
    def new(cls, locale: str, message: str) -> LocalizedMessage:
        """From its fields."""
        return cls(locale, message)

    @classmethod
    def default(cls) -> LocalizedMessage:
        """With every field empty."""
        return cls()
