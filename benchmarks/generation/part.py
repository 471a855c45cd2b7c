"""The generation part: whole commands, protoc included, each into an empty folder."""

import itertools
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import schemas
from benchmarks.generation import synthetic
from benchmarks.model import (
    LABELS,
    BenchmarkError,
    Options,
    Result,
    Table,
    duration,
    each_style,
)
from benchmarks.processes import Cost, run
from benchmarks.schemas import Schema

# The smaller size of each.
_SIZES = {"messages": 400, "fields": 200, "files": 200}
KEYS = ["gen-tensorflow", "gen-compute", "gen-large", *(f"scale-{s}" for s in _SIZES)]


def tables(options: Options) -> Iterator[Table]:
    yield Table("As a multiple of a reference", "Reference", [*_real_schemas(options)])
    yield Table("Ten times the size, as a multiple", "", [*_scaling(options)])


def _real_schemas(options: Options) -> Iterator[Result]:
    if options.selects("gen-tensorflow"):
        schema = schemas.whole_folder(options.corpus / "tensorflow")
        who = [each for each in options.contenders if each != "plus"]
        [costs] = _costs([schema], who, rounds=3)
        targets = {"better": 1.0, "buf": 1.0} if options.peers else {}
        yield from _compared("gen-tensorflow", "TensorFlow", costs, targets)
    if options.selects("gen-compute"):
        # betterproto2 would add minutes, and no target refers to it.
        who = [each for each in options.contenders if each not in ("better", "plus")]
        [costs] = _costs([schemas.compute(options.corpus)], who, rounds=1)
        targets = {"buf": 0.1} if options.peers else {}
        yield from _compared("gen-compute", "compute.proto", costs, targets)
    if options.selects("gen-large"):
        yield from _large(schemas.whole_folder(schemas.googleapis(options.corpus)))


def _compared(
    key: str, title: str, costs: dict[str, Cost], targets: dict[str, float]
) -> Iterator[Result]:
    """A row for each peer that a target refers to, or else one against _pb2."""
    for reference in targets or ["pb2"]:
        base = costs[reference].cpu_seconds
        yield Result(
            key,
            f"{title}, against {LABELS[reference]}",
            {who: cost.cpu_seconds / base for who, cost in costs.items()},
            each_style(targets[reference]) if targets else {},
            duration(base),
        )


def _large(schema: Schema) -> Iterator[Result]:
    with tempfile.NamedTemporaryFile() as file:
        base = run(schema.protoc(f"-o{file.name}"))
    ours = _cost(schema, "both")
    yield Result(
        "gen-large",
        "googleapis, against protoc's compile",
        {"both": ours.cpu_seconds / base.cpu_seconds},
        {"both": 25},
        duration(base.cpu_seconds),
    )
    peak = {"both": ours.megabytes / 1000}
    yield Result("gen-large", "googleapis, peak memory", peak, {"both": 2}, "1 GB")


def _scaling(options: Options) -> Iterator[Result]:
    for name, size in _SIZES.items():
        key = f"scale-{name}"
        if not options.selects(key):
            continue
        # upb limits the size of a message, so the fields are those of ten.
        shape = {"messages": 10} if name == "fields" else {}
        sizes = [
            synthetic.write(options.work / f"{n}-{name}", **shape | {name: n})
            for n in (1, size, 10 * size)
        ]
        least, small, large = _costs(sizes, options.styles, rounds=3)
        title, target = f"{size:,} to {10 * size:,} {name}", each_style(12)
        # The start of the process is taken off, since it would hide steeper growth.
        time = {
            who: (large[who].cpu_seconds - start.cpu_seconds)
            / (small[who].cpu_seconds - start.cpu_seconds)
            for who, start in least.items()
        }
        yield Result(key, f"{title}: time", time, target)
        peak = {who: large[who].megabytes / small[who].megabytes for who in small}
        yield Result(key, f"{title}: memory", peak, target)


def _costs(
    inputs: Sequence[Schema], contenders: Sequence[str], rounds: int
) -> list[dict[str, Cost]]:
    """Each contender's best run on each schema.

    The schemas take turns, so that a slow spell of the machine falls on all of them.
    """
    best: list[dict[str, Cost]] = [{} for _ in inputs]
    for _, who in itertools.product(range(rounds), contenders):
        for schema, costs in zip(inputs, best, strict=True):
            cost = _cost(schema, who)
            if who not in costs or cost.cpu_seconds < costs[who].cpu_seconds:
                costs[who] = cost
    return best


def _cost(schema: Schema, contender: str) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        cost = run(schema.command(contender, Path(out)))
        if not any(Path(out).rglob("*.py")):
            raise BenchmarkError(f"{LABELS[contender]} wrote no module")
    return cost
