"""Checks that loops cost time in proportion to their length, and kept values none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from benchmarks.model import LABELS, BenchmarkError, Options, Result, each_style
from benchmarks.runtime.contenders import Names
from benchmarks.runtime.timing import Statement, best_seconds

_LENGTHS = (1000, 10_000)
_PROPORTIONAL, _CONSTANT = 12, 1.2


@dataclass(frozen=True)
class Loop:
    key: str
    title: str
    target: float
    # By style: a setup, the timed statement, and what must be true after it.
    code: Mapping[str, tuple[str, str, str]]


_BUILDER = (
    "b = Branch.newBuilder().addAllNumbers(range(n))"
    ".addAllPoints(Point.newBuilder().setSize(i).build() for i in range(n))"
)
_JAVA = f"{_BUILDER}; m = b.build()"
_RUST = "m = Branch(numbers=range(n), points=[Point(size=i) for i in range(n)])"
_IN_ORDER = "out == list(range(n))"
_JAVA_POINTS = "[p.getSize() for p in out.getPointsList()] == list(range(n))"

LOOPS = [
    Loop(
        "loop-index-numbers",
        "read n numbers by index",
        _PROPORTIONAL,
        {
            "java": (
                _JAVA,
                "out = [m.getNumbers(i) for i in range(m.getNumbersCount())]",
                _IN_ORDER,
            ),
            "rust": (
                _RUST,
                "out = [m.numbers[i] for i in range(m.numbers.len())]",
                _IN_ORDER,
            ),
        },
    ),
    Loop(
        "loop-index-messages",
        "read n messages by index",
        _PROPORTIONAL,
        {
            "java": (
                _JAVA,
                "out = [m.getPoints(i).getSize() for i in range(m.getPointsCount())]",
                _IN_ORDER,
            ),
            "rust": (
                _RUST,
                "out = [m.points[i].size for i in range(m.points.len())]",
                _IN_ORDER,
            ),
        },
    ),
    Loop(
        "loop-index-builder",
        "read n messages of a builder by index",
        _PROPORTIONAL,
        {
            "java": (
                _BUILDER,
                "out = [b.getPoints(i).getSize() for i in range(b.getPointsCount())]",
                _IN_ORDER,
            )
        },
    ),
    Loop(
        "loop-add-numbers",
        "add n numbers, one by one",
        _PROPORTIONAL,
        {
            "java": (
                "out = Branch.newBuilder()",
                "for i in range(n): out.addNumbers(i)",
                "list(out.getNumbersList()) == list(range(n))",
            ),
            "rust": (
                "out = Branch()",
                "for i in range(n): out.numbers.push(i)",
                "list(out.numbers) == list(range(n))",
            ),
        },
    ),
    Loop(
        "loop-add-messages",
        "add n messages, one by one",
        _PROPORTIONAL,
        {
            "java": (
                "out = Branch.newBuilder()",
                "for i in range(n): out.addPoints(Point.newBuilder().setSize(i))",
                _JAVA_POINTS,
            ),
            "rust": (
                "out = Branch()",
                "for i in range(n): out.points.push(Point(size=i))",
                "[p.size for p in out.points] == list(range(n))",
            ),
        },
    ),
    Loop(
        "loop-build",
        "alternate a setter and `build()` n times",
        _PROPORTIONAL,
        {
            "java": (
                "b = Point.newBuilder().setLabel('seven')",
                "out = [b.setSize(i).build().getSize() for i in range(n)]",
                _IN_ORDER,
            )
        },
    ),
    Loop(
        "again-hash",
        "`hash` of n elements, second call",
        _CONSTANT,
        {
            "java": (
                f"{_JAVA}; hash(m)",
                "out = hash(m)",
                "out == hash(Branch.parseFrom(m.toByteArray()))",
            )
        },
    ),
    Loop(
        "again-size",
        "`getSerializedSize` of n elements, second call",
        _CONSTANT,
        {
            "java": (
                f"{_JAVA}; m.getSerializedSize()",
                "out = m.getSerializedSize()",
                "out == len(m.toByteArray())",
            )
        },
    ),
]


def measure(options: Options, names: Mapping[str, Names]) -> Iterator[Result]:
    short, long = _LENGTHS
    for loop in (loop for loop in LOOPS if options.selects(loop.key)):
        styles = [style for style in options.styles if style in loop.code]
        statements, seconds = {}, {}
        for style in styles:
            setup, timed, truth = loop.code[style]
            for n in _LENGTHS:
                own, first_call = {**names[style], "n": n}, loop.target != _CONSTANT
                batch = long // n if first_call else 1
                statements[style, n] = Statement(timed, setup, own, first_call, batch)
                scope, seconds[style, n] = statements[style, n].try_once()
                if not eval(truth, scope):
                    raise BenchmarkError(f"{loop.key}: {LABELS[style]} is wrong")
        if styles:
            seconds = seconds if options.check else best_seconds(statements)
            ratios = {s: seconds[s, long] / seconds[s, short] for s in styles}
            yield Result(loop.key, loop.title, ratios, each_style(loop.target))
