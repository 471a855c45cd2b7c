"""A `google.rpc.Status`, which has details, in the trailers of a failed call."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...._shared.loading import pool
from ...lang.arguments import ABSENT, wrong_type
from ...lang.exceptions import IllegalArgumentException
from ..common.metadata import Metadata
from ..common.status import Status, StatusException, StatusRuntimeException, _carrier
from .proto_utils import ProtoUtils

if TYPE_CHECKING:
    from ....com.google.rpc import Status as RichStatus  # type: ignore[attr-defined, import-not-found, import-untyped, unused-ignore] # isort: skip

# By its name in the schema, since the user's own copy may be in any Java package.
_RichStatus: Any = pool.wrapper_class(pool.find_message("google.rpc.Status"))
_DETAILS: Metadata.Key[RichStatus] = Metadata.Key.of(
    "grpc-status-details-bin",
    ProtoUtils.metadataMarshaller(_RichStatus.getDefaultInstance()),
)


class StatusProto:
    """Turns a `com.google.rpc.Status` into an exception, and back."""

    @staticmethod
    def toStatusRuntimeException(
        status: RichStatus, trailers: Metadata = ABSENT, /
    ) -> StatusRuntimeException:
        """Returns an exception for `onError`. It puts the status into `trailers`."""
        return _plain(status).asRuntimeException(_put(status, trailers))

    @staticmethod
    def toStatusException(
        status: RichStatus,
        trailers: Metadata = ABSENT,
        cause: BaseException | None = None,
        /,
    ) -> StatusException:
        """As `toStatusRuntimeException`, but of the kind that Java checks."""
        return _plain(status).withCause(cause).asException(_put(status, trailers))

    @staticmethod
    def fromThrowable(error: BaseException, /) -> RichStatus | None:
        """Returns the status in an exception or its causes, or None."""
        if not isinstance(error, BaseException):
            raise wrong_type(error, "an exception")
        if carrier := _carrier(error):
            status, trailers = carrier.getStatus(), carrier.getTrailers()
            return StatusProto.fromStatusAndTrailers(status, trailers)
        return None

    @staticmethod
    def fromStatusAndTrailers(
        status: Status, trailers: Metadata | None, /
    ) -> RichStatus:
        """Returns the status in the trailers, or else one without details."""
        if not isinstance(status, Status):
            raise wrong_type(status, "an io.grpc.Status")
        code = status.getCode().value()
        found = None if trailers is None else trailers.get(_DETAILS)
        if found is None:
            builder = _RichStatus.newBuilder().setCode(code)
            plain: RichStatus = builder.setMessage(
                status.getDescription() or ""
            ).build()
            return plain
        if found.getCode() != code:
            raise IllegalArgumentException(
                "com.google.rpc.Status code must match gRPC status code"
            )
        return found


def _plain(status: Any) -> Status:
    if not isinstance(status, _RichStatus):
        raise wrong_type(status, "a com.google.rpc.Status")
    plain = Status.fromCodeValue(status.getCode())
    if plain.getCode().value() != status.getCode():
        raise IllegalArgumentException("invalid status code")
    return plain.withDescription(status.getMessage())


def _put(status: RichStatus, trailers: Metadata) -> Metadata:
    if trailers is ABSENT:
        trailers = Metadata()
    elif not isinstance(trailers, Metadata):
        raise wrong_type(trailers, "Metadata")
    trailers.discardAll(_DETAILS)
    trailers.put(_DETAILS, status)
    return trailers
