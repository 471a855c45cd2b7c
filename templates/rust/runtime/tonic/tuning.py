"""The setters for TCP and HTTP/2 that an endpoint and a server share."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

from ..._shared.transport import options
from .settings import checked_size
from .std import Duration, milliseconds
from .tls import Error

if TYPE_CHECKING:
    from typing_extensions import Self

_FRAME_SIZES = range(2**14, 2**24)
_PROBE_INTERVAL_MS, _PROBES = 75_000, 9
"""Linux's defaults for TCP's keep-alive."""


@dataclass(eq=False, kw_only=True)
class Tuning:
    """Each setter changes the endpoint or the server, and returns it."""

    _FIXED_WINDOW: ClassVar[int]
    """tonic's default, for a window that does not adapt."""
    _SHORTEST_SILENCE_MS: ClassVar[int]
    """The least that `tcp_keepalive` waits before a ping."""

    _options: options.Options = field(default_factory=dict)
    _window: int | None = None
    _is_adaptive: bool | None = None
    _frame_size: int | None = None
    _silence_ms: int | None = None
    _probe_interval_ms: int | None = None
    _probes: int | None = None

    def clone(self) -> Self:
        """A copy."""
        return replace(self, _options=self._options.copy())

    def tcp_keepalive(self, tcp_keepalive: Duration | None) -> Self:
        """Probe the peer after so long a silence, and hang up if it has vanished.

        grpcio has no TCP probes, so these are HTTP/2 pings. A client sends at most one
        in 5 minutes, during a call, since most servers hang up on more. An HTTP/2
        keep-alive interval takes the place of this one.
        """
        self._silence_ms = _optional_milliseconds(tcp_keepalive)
        return self

    def tcp_keepalive_interval(self, tcp_keepalive_interval: Duration | None) -> Self:
        """How long `tcp_keepalive` waits for an answer, for each of its retries."""
        self._probe_interval_ms = _optional_milliseconds(tcp_keepalive_interval)
        return self

    def tcp_keepalive_retries(self, tcp_keepalive_retries: int | None) -> Self:
        """How many intervals `tcp_keepalive` waits for an answer."""
        self._probes = _optional_size(tcp_keepalive_retries)
        return self

    def tcp_nodelay(self, enabled: bool) -> Self:
        """Send small writes at once. grpcio always does, so `False` raises `Error`."""
        if not enabled:
            raise Error("grpcio cannot turn TCP_NODELAY off")
        return self

    def initial_stream_window_size(self, sz: int | None) -> Self:
        """How many bytes the peer may send on a call, ahead of what is being read."""
        self._window = _optional_size(sz)
        return self

    def http2_adaptive_window(self, enabled: bool | None) -> Self:
        """Whether the window follows the link's speed, whatever size it was given.

        By default it does, unless it or the frames are given a size.
        """
        self._is_adaptive = None if enabled is None else bool(enabled)
        return self

    def max_frame_size(self, frame_size: int | None) -> Self:
        """The most bytes that the peer may send in one frame."""
        if frame_size is not None and frame_size not in _FRAME_SIZES:
            raise ValueError(f"a frame has 16384 to 16777215 bytes, not {frame_size}")
        self._frame_size = _optional_size(frame_size)
        return self

    def http2_max_header_list_size(self, size: int | None) -> Self:
        """Refuse to receive metadata of more bytes. The default is 16 KiB."""
        limit = options.TONIC_METADATA_BYTES if size is None else checked_size(size)
        return self._with(options.metadata_limit(limit))

    def _with(self, changes: options.Options) -> Self:
        self._options |= changes
        return self

    def _tuned_options(self) -> options.Options:
        """All the options, whatever the order in which they were set."""
        return self._options | self._window_options() | self._probe_options()

    def _window_options(self) -> options.Options:
        if self._is_adaptive:
            if self._frame_size is not None:
                raise Error("grpcio cannot keep max_frame_size with an adaptive window")
            return {}
        if (self._is_adaptive, self._window, self._frame_size) == (None, None, None):
            return {}
        window = self._FIXED_WINDOW if self._window is None else self._window
        return options.fixed_window(window, self._frame_size or _FRAME_SIZES[0])

    def _probe_options(self) -> options.Options:
        if self._silence_ms is None or options.has_keep_alive(self._options):
            return {}
        silence = max(self._silence_ms, self._SHORTEST_SILENCE_MS)
        # The defaults also stand in for 0, which TCP refuses.
        interval = self._probe_interval_ms or _PROBE_INTERVAL_MS
        patience = min(interval * (self._probes or _PROBES), options.NEVER)
        return options.with_keep_alive(options.ping_timeout(patience), silence)


def _optional_milliseconds(duration: Duration | None) -> int | None:
    return None if duration is None else milliseconds(duration)


def _optional_size(size: int | None) -> int | None:
    return None if size is None else checked_size(size)
