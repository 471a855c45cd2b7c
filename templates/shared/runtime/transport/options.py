"""grpcio's channel arguments, set so that it behaves as grpc-java or tonic does.

docs/grpc.md compares each default with both originals.
"""

from __future__ import annotations

from typing import TypeAlias

Options: TypeAlias = dict[str, int | str]

NEVER = 2**31 - 1
"""The largest value of an argument, which means no limit."""
RECEIVE_LIMIT = "grpc.max_receive_message_length"
MESSAGE_BYTES = 4 * 1024 * 1024
"""What both originals receive by default."""
TONIC_METADATA_BYTES = 16 * 1024
PING_TIMEOUT_MS = 20_000
"""How long both wait by default for the answer to a keep-alive ping."""

NEGOTIATED_COMPRESSION: Options = {"grpc.default_compression_level": 1}
"""A server compresses each message, with an encoding that its client has offered.

grpcio's `set_compression` does not ask the client. So a server that may compress has
this, and a call that should not does `disable_next_message_compression` each time.
"""
NEGOTIATED_DEFLATE: Options = {"grpc.default_compression_level": 3}
"""The same, but of the offered encodings it prefers deflate to gzip."""


def metadata_limit(size: int) -> Options:
    """Between its two limits grpcio refuses calls at random, so they are the same."""
    return {"grpc.max_metadata_size": size, "grpc.absolute_max_metadata_size": size}


def ping_timeout(milliseconds: int) -> Options:
    """How long to wait for the answer to a ping."""
    return {
        "grpc.keepalive_timeout_ms": milliseconds,
        "grpc.http2.ping_timeout_ms": milliseconds,
    }


def with_keep_alive(options: Options, milliseconds: int) -> Options:
    """`options`, with a ping after so long a silence."""
    pinging = {**options, "grpc.keepalive_time_ms": milliseconds}
    return ping_timeout(PING_TIMEOUT_MS) | pinging


def has_keep_alive(options: Options) -> bool:
    """Whether these options make an end ping."""
    return options.get("grpc.keepalive_time_ms", NEVER) != NEVER


def fixed_window(window: int, frame_size: int) -> Options:
    """What the peer may send ahead on a call, and in one frame, in bytes."""
    return {
        # Else both follow the speed of the link.
        "grpc.http2.bdp_probe": 0,
        "grpc.http2.lookahead_bytes": window,
        "grpc.http2.max_frame_size": frame_size,
    }


def connect_timeout(milliseconds: int) -> Options:
    """How long an attempt to connect may take, which this name hides."""
    return {"grpc.min_reconnect_backoff_ms": milliseconds}


def receive_ceiling(limit: int) -> int:
    """The `RECEIVE_LIMIT` of a channel on which a client may have this `limit`.

    Only that argument stops a message while it is being decompressed, and each value
    of it costs a connection. So limits are rounded up, to at most twice their size.
    """
    return min(max(MESSAGE_BYTES, 1 << (limit - 1).bit_length()), NEVER)


_BOTH_ENDS: Options = {
    RECEIVE_LIMIT: MESSAGE_BYTES,
    # Else pings stop after two, on a call that is idle.
    "grpc.http2.max_pings_without_data": 0,
}
_CHANNEL: Options = {
    **_BOTH_ENDS,
    # Neither original reads `http_proxy`.
    "grpc.enable_http_proxy": 0,
    # Else channels share connections, and one fails while another waits to retry.
    "grpc.use_local_subchannel_pool": 1,
}
_SERVER: Options = {
    **_BOTH_ENDS,
    # Else a second server on the port would silently get half of the calls.
    "grpc.so_reuseport": 0,
    # Else calls are shed once 1,000 wait for a handler, or one has waited for 30 s.
    "grpc.server.max_pending_requests": NEVER,
    "grpc.server.max_pending_requests_hard_limit": NEVER,
    "grpc.server_max_unrequested_time_in_server": NEVER,
    # Else a call that keeps to `max_concurrent_streams` can still be refused.
    "grpc.http.overload_protection": 0,
    # Else a refusal is held back for up to a second.
    "grpc.http.tarpit": 0,
}

JAVA_CHANNEL: Options = {
    **_CHANNEL,
    **metadata_limit(8 * 1024),
    # A call that has sent more is not retried.
    "grpc.per_rpc_retry_buffer_size": 1024 * 1024,
}
JAVA_SERVER: Options = {
    **_SERVER,
    **metadata_limit(8 * 1024),
    # Any handler may ask for it.
    **NEGOTIATED_COMPRESSION,
}
TONIC_CHANNEL: Options = {
    **_CHANNEL,
    **metadata_limit(TONIC_METADATA_BYTES),
    # tonic reconnects on the next call. grpcio does on a timer, even with no calls,
    # so this is soon enough for a caller, and spares a server that is down.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 500,
    # The server may be back at another address.
    "grpc.dns_min_time_between_resolutions_ms": 1000,
    # tonic keeps a connection that is not in use.
    "grpc.client_idle_timeout_ms": NEVER,
}
TONIC_SERVER: Options = {
    **_SERVER,
    **metadata_limit(TONIC_METADATA_BYTES),
    # tonic answers any number of pings, where grpcio hangs up, and sends none.
    "grpc.http2.max_ping_strikes": 0,
    "grpc.keepalive_time_ms": NEVER,
    # Once asked to ping, it does so with no call open too.
    "grpc.keepalive_permit_without_calls": 1,
}
