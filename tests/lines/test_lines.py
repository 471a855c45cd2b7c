"""Each line, respelled as Python, gives the answer of the real Java or Rust."""

import functools

import pytest

import generated.java
import generated.rust
from tests.lines import java, rust
from tests.lines.recording import as_answer, recordings
from tests.support import ROOT

RUNNERS = {"java": java, "rust": rust}
CASES = [
    pytest.param(recording, line, id=f"{recording.name}: {line.source}")
    for recording in recordings()
    for line in recording.lines
]


@pytest.fixture(scope="module")
def scope_of(generate):
    @functools.cache
    def package(schema, language):
        if schema == ROOT / "protos":
            return getattr(generated, language)
        return generate(schema, language).module(language)

    @functools.cache
    def scope(schema, language, *imports):
        return RUNNERS[language].names(package(schema, language), imports)

    return lambda each: scope(each.schema, each.language, *each.imports)


@pytest.mark.parametrize(("recording", "line"), CASES)
def test_same_answer(scope_of, recording, line):
    answer = RUNNERS[recording.language].answer(line, scope_of(recording))
    assert as_answer(answer) == line.answer
