"""The answers in `tests/lines/` are those of the real Java and Rust."""

import pytest

from tests.interop.lines import real
from tests.lines.recording import recordings


@pytest.mark.parametrize("recording", recordings(), ids=lambda each: each.name)
def test_the_recorded_answers_are_real(recording):
    sources = [line.source for line in recording.lines]
    recorded = [(line.source, line.answer) for line in recording.lines]
    assert recorded == list(zip(sources, real.answers(recording), strict=True))
