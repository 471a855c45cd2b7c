"""The messages of `google.rpc`, which `tonic_types.pb` names too."""

from ...google.rpc import (
    BadRequest,
    DebugInfo,
    ErrorInfo,
    Help,
    LocalizedMessage,
    PreconditionFailure,
    QuotaFailure,
    RequestInfo,
    ResourceInfo,
    RetryInfo,
    Status,
)
from ...google.rpc.bad_request import FieldViolation
from ...google.rpc.help import Link
from ...google.rpc.precondition_failure import Violation as PreconditionViolation
from ...google.rpc.quota_failure import Violation as QuotaViolation

__all__ = [
    "BadRequest",
    "DebugInfo",
    "ErrorInfo",
    "FieldViolation",
    "Help",
    "Link",
    "LocalizedMessage",
    "PreconditionFailure",
    "PreconditionViolation",
    "QuotaFailure",
    "QuotaViolation",
    "RequestInfo",
    "ResourceInfo",
    "RetryInfo",
    "Status",
]
