"""protobuf's conformance suite, on the generated public API of each style."""

import os
import re
import sys
from pathlib import Path

import pytest

from tests.conformance import runner
from tests.support import Output, run

HERE = Path(__file__).parent
KNOWN_FAILURES = [
    line.split()
    for line in (HERE / "known_failures.txt").read_text().splitlines()
    if line and not line.startswith("#")
]
LIST_OPTIONS = {"wire": "--failure_list", "text": "--text_format_failure_list"}
SUMMARY = re.compile(r"SUITE PASSED: (\d+) successes, \d+ skipped, (\d+) expected")

# The testee skips four more, of an edition that is not released.
WIRE_TESTS, TEXT_TESTS = 5645, 909
TEXT_TESTS_THAT_PB2_PASSES = 857


@pytest.fixture(scope="module")
def run_suites(tmp_path_factory):
    """Runs a style; gives the passes and the known failures of each suite."""
    package, folder = runner.install_package(), tmp_path_factory.mktemp("conformance")
    include = package / "include"
    schemas = [path for path in include.rglob("*.proto") if "unstable" not in path.name]
    Output(folder / "suite").generate(*schemas, "-I", include)

    def run_style(style):
        options = ["--enforce_recommended", "--maximum_edition", "2023"]
        for suite, option in LIST_OPTIONS.items():
            names = [name for *where, name in KNOWN_FAILURES if where == [style, suite]]
            path = folder / f"{style}_{suite}.txt"
            path.write_text("".join(f"{name}\n" for name in names))
            options += [option, path]
        result = run(
            *runner.command(package),
            *options,
            *(sys.executable, HERE / "testee.py", style),
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(folder)},
            errors="replace",
            timeout=600,
        )
        report = result.stdout + result.stderr
        if result.returncode or "Traceback" in report:
            pytest.fail(report, pytrace=False)
        return [tuple(map(int, counts)) for counts in SUMMARY.findall(report)]

    return run_style


def test_no_required_binary_or_json_test_is_a_known_failure():
    for style, suite, name in KNOWN_FAILURES:
        assert style in ("java", "rust")
        assert suite == "text" or (suite == "wire" and name.startswith("Recommended."))


def test_java(run_suites):
    wire, text = run_suites("java")
    assert (sum(wire), sum(text)) == (WIRE_TESTS, TEXT_TESTS)
    assert text[0] >= TEXT_TESTS_THAT_PB2_PASSES


def test_rust(run_suites):
    wire, _ = run_suites("rust")
    assert sum(wire) == WIRE_TESTS
