"""Service configs: from Java's parsed JSON to the text that grpcio reads."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...._shared.transport.options import JAVA_CHANNEL
from ...lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    UnsupportedOperationException,
)
from ..common.grpcio import grpc

_CODE_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}
_LEAST_BACKOFF = 0.01
"""Seconds. With a backoff near a millisecond, grpcio can hang a call."""
MOST_ATTEMPTS = 5
"""Java's default, and the most that grpcio makes."""
_LONGEST_TIMEOUT = 100 * 365 * 24 * 3600
"""Seconds, as in Java. A much longer one overflows in grpcio."""


class ServiceConfig(NamedTuple):
    """A config, split between grpcio and the calls."""

    text: str
    """For grpcio. It has no timeouts, which grpcio ends early and does not send."""
    timeouts: dict[str, float | None]
    """Seconds by "service/method", by "service/", and by "/" for the default."""


def plain(value: object) -> Any:
    """A copy. Java wants each number as a `Double`, and grpcio refuses `5.0`."""
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [plain(each) for each in value]
    if not isinstance(value, str | int | float | None):
        raise IllegalArgumentException(f"A service config cannot hold {value!r}")
    return int(value) if isinstance(value, float) and value.is_integer() else value


def prepared(config: dict[str, Any], *, retries: bool, attempts: int) -> ServiceConfig:
    """Splits a config; raises if it is invalid, or asks what grpcio cannot do."""
    config = plain(config)
    methods = config.get("methodConfig")
    for method in methods if isinstance(methods, list) else ():
        if isinstance(method, dict):
            _adapt_method(method, retries)
    if fault := _fault_in(json.dumps(config)):
        raise IllegalStateException(f"Default config is invalid: {fault}")
    timeouts: dict[str, float | None] = {}
    for method in methods or ():
        timeouts |= _take_timeouts(method)
        if attempts < 2:
            method.pop("retryPolicy", None)
        elif policy := method.get("retryPolicy"):
            _limit_attempts(policy, attempts)
            _limit_shrinking(policy)
    return ServiceConfig(json.dumps(config), timeouts)


def check_policy(name: str) -> None:
    """Raises for a load balancer that grpcio would replace with its default."""
    if _fault_in(json.dumps({"loadBalancingConfig": [{name: {}}]})):
        raise IllegalStateException(f"There is no load balancing policy {name!r}")


def _adapt_method(method: dict[str, Any], retries: bool) -> None:
    if not retries:
        method.pop("retryPolicy", None)  # Java does not look at it then.
        return
    policy = method.get("retryPolicy")
    if not isinstance(policy, dict):
        _refuse("hedgingPolicy", method, "a retryPolicy")
        return
    _refuse("perAttemptRecvTimeout", policy, "a deadline")
    if isinstance(codes := policy.get("retryableStatusCodes"), list):
        codes[:] = [_CODE_NAMES.get(c, c) if type(c) is int else c for c in codes]
        if "OK" in codes:
            raise IllegalStateException("Default config is invalid: OK is retryable")
    for key in ("initialBackoff", "maxBackoff"):
        if _is_too_short(policy.get(key)):
            policy[key] = f"{_LEAST_BACKOFF}s"


def _take_timeouts(method: dict[str, Any]) -> dict[str, float | None]:
    """Removes the timeout of a valid entry, and returns it under each of its names."""
    text = method.pop("timeout", None)
    timeout = None if text is None else min(_seconds(text), _LONGEST_TIMEOUT)
    return {
        f"{name.get('service') or ''}/{name.get('method') or ''}": timeout
        for name in method.get("name") or ()
    }


def _limit_attempts(policy: dict[str, Any], attempts: int) -> None:
    policy["maxAttempts"] = min(int(policy["maxAttempts"]), attempts)
    if policy["maxAttempts"] > MOST_ATTEMPTS:
        raise UnsupportedOperationException(
            f"grpcio makes at most {MOST_ATTEMPTS} attempts: lower maxRetryAttempts"
        )


def _limit_shrinking(policy: dict[str, Any]) -> None:
    """Raises a multiplier that would take the last backoff below the least."""
    first = min(_seconds(policy["initialBackoff"]), _seconds(policy["maxBackoff"]))
    if steps := policy["maxAttempts"] - 2:
        least = (_LEAST_BACKOFF / first) ** (1 / steps)
        policy["backoffMultiplier"] = max(float(policy["backoffMultiplier"]), least)


def _seconds(duration: object) -> float:
    return float(str(duration).removesuffix("s"))


def _refuse(key: str, settings: dict[str, Any], instead: str) -> None:
    if key in settings:
        raise UnsupportedOperationException(f"grpcio has no {key}: use {instead}")


def _is_too_short(backoff: object) -> bool:
    try:
        return 0 < _seconds(backoff) < _LEAST_BACKOFF
    except ValueError:
        return False  # grpcio says what is wrong with it.


def _fault_in(text: str) -> str | None:
    """What grpcio has against a config. It tells only by failing a call."""
    options = {**JAVA_CHANNEL, "grpc.service_config": text, "grpc.enable_retries": 0}
    # Nothing can listen on port 0, so with a valid config it fails at once too.
    with grpc.insecure_channel("ipv4:127.0.0.1:0", list(options.items())) as channel:
        try:
            begin: Any = channel.unary_unary("/")
            begin(b"", timeout=5, wait_for_ready=False)
        except grpc.RpcError as error:
            failed: Any = error
            if failed.code() is grpc.StatusCode.INVALID_ARGUMENT:
                return str(failed.details()).rpartition("service config: ")[2]
    return None
