"""How a call ends."""

from __future__ import annotations

import enum
from typing import Any

from ..lang import debug
from .metadata import MetadataMap

_DETAILS_KEY = "grpc-status-details-bin"
_DESCRIPTIONS = (
    "The operation completed successfully",
    "The operation was cancelled",
    "Unknown error",
    "Client specified an invalid argument",
    "Deadline expired before operation could complete",
    "Some requested entity was not found",
    "Some entity that we attempted to create already exists",
    "The caller does not have permission to execute the specified operation",
    "Some resource has been exhausted",
    "The system is not in a state required for the operation's execution",
    "The operation was aborted",
    "Operation was attempted past the valid range",
    "Operation is not implemented or not supported",
    "Internal error",
    "The service is currently unavailable",
    "Unrecoverable data loss or corruption",
    "The request does not have valid authentication credentials",
)


class Code(enum.IntEnum):
    """gRPC's status codes."""

    Ok = 0
    Cancelled = 1
    Unknown = 2
    InvalidArgument = 3
    DeadlineExceeded = 4
    NotFound = 5
    AlreadyExists = 6
    PermissionDenied = 7
    ResourceExhausted = 8
    FailedPrecondition = 9
    Aborted = 10
    OutOfRange = 11
    Unimplemented = 12
    Internal = 13
    Unavailable = 14
    DataLoss = 15
    Unauthenticated = 16

    @classmethod
    def from_i32(cls, i: int) -> Code:
        """The code with this number, or else `Unknown`."""
        return cls(i) if 0 <= i < len(cls) else cls.Unknown

    def description(self) -> str:
        """What it means, in a sentence."""
        return _DESCRIPTIONS[self]

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.description()

    def __format__(self, spec: str) -> str:
        return self.name if spec in ("?", "#?") else format(str(self), spec)


class Status(Exception):
    """The `Err` of a call: a handler raises it, and so does the client's method."""

    def __init__(self, code: Code, message: str) -> None:
        if not isinstance(message, str):
            raise TypeError(f"expected str, got {type(message).__name__}")
        super().__init__(code, message)
        self._code = Code(code)
        self._message = str(message)
        self._details = b""
        self._metadata = MetadataMap()

    @classmethod
    def new(cls, code: Code, message: str) -> Status:
        """A status with any code."""
        return cls(code, message)

    @classmethod
    def with_details(cls, code: Code, message: str, details: bytes) -> Status:
        """A status with binary details, usually an encoded `google.rpc.Status`."""
        return cls.with_details_and_metadata(code, message, details, MetadataMap())

    @classmethod
    def with_metadata(cls, code: Code, message: str, metadata: MetadataMap) -> Status:
        """A status with trailers."""
        return cls.with_details_and_metadata(code, message, b"", metadata)

    @classmethod
    def with_details_and_metadata(
        cls, code: Code, message: str, details: bytes, metadata: MetadataMap
    ) -> Status:
        """A status with binary details and trailers."""
        status = cls(code, message)
        status._details = bytes(memoryview(details))
        status._metadata = metadata.clone()
        return status

    @classmethod
    def _received(cls, error: Any) -> Status:
        """The status in grpcio's `AioRpcError`."""
        code, trailers = error.code().value[0], error.trailing_metadata()
        return cls._of_trailers(code, error.details(), trailers)

    @classmethod
    def _of_trailers(cls, code: int, message: str | None, trailers: Any) -> Status:
        status = cls(Code.from_i32(code), message or "")
        metadata = MetadataMap._received(trailers)
        status._details = bytes(metadata.remove_bin(_DETAILS_KEY) or b"")
        status._metadata = metadata
        return status

    def _trailers(self) -> tuple[tuple[str, Any], ...]:
        details = ((_DETAILS_KEY, self._details),) if self._details else ()
        return self._metadata._to_send() + details

    @classmethod
    def ok(cls, message: str) -> Status:
        """The operation completed successfully."""
        return cls(Code.Ok, message)

    @classmethod
    def cancelled(cls, message: str) -> Status:
        """The operation was cancelled."""
        return cls(Code.Cancelled, message)

    @classmethod
    def unknown(cls, message: str) -> Status:
        """Unknown error."""
        return cls(Code.Unknown, message)

    @classmethod
    def invalid_argument(cls, message: str) -> Status:
        """Client specified an invalid argument."""
        return cls(Code.InvalidArgument, message)

    @classmethod
    def deadline_exceeded(cls, message: str) -> Status:
        """Deadline expired before operation could complete."""
        return cls(Code.DeadlineExceeded, message)

    @classmethod
    def not_found(cls, message: str) -> Status:
        """Some requested entity was not found."""
        return cls(Code.NotFound, message)

    @classmethod
    def already_exists(cls, message: str) -> Status:
        """Some entity that we attempted to create already exists."""
        return cls(Code.AlreadyExists, message)

    @classmethod
    def permission_denied(cls, message: str) -> Status:
        """The caller does not have permission to execute the specified operation."""
        return cls(Code.PermissionDenied, message)

    @classmethod
    def resource_exhausted(cls, message: str) -> Status:
        """Some resource has been exhausted."""
        return cls(Code.ResourceExhausted, message)

    @classmethod
    def failed_precondition(cls, message: str) -> Status:
        """The system is not in a state required for the operation's execution."""
        return cls(Code.FailedPrecondition, message)

    @classmethod
    def aborted(cls, message: str) -> Status:
        """The operation was aborted."""
        return cls(Code.Aborted, message)

    @classmethod
    def out_of_range(cls, message: str) -> Status:
        """Operation was attempted past the valid range."""
        return cls(Code.OutOfRange, message)

    @classmethod
    def unimplemented(cls, message: str) -> Status:
        """Operation is not implemented or not supported."""
        return cls(Code.Unimplemented, message)

    @classmethod
    def internal(cls, message: str) -> Status:
        """Internal error."""
        return cls(Code.Internal, message)

    @classmethod
    def unavailable(cls, message: str) -> Status:
        """The service is currently unavailable."""
        return cls(Code.Unavailable, message)

    @classmethod
    def data_loss(cls, message: str) -> Status:
        """Unrecoverable data loss or corruption."""
        return cls(Code.DataLoss, message)

    @classmethod
    def unauthenticated(cls, message: str) -> Status:
        """The request does not have valid authentication credentials."""
        return cls(Code.Unauthenticated, message)

    def code(self) -> Code:
        """What kind of end it is."""
        return self._code

    def message(self) -> str:
        """The text for people."""
        return self._message

    def details(self) -> bytes:
        """The binary details, which may be empty."""
        return self._details

    def metadata(self) -> MetadataMap:
        """The trailers."""
        return self._metadata

    metadata_mut = metadata

    def to_string(self) -> str:
        """The code's description and the message."""
        message = f", message: {debug.string(self._message)}" if self._message else ""
        return f"code: '{self._code}'{message}"

    def __str__(self) -> str:
        return self.to_string()

    def __repr__(self) -> str:
        fields = [f"code: {self._code!r}"]
        if self._message:
            fields.append(f"message: {debug.string(self._message)}")
        if self._details:
            fields.append(f'details: b"{repr(self._details)[2:-1]}"')
        if self._metadata:
            fields.append(f"metadata: {self._metadata!r}")
        return debug.struct("Status", [*fields, "source: None"], False)
