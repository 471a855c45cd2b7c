"""A message, or a stream of them, together with its metadata."""

from __future__ import annotations

from collections.abc import AsyncIterable, Callable, Iterable
from typing import Any, Generic, TypeAlias, TypeVar
from urllib.parse import unquote

from ..._shared.transport.pem import certificates_in
from .metadata import MetadataMap
from .std import TIMEOUT_KEY, Duration, SocketAddr, timeout_header

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Extensions:
    """One value of each type. They stay in this process."""

    __slots__ = ("_values",)

    def __init__(self) -> None:
        self._values: dict[type, Any] = {}

    @classmethod
    def new(cls) -> Extensions:
        """No values."""
        return cls()

    default = new

    def insert(self, val: T) -> T | None:
        """Store a value, and return the earlier one of its type."""
        old = self.get(type(val))
        self._values[type(val)] = val
        return old

    def get(self, cls: type[T]) -> T | None:
        """The value of a type: Rust's `get::<T>()`."""
        return self._values.get(cls)

    def remove(self, cls: type[T]) -> T | None:
        """Take out the value of a type."""
        old: T | None = self._values.pop(cls, None)
        return old

    def clone(self) -> Extensions:
        """A copy, with the same values."""
        other = Extensions()
        other._values = self._values.copy()
        return other


class _Envelope(Generic[T_co]):
    # Most calls never look at these, so each is made when it is asked for.
    _metadata: MetadataMap | None = None
    _extensions: Extensions | None = None

    def __init__(self, message: T_co) -> None:
        self._message = message

    def get_ref(self) -> T_co:
        """The message."""
        return self._message

    get_mut = get_ref
    into_inner = get_ref

    def metadata(self) -> MetadataMap:
        """The metadata, which may be changed."""
        if self._metadata is None:
            self._metadata = self._received_metadata()
        return self._metadata

    metadata_mut = metadata

    def extensions(self) -> Extensions:
        """The extensions, which may be changed."""
        if self._extensions is None:
            self._extensions = Extensions()
        return self._extensions

    extensions_mut = extensions

    def _received_metadata(self) -> MetadataMap:
        raise NotImplementedError

    def _holding(self, message: object) -> Any:
        other = type(self)(self._message)
        vars(other).update(vars(self), _message=message)
        return other

    def __repr__(self) -> str:
        fields = f"metadata: {self.metadata()!r}, message: {self._message!r}"
        return f"{type(self).__name__} {{ {fields}, extensions: Extensions }}"


class Request(_Envelope[T_co]):
    """What a client sends and a handler gets."""

    _context: Any = None
    """grpcio's, on a server."""

    @staticmethod
    def new(message: T) -> Request[T]:
        """A request without metadata."""
        return Request(message)

    @staticmethod
    def from_parts(
        metadata: MetadataMap, extensions: Extensions, message: T
    ) -> Request[T]:
        """The reverse of `into_parts`."""
        request = Request(message)
        request._metadata, request._extensions = metadata, extensions
        return request

    def into_parts(self) -> tuple[MetadataMap, Extensions, T_co]:
        """The metadata, the extensions and the message."""
        return self.metadata(), self.extensions(), self._message

    def map(self, f: Callable[[T_co], T]) -> Request[T]:
        """The same request with another message."""
        request: Request[T] = self._holding(f(self._message))
        return request

    def set_timeout(self, deadline: Duration) -> None:
        """End the call with `DeadlineExceeded` if it takes longer than this."""
        self.metadata().insert(TIMEOUT_KEY, timeout_header(deadline))

    def remote_addr(self) -> SocketAddr | None:
        """The client's address, on a server that listens on TCP."""
        peer = self._context.peer() if self._context else ""
        scheme, _, address = peer.partition(":")
        return SocketAddr(unquote(address)) if scheme in ("ipv4", "ipv6") else None

    def peer_certs(self) -> list[bytes] | None:
        """The client's certificates in DER, its own first, on a server that asks."""
        facts = self._context.auth_context() if self._context else {}
        own = certificates_in(b"".join(facts.get("x509_pem_cert", ())))
        chain = certificates_in(b"".join(facts.get("x509_pem_cert_chain", ())))
        # Whether the chain starts with the client's own depends on the TLS library.
        return (chain if chain[:1] == own else own + chain) or None

    def _received_metadata(self) -> MetadataMap:
        if self._context is None:
            return MetadataMap()
        metadata = MetadataMap._received(self._context.invocation_metadata())
        # grpcio takes this header out. With it, a request passes its deadline on.
        if (remaining := self._context.time_remaining()) is not None:
            metadata.insert(TIMEOUT_KEY, timeout_header(max(remaining, 0)))
        return metadata


class Response(_Envelope[T_co]):
    """What a handler returns and a client gets."""

    _received: tuple[Any, ...] = ()
    """grpcio's headers and trailers, on a client."""

    @staticmethod
    def new(message: T) -> Response[T]:
        """A response without metadata."""
        return Response(message)

    @staticmethod
    def from_parts(
        metadata: MetadataMap, message: T, extensions: Extensions
    ) -> Response[T]:
        """The reverse of `into_parts`."""
        response = Response(message)
        response._metadata, response._extensions = metadata, extensions
        return response

    def into_parts(self) -> tuple[MetadataMap, T_co, Extensions]:
        """The metadata, the message and the extensions."""
        return self.metadata(), self._message, self.extensions()

    def map(self, f: Callable[[T_co], T]) -> Response[T]:
        """The same response with another message."""
        response: Response[T] = self._holding(f(self._message))
        return response

    def _received_metadata(self) -> MetadataMap:
        return MetadataMap._received(*self._received)


IntoRequest: TypeAlias = T | Request[T]
IntoStreamingRequest: TypeAlias = (
    AsyncIterable[T] | Iterable[T] | Request[AsyncIterable[T] | Iterable[T]]
)
