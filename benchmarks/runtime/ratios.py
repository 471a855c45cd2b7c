"""Runs the rows, compares every answer with _pb2's, and divides the times."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy
from google.protobuf import json_format, text_format

from benchmarks.model import LABELS, BenchmarkError, Options, Result, duration
from benchmarks.runtime.contenders import SERIALIZE, Names
from benchmarks.runtime.format_rows import FORMAT_ROWS, FROM_DICT
from benchmarks.runtime.rows import ROWS, Row
from benchmarks.runtime.timing import Statement, best_seconds


def measure(options: Options, names: Mapping[str, Names]) -> Iterator[Result]:
    for row in (row for row in [*ROWS, *FORMAT_ROWS] if options.selects(row.key)):
        statements = {
            who: Statement(row.timed[who], row.setup.get(who, ""), own, row.first_call)
            for who, own in names.items()
            if who in row.timed
        }
        seconds = _compare_answers(row, statements)
        if not options.check:
            seconds = best_seconds(statements)
        yield against_pb2(row.key, row.title, seconds, row.targets)


def against_pb2(
    key: str, title: str, seconds: Mapping[str, float], targets: Mapping[str, float]
) -> Result:
    ratios = {who: s / seconds["pb2"] for who, s in seconds.items() if who != "pb2"}
    return Result(key, title, ratios, targets, duration(seconds["pb2"]))


def _compare_answers(row: Row, statements: Mapping[str, Statement]) -> dict[str, float]:
    answers, seconds = {}, {}
    for who, statement in statements.items():
        scope, seconds[who] = statement.try_once()
        if row.form == "dict":
            read_back = FROM_DICT[who].format(row.message, "out")
            scope["out"] = eval(read_back, statement.names, scope)
        answers[who] = _answer(row, who, scope["out"], statements["pb2"].names)
        if not answers[who] or answers[who] != answers["pb2"]:
            raise BenchmarkError(f"{row.key}: {LABELS[who]} has a wrong answer")
    return seconds


def _answer(row: Row, contender: str, out: Any, pb2: Names) -> object:
    """`out` in a form that is the same for all."""
    if isinstance(out, str) and row.form:
        parse = json_format.Parse if row.form == "json" else text_format.Parse
        out = parse(out, pb2[row.message]()).SerializeToString()
    if row.message:
        data = out if isinstance(out, bytes) else SERIALIZE[contender](out)
        return pb2[row.message].FromString(data).SerializeToString(deterministic=True)
    if row.unordered:
        return Counter(map(_plain, out))
    if isinstance(out, numpy.ndarray):
        return out.dtype, out.tobytes()
    return _plain(out)


def _plain(value: Any) -> object:
    if hasattr(value, "getNumber"):
        return value.getNumber()
    return next((t(value) for t in (int, bytes) if isinstance(value, t)), value)
