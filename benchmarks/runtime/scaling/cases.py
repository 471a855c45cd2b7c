"""The shapes of this folder's rows. A row's title is its code."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    title: str
    code: str
    # An expression that must be true after the code.
    truth: str
    # Takes the place of its group's `n`.
    n: int | None = None


@dataclass(frozen=True)
class Group:
    """Rows that share a key and a setup. All see the names of `stores.PRELUDES`."""

    key: str
    style: str
    setup: str
    cases: Sequence[Case]
    # The smaller size of a growth row, or the rounds of a memory row.
    n: int = 1000


def read(expression: str, expected: str) -> Case:
    """An expression for each `i` below `n`, and what it must give."""
    return Case(
        f"`{expression}`",
        f"out = [{expression} for i in range(n)]",
        f"out == [{expected} for i in range(n)]",
    )


def write(statement: str, truth: str, n: int | None = None) -> Case:
    """A statement for each `i` below `n`."""
    return Case(f"`{statement}`", f"for i in range(n): {statement}", truth, n)


def once(expression: str, truth: str, n: int | None = None) -> Case:
    """One call on `n` elements, which gives `out`."""
    return Case(f"`{expression}`, once", f"out = {expression}", truth, n)


def churn(statement: str, truth: str, n: int | None = None) -> Case:
    """A statement in `n` rounds, each with another `text` of 10 KB."""
    code = f"for i in range(n): text = f'{{i:10}}' * 1000; {statement}"
    return Case(f"`{statement}`", code, truth, n)
