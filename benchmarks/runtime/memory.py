"""Measures how much a process grows over many rounds of one statement."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.model import Options, Result, each_style
from benchmarks.processes import run

FLAT_MEGABYTES = 10


@dataclass(frozen=True)
class Rounds:
    key: str
    title: str
    count: int
    # By contender: a round, which changes `m`.
    code: Mapping[str, str]


ROUNDS = [
    Rounds(
        "memory-build",
        "a million rounds of set 1 KB and `build()`",
        10**6,
        {"java": "m.setLabel(text).build()"},
    ),
    Rounds(
        "memory-clear",
        "a million rounds of set 1 KB and `clear()`",
        10**6,
        {
            "java": "m.setLabel(text).clear()",
            "rust": "m.set_label(text).clear()",
            "pb2": "m.label = text; m.Clear()",
        },
    ),
    Rounds(
        "memory-overwrite",
        "300,000 writes of 1 KB to one field",
        300_000,
        {"java": "m.setLabel(text)", "rust": "m.label = text", "pb2": "m.label = text"},
    ),
]

_START = {
    "java": "from java.bench import Point; m = Point.newBuilder()",
    "rust": "from rust.bench import Point; m = Point()",
    "pb2": "from bench_pb2 import Point; m = Point()",
}
_PROGRAM = """
import psutil
{start}
text, process = "x" * 1000, psutil.Process()
{round}
before = process.memory_info().rss
for _ in range({count}):
    {round}
print(max(0, process.memory_info().rss - before) / 1e6)
"""


def measure(options: Options, folders: Mapping[str, Path]) -> Iterator[Result]:
    for rounds in (each for each in ROUNDS if options.selects(each.key)):
        count, grown = 1000 if options.check else rounds.count, {}
        for who in (who for who in folders if who in rounds.code):
            program = _PROGRAM.format(
                start=_START[who], round=rounds.code[who], count=count
            )
            cost = run([sys.executable, "-c", program], cwd=folders[who])
            grown[who] = float(cost.printed)
        if grown:
            yield Result(rounds.key, rounds.title, grown, each_style(FLAT_MEGABYTES))
