"""Times statements in turns, so that a busy moment hits all of them alike."""

import time
import timeit
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from benchmarks.runtime.contenders import Names

Key = TypeVar("Key")

_MOST_ROUNDS, _FEWEST_ROUNDS = 60, 2
_SAMPLE_SECONDS, _SECONDS_EACH = 0.002, 0.3
# A loop's own step would be a fifth of a field read, and would flatter the ratios.
_COPIES = 20


@dataclass(frozen=True)
class Statement:
    timed: str
    setup: str
    names: Names
    first_call: bool = False
    # A sample is the mean of so many, since a short one is more easily lucky.
    batch: int = 1

    def try_once(self) -> tuple[Names, float]:
        """The variables that it leaves, and the seconds that it took."""
        scope = dict(self.names)
        exec(self.setup, scope)
        compiled = compile(self.timed, "<row>", "exec")
        start = time.process_time()
        exec(compiled, scope)
        return scope, time.process_time() - start


class _Sampler:
    def __init__(self, statement: Statement) -> None:
        self.spent, self.best = 0.0, float("inf")
        self._timer, self._copies, self._loops = _timer(statement, 1), 1, 1
        self._batch = statement.batch
        estimate = self.sample()
        if estimate < _SAMPLE_SECONDS and not statement.first_call:
            estimate = self._timer.timeit(5) / 5
            self._copies = _COPIES if estimate < 1e-5 else 1
            self._timer = _timer(statement, self._copies)
            self._loops = max(1, int(_SAMPLE_SECONDS / estimate / self._copies))

    def sample(self) -> float:
        start = time.process_time()
        seconds = sum(self._timer.repeat(self._batch, self._loops))
        seconds /= self._batch * self._loops * self._copies
        self.spent += time.process_time() - start
        self.best = min(self.best, seconds)
        return seconds


def best_seconds(
    statements: Mapping[Key, Statement], seconds_each: float = _SECONDS_EACH
) -> dict[Key, float]:
    samplers = {key: _Sampler(each) for key, each in statements.items()}
    order = list(samplers.values())
    for done in range(1, _MOST_ROUNDS):
        order.append(order.pop(0))
        for each in order:
            if done < _FEWEST_ROUNDS or each.spent < seconds_each:
                each.sample()
    return {key: each.best for key, each in samplers.items()}


def _timer(statement: Statement, copies: int) -> timeit.Timer:
    # timeit switches the collector off, but users pay for it.
    setup = f"import gc; gc.enable()\n{statement.setup}"
    timed = "\n".join([statement.timed] * copies)
    return timeit.Timer(timed, setup, time.process_time, statement.names)
