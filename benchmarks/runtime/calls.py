"""Times a unary call on loopback: our client and server against two of _pb2."""

import statistics
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack

from benchmarks import schemas
from benchmarks.model import LABELS, BenchmarkError, Options, Result, duration
from benchmarks.processes import run
from benchmarks.runtime import loopback
from benchmarks.runtime.loopback import Calls

_ROWS = {
    "java": ("call-sync", "a blocking unary call", loopback.pb2_sync, loopback.java),
    "rust": ("call-async", "an async unary call", loopback.pb2_aio, loopback.rust),
}
KEYS = [key for key, *_ in _ROWS.values()]
_ROUNDS, _CALLS = 100, 30


def measure(options: Options) -> Iterator[Result]:
    """The contenders' messages must be on `sys.path` already."""
    styles = [style for style in options.styles if options.selects(_ROWS[style][0])]
    if styles:
        _load_pb2_stubs(options)
    for style in styles:
        key, title, theirs, ours = _ROWS[style]
        with ExitStack() as stack:
            pairs = {"pb2": theirs(stack), style: ours(stack)}
            for who, calls in pairs.items():
                if calls(_CALLS) != loopback.ANSWER:
                    raise BenchmarkError(f"{key}: {LABELS[who]} has a wrong answer")
            rounds = [_round(pairs, n) for n in range(1 if options.check else _ROUNDS)]
        # Threads make a round lucky as well as unlucky, so the best says little.
        ratio = statistics.median(each[style] / each["pb2"] for each in rounds)
        base = duration(statistics.median(each["pb2"] for each in rounds))
        yield Result(key, title, {style: ratio}, {style: 1.15}, base)


def _load_pb2_stubs(options: Options) -> None:
    folder = options.work / "stubs"
    folder.mkdir(parents=True, exist_ok=True)
    schema = schemas.Schema((options.corpus / "triton",), ("grpc_service.proto",))
    run(schema.protoc(f"--grpc_python_out={folder}"))
    sys.path.append(str(folder))


def _round(pairs: Mapping[str, Calls], number: int) -> dict[str, float]:
    """The CPU seconds of one call, in all threads. Each goes first in turn."""
    seconds = {}
    for who in sorted(pairs, reverse=number % 2 == 1):
        start = time.process_time()
        pairs[who](_CALLS)
        seconds[who] = (time.process_time() - start) / _CALLS
    return seconds
