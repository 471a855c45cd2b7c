"""The settings of one call."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, overload

from ...lang.arguments import wrong_type
from ...lang.exceptions import IllegalArgumentException, UnsupportedOperationException
from ..common.context import Deadline
from ..common.grpcio import grpc
from ..threads.concurrency import TimeUnit
from ..threads.executors import AnyExecutor, checked_executor
from .call_credentials import CallCredentials
from .client_call import StubListener

T = TypeVar("T")
V = TypeVar("V")

AnyCredentials: TypeAlias = "CallCredentials | grpc.CallCredentials"


class CallOptions:
    """Immutable: start from `DEFAULT`, and each `with` method returns a copy."""

    class Key(Generic[T]):
        """Names an option of your own, for interceptors. It equals only itself."""

        def __init__(self, name: str, default: Any) -> None:
            if not isinstance(name, str):
                raise wrong_type(name, "str")
            self._name = name
            self._default: T = default

        @staticmethod
        def create(name: str, /) -> CallOptions.Key[Any]:
            """Returns a new key, whose default is None. The name is for display."""
            return CallOptions.Key(name, None)

        @staticmethod
        def createWithDefault(name: str, default: V, /) -> CallOptions.Key[V]:
            """Returns a new key that has `default` where it is not set."""
            return CallOptions.Key(name, default)

        of = createWithDefault

        def getDefault(self) -> T | None:
            """Returns the value where it is not set."""
            return self._default

        def toString(self) -> str:
            """Returns the name."""
            return self._name

        __repr__ = toString

    DEFAULT: ClassVar[CallOptions]

    _deadline: Deadline | None = None
    _wait_for_ready: bool | None = None
    _compressor: str | None = None
    _credentials: CallCredentials | None = None
    _grpcio_credentials: Any = None
    _executor: AnyExecutor | None = None
    _inbound_limit: int | None = None
    _outbound_limit: int | None = None
    _ready_threshold: int | None = None
    _custom: Mapping[Any, Any] = MappingProxyType({})
    _stub: StubListener | None = None
    """The listener at the far end of the interceptors."""

    def withDeadline(self, deadline: Deadline | None, /) -> CallOptions:
        """Returns options whose call fails with DEADLINE_EXCEEDED at `deadline`."""
        if not isinstance(deadline, Deadline | None):
            raise wrong_type(deadline, "a Deadline")
        return self._with(_deadline=deadline)

    @overload
    def withDeadlineAfter(self, duration: float, unit: TimeUnit, /) -> CallOptions: ...
    @overload
    def withDeadlineAfter(self, duration: timedelta, /) -> CallOptions: ...
    def withDeadlineAfter(self, duration: Any, unit: Any = None, /) -> CallOptions:
        """Returns options with a deadline that counts from now."""
        if isinstance(duration, timedelta):
            duration, unit = duration.total_seconds(), TimeUnit.SECONDS
        return self._with(_deadline=Deadline.after(duration, unit))

    def getDeadline(self) -> Deadline | None:
        """Returns the deadline, or None."""
        return self._deadline

    def withWaitForReady(self) -> CallOptions:
        """Returns options whose call waits for a connection, and does not fail fast."""
        return self._with(_wait_for_ready=True)

    def withoutWaitForReady(self) -> CallOptions:
        """Returns options whose call fails fast, whatever the service config says."""
        return self._with(_wait_for_ready=False)

    def isWaitForReady(self) -> bool:
        """Returns whether `withWaitForReady` holds."""
        return bool(self._wait_for_ready)

    def withCompression(self, name: str | None, /) -> CallOptions:
        """Returns options that compress with "gzip", or not with "identity"."""
        if not isinstance(name, str | None):
            raise wrong_type(name, "str")
        return self._with(_compressor=name)

    def getCompressor(self) -> str | None:
        """Returns the name of the compressor, or None."""
        return self._compressor

    def withCallCredentials(self, credentials: AnyCredentials | None, /) -> CallOptions:
        """Returns options with Java's credentials, or with grpcio's, which need TLS."""
        if isinstance(credentials, CallCredentials | None):
            return self._with(_credentials=credentials, _grpcio_credentials=None)
        if not isinstance(credentials, grpc.CallCredentials):
            raise wrong_type(credentials, "CallCredentials or a grpc.CallCredentials")
        return self._with(_credentials=None, _grpcio_credentials=credentials)

    def getCredentials(self) -> AnyCredentials | None:
        """Returns the credentials, or None."""
        return self._credentials or self._grpcio_credentials

    def withExecutor(self, executor: AnyExecutor | None, /) -> CallOptions:
        """Returns options whose listener runs on `executor`, and not the channel's."""
        given = None if executor is None else checked_executor(executor)
        return self._with(_executor=given)

    def getExecutor(self) -> AnyExecutor | None:
        """Returns the executor, or None."""
        return self._executor

    def withMaxInboundMessageSize(self, size: int, /) -> CallOptions:
        """Returns options whose responses may have this many bytes."""
        return self._with(_inbound_limit=_checked_size(size))

    def getMaxInboundMessageSize(self) -> int | None:
        """Returns the limit on a response, or None for the channel's."""
        return self._inbound_limit

    def withMaxOutboundMessageSize(self, size: int, /) -> CallOptions:
        """Returns options that cancel the call if a request has more bytes."""
        return self._with(_outbound_limit=_checked_size(size))

    def getMaxOutboundMessageSize(self) -> int | None:
        """Returns the limit on a request, or None."""
        return self._outbound_limit

    def withOnReadyThreshold(self, size: int, /) -> CallOptions:
        """Returns options whose call is not ready while this many bytes are queued."""
        if size <= 0:
            raise IllegalArgumentException(f"numBytes must be positive: {size}")
        return self._with(_ready_threshold=size)

    def clearOnReadyThreshold(self) -> CallOptions:
        """Returns options without a threshold."""
        return self._with(_ready_threshold=None)

    def getOnReadyThreshold(self) -> int | None:
        """Returns the threshold, or None."""
        return self._ready_threshold

    def withOption(self, key: Key[T], value: T, /) -> CallOptions:
        """Returns options that also have this value."""
        if value is None:
            raise wrong_type(value, "a value")
        return self._with(_custom={**self._custom, _checked_key(key): value})

    def getOption(self, key: Key[T], /) -> T | None:
        """Returns the value of `key`, or its default."""
        value: T | None = self._custom.get(_checked_key(key), key._default)
        return value

    def withAuthority(self, authority: str | None, /) -> CallOptions:
        """Raises unless `authority` is None: grpcio has one for each channel."""
        if authority is not None:
            raise UnsupportedOperationException(
                "grpcio has no authority for one call: use overrideAuthority"
            )
        return self

    def getAuthority(self) -> str | None:
        """Returns None, which stands for the channel's."""
        return None

    def toString(self) -> str:
        """Returns the options that are set."""
        return repr(self)

    def __repr__(self) -> str:
        # Credentials show only their class, since they hold secrets.
        shown = (
            f"{name[1:]}={type(value).__name__ if 'credentials' in name else value}"
            for name, value in vars(self).items()
            if value is not None and name != "_stub"
        )
        return f"CallOptions{{{', '.join(shown)}}}"

    def _with(self, **changes: Any) -> CallOptions:
        options = CallOptions()
        options.__dict__ = self.__dict__ | changes
        return options


CallOptions.DEFAULT = CallOptions()


def checked_options(options: CallOptions) -> CallOptions:
    if not isinstance(options, CallOptions):
        raise wrong_type(options, "CallOptions")
    return options


def _checked_key(key: CallOptions.Key[T]) -> CallOptions.Key[T]:
    if not isinstance(key, CallOptions.Key):
        raise wrong_type(key, "a CallOptions.Key")
    return key


def _checked_size(size: int) -> int:
    if size < 0:
        raise IllegalArgumentException(f"invalid maxsize {size}")
    return size
