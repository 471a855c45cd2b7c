"""Runs this folder's rows, checks each answer, and fills a table for each style."""

import gc
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.model import LABELS, BenchmarkError, Options, Result, Table
from benchmarks.processes import run
from benchmarks.runtime.memory import FLAT_MEGABYTES
from benchmarks.runtime.scaling import (
    formats,
    java_memory,
    java_time,
    rust_memory,
    rust_time,
    stores,
    wrapper_memory,
)
from benchmarks.runtime.scaling.cases import Case, Group
from benchmarks.runtime.timing import Statement, best_seconds

_TIME = [*java_time.GROUPS, *rust_time.GROUPS, *formats.GROUPS]
_MEMORY = [*java_memory.GROUPS, *rust_memory.GROUPS, *wrapper_memory.GROUPS]
KEYS = list(dict.fromkeys(group.key for group in (*_TIME, *_MEMORY)))

_LINEAR = 15
_CHECKED_SIZE = 20
_SECONDS_EACH, _SECONDS_IF_NEAR = 0.1, 0.8
_PROGRAM = """
import psutil
{prelude}
n = 2
{setup}
{code}
n = {n}
{setup}
before = psutil.Process().memory_info().rss
{code}
print(max(0, psutil.Process().memory_info().rss - before) / 1e6)
assert {truth}, "the answer is wrong"
"""

_Measure = Callable[[Group, Case, Path], float]


def tables(options: Options) -> Iterator[Table]:
    if not any(map(options.selects, KEYS)):
        return
    folder = stores.generate(options)
    for style in stores.PRELUDES:
        stores.names(style)
    gc.freeze()
    kinds: list[tuple[str, list[Group], _Measure, float]] = [
        ("Time for ten times the work, as a multiple", _TIME, _ratio, _LINEAR),
        ("Growth over many writes, in MB", _MEMORY, _megabytes, FLAT_MEGABYTES),
    ]
    for caption, groups, measure, target in kinds:
        for style in (*options.styles, "plain"):
            results = [
                Result(
                    group.key,
                    case.title.replace("|", r"\|"),
                    {
                        style: (_check if options.check else measure)(
                            group, case, folder
                        )
                    },
                    {style: target},
                )
                for group in groups
                if group.style == style and options.selects(group.key)
                for case in group.cases
            ]
            yield Table(caption, "", results)


def _statement(group: Group, case: Case, n: int, batch: int = 1) -> Statement:
    names = {**stores.names(group.style), "n": n}
    # Or the timed code would pay for the garbage of the samples before it.
    setup = f"{group.setup}\nimport gc; gc.collect()"
    return Statement(case.code, setup, names, first_call=True, batch=batch)


def _check(group: Group, case: Case, _: Path, n: int = _CHECKED_SIZE) -> float:
    scope, seconds = _statement(group, case, n).try_once()
    if not eval(case.truth, scope):
        raise BenchmarkError(f"{case.title}: {LABELS[group.style]} is wrong")
    return seconds


def _ratio(group: Group, case: Case, folder: Path) -> float:
    n = case.n or group.n
    _check(group, case, folder, n)
    statements = {1: _statement(group, case, n, 3), 10: _statement(group, case, 10 * n)}
    seconds = best_seconds(statements, _SECONDS_EACH)
    # A few samples tell linear from quadratic, but do not settle a near miss.
    if _LINEAR < seconds[10] / seconds[1] < 2 * _LINEAR:
        seconds = best_seconds(statements, _SECONDS_IF_NEAR)
    return seconds[10] / seconds[1]


def _megabytes(group: Group, case: Case, folder: Path) -> float:
    """In a fresh process, after two rounds that load what the row needs."""
    program = _PROGRAM.format(
        prelude=stores.PRELUDES[group.style],
        setup=group.setup,
        code=case.code,
        truth=case.truth,
        n=case.n or group.n,
    )
    return float(run([sys.executable, "-c", program], cwd=folder).printed)
