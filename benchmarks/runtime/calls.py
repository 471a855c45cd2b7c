"""Times calls on loopback: our client and server against two of _pb2."""

import statistics
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import NamedTuple

from benchmarks import schemas
from benchmarks.model import LABELS, BenchmarkError, Options, Result, duration
from benchmarks.processes import run
from benchmarks.runtime import loopback
from benchmarks.runtime.loopback import Calls


class _Row(NamedTuple):
    key: str
    title: str
    style: str
    kind: str
    """A field of `loopback.Client`."""
    target: float
    rounds: int
    answers: int
    """In one round."""


_ROWS = [
    _Row("call-sync", "a blocking unary call", "java", "unary", 1.15, 100, 30),
    _Row("call-async", "an async unary call", "rust", "unary", 1.15, 100, 30),
    _Row(
        "stream-sync", "a streamed message, on threads", "java", "stream", 1.3, 30, 500
    ),
    _Row("stream-async", "a streamed message, async", "rust", "stream", 1.3, 30, 500),
]
_CONTENDERS = {
    "java": {"pb2": loopback.pb2_sync, "java": loopback.java},
    "rust": {"pb2": loopback.pb2_aio, "rust": loopback.rust},
}
KEYS = [row.key for row in _ROWS]


def measure(options: Options) -> Iterator[Result]:
    """The contenders' messages must be on `sys.path` already."""
    rows = [r for r in _ROWS if r.style in options.styles and options.selects(r.key)]
    if rows:
        _load_pb2_stubs(options)
    for key, title, style, kind, target, most_rounds, count in rows:
        with ExitStack() as stack:
            pairs = {
                who: getattr(start(stack), kind)
                for who, start in _CONTENDERS[style].items()
            }
            for who, calls in pairs.items():
                if calls(count) != loopback.ANSWER:
                    raise BenchmarkError(f"{key}: {LABELS[who]} has a wrong answer")
            numbers = range(1 if options.check else most_rounds)
            rounds = [_round(pairs, number, count) for number in numbers]
        # Threads make a round lucky as well as unlucky, so the best says little.
        ratio = statistics.median(each[style] / each["pb2"] for each in rounds)
        base = duration(statistics.median(each["pb2"] for each in rounds))
        yield Result(key, title, {style: ratio}, {style: target}, base)


def _load_pb2_stubs(options: Options) -> None:
    folder = options.work / "stubs"
    folder.mkdir(parents=True, exist_ok=True)
    schema = schemas.Schema((options.corpus / "triton",), ("grpc_service.proto",))
    run(schema.protoc(f"--grpc_python_out={folder}"))
    sys.path.append(str(folder))


def _round(pairs: Mapping[str, Calls], number: int, count: int) -> dict[str, float]:
    """The CPU seconds of one answer, in all threads. Each goes first in turn."""
    seconds = {}
    for who in sorted(pairs, reverse=number % 2 == 1):
        start = time.process_time()
        pairs[who](count)
        seconds[who] = (time.process_time() - start) / count
    return seconds
