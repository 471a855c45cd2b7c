"""The status with which a cancelled context ends its calls."""

from .context import Context
from .status import Code, Status


def status_of_cancelled(context: Context) -> Status | None:
    if not context.isCancelled():
        return None
    cause = context.cancellationCause()
    if cause is None:
        return Status(Code.CANCELLED, "io.grpc.Context was cancelled without error")
    if isinstance(cause, TimeoutError):
        return Status(Code.DEADLINE_EXCEEDED, str(cause) or None, cause)
    status = Status.fromThrowable(cause)
    if status.getCode() is Code.UNKNOWN and status.getCause() is cause:
        return Status(Code.CANCELLED, "Context cancelled", cause)
    return status.withCause(cause)
