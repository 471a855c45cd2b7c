"""What a run is asked for, and what it finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

STYLES = ("java", "rust")
PEERS = ("buf", "better", "plus")
LABELS = {
    "java": "Java style",
    "rust": "Rust style",
    "both": "Both styles",
    "plain": "Own style",
    "pb2": "_pb2",
    "buf": "protobuf-py",
    "better": "betterproto2",
    "plus": "proto-plus",
}


class BenchmarkError(Exception):
    """A contender failed, or its answer is wrong."""


@dataclass(frozen=True)
class Options:
    corpus: Path
    work: Path
    only: tuple[str, ...]
    styles: tuple[str, ...]
    peers: tuple[str, ...]
    check: bool

    @property
    def contenders(self) -> tuple[str, ...]:
        return ("pb2", *self.styles, *self.peers)

    def selects(self, key: str) -> bool:
        return not self.only or any(word in key for word in self.only)


@dataclass(frozen=True)
class Result:
    """One row of a table: figures by contender, and the most that ours may be."""

    key: str
    title: str
    figures: Mapping[str, float]
    targets: Mapping[str, float] = field(default_factory=dict)
    base: str = ""

    def misses(self, contender: str) -> bool:
        limit = self.targets.get(contender)
        return limit is not None and round(self.figures[contender], 2) > limit


@dataclass(frozen=True)
class Table:
    caption: str
    base_heading: str
    results: list[Result]
    charted: bool = False


def each_style(target: float) -> dict[str, float]:
    return dict.fromkeys(STYLES, target)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
