"""How a call ends."""

from __future__ import annotations

import enum
import errno
from typing import Any, cast

from ..lang import debug
from .grpcio import grpc
from .metadata import MetadataMap
from .status_ext import StatusExt
from .tls import ConnectError, checked_type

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

    @classmethod
    def from_(cls, i: int) -> Code:
        """Rust's `from`, which is `from_i32`."""
        return cls.from_i32(i)

    def description(self) -> str:
        """What it means, in a sentence."""
        return _DESCRIPTIONS[self]

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.description()

    def __format__(self, spec: str) -> str:
        return self.name if spec in ("?", "#?") else format(str(self), spec)


_IO_CODES: dict[type[Exception] | int, Code] = {
    BrokenPipeError: Code.Internal,
    BlockingIOError: Code.Internal,
    InterruptedError: Code.Internal,
    ConnectionRefusedError: Code.Unavailable,
    ConnectionResetError: Code.Unavailable,
    errno.ENOTCONN: Code.Unavailable,
    errno.EADDRINUSE: Code.Unavailable,
    errno.EADDRNOTAVAIL: Code.Unavailable,
    FileExistsError: Code.AlreadyExists,
    ConnectionAbortedError: Code.Aborted,
    errno.EINVAL: Code.InvalidArgument,
    FileNotFoundError: Code.NotFound,
    PermissionError: Code.PermissionDenied,
    TimeoutError: Code.DeadlineExceeded,
    EOFError: Code.OutOfRange,
}
"""By an error's class or number, as tonic has them by its `ErrorKind`."""


class Status(StatusExt, Exception):
    """The `Err` of a call: a handler raises it, and so does the client's method."""

    _source: BaseException | None = None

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
        try:
            status._details = bytes(memoryview(details))
        except TypeError:
            raise TypeError(
                f"expected bytes, got {type(details).__name__}: use with_error_details "
                "for ErrorDetails, with_error_details_vec for a list of details, or "
                "a message's encode_to_vec()"
            ) from None
        status._metadata = metadata.clone()
        return status

    @classmethod
    def from_error(cls, err: BaseException) -> Status:
        """The status in an exception or its causes, or else `Unknown` with its text."""
        return cls._found_in(err) or cls.unknown(str(err)).set_source(err)

    @classmethod
    def try_from_error(cls, err: BaseException) -> Status:
        """The status in an exception or its causes. If there is none, raises `err`."""
        if status := cls._found_in(err):
            return status
        raise err

    @classmethod
    def from_(cls, err: OSError | EOFError) -> Status:
        """The status of a failed read or write, such as `NotFound` for a lost file."""
        if not isinstance(err, OSError | EOFError):
            raise TypeError(f"expected OSError, got {type(err).__name__}")
        keys: list[Any] = [*type(err).__mro__, getattr(err, "errno", None)]
        codes = (_IO_CODES[key] for key in keys if key in _IO_CODES)
        return cls(next(codes, Code.Unknown), str(err))

    @classmethod
    def _found_in(cls, err: BaseException) -> Status | None:
        if isinstance(checked_type(err, BaseException), Status):
            return cast(Status, err)
        chain = [err]
        for each in chain:
            if isinstance(each, Status):
                parts = each._code, each._message, each._details, each._metadata
                return cls.with_details_and_metadata(*parts).set_source(err)
            if isinstance(each, ConnectError):
                return cls.unavailable(str(each)).set_source(err)
            if isinstance(each, grpc.aio.AioRpcError):
                return cls._received(each).set_source(err)
            if each.__cause__ is not None and each.__cause__ not in chain:
                chain.append(each.__cause__)
        return None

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

    def source(self) -> BaseException | None:
        """The error that it was made from. It stays in this process."""
        return self._source

    def set_source(self, source: BaseException) -> Status:
        """Note the error that it was made from."""
        self._source = checked_type(source, BaseException)
        return self

    def to_string(self) -> str:
        """The code's description and the message."""
        message = f", message: {debug.string(self._message)}" if self._message else ""
        source = "" if self._source is None else f", source: {self._source!r}"
        return f"code: '{self._code}'{message}{source}"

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
        source = "None" if self._source is None else f"Some({self._source!r})"
        return debug.struct("Status", [*fields, f"source: {source}"], False)
