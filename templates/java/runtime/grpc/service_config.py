"""Service configs: from Java's parsed JSON to the text that grpcio reads."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..._shared.transport.options import JAVA_CHANNEL
from ..lang.exceptions import (
    IllegalArgumentException,
    IllegalStateException,
    UnsupportedOperationException,
)
from .grpcio import grpc

_CODE_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}
_LEAST_BACKOFF = 0.01
"""Seconds. With a backoff near a millisecond, grpcio can hang a call."""


def plain(value: object) -> Any:
    """A copy. Java wants each number as a `Double`, and grpcio refuses `5.0`."""
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, str | bytes):
        return [plain(each) for each in value]
    if not isinstance(value, str | int | float | None):
        raise IllegalArgumentException(f"A service config cannot hold {value!r}")
    return int(value) if isinstance(value, float) and value.is_integer() else value


def config_text(config: dict[str, Any], *, retries: bool) -> str:
    """The text of a config; raises if it is invalid, or asks what grpcio cannot do."""
    config = plain(config)
    methods = config.get("methodConfig")
    for method in methods if isinstance(methods, list) else ():
        if isinstance(method, dict):
            _adapt_method(method, retries)
    text = json.dumps(config)
    if fault := _fault_in(text):
        raise IllegalStateException(f"Default config is invalid: {fault}")
    return text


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


def _refuse(key: str, settings: dict[str, Any], instead: str) -> None:
    if key in settings:
        raise UnsupportedOperationException(f"grpcio has no {key}: use {instead}")


def _is_too_short(backoff: object) -> bool:
    try:
        return 0 < float(str(backoff).removesuffix("s")) < _LEAST_BACKOFF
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
