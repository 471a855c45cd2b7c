"""The generator and its output work on the oldest and newest Python and protobuf."""

import re
import sys

import pytest

from tests.support import ROOT, read_tree, run
from tests.toolchains import installs

# These try other tools or take long, and hardly depend on the Python.
_LEFT_OUT = ["*/test_typing.py", "*/test_long_lived_use.py", "*/test_naming.py"]
_TESTS = [
    *("tests/java", "tests/rust", "tests/core/test_settings.py"),
    *("tests/bridges/test_dicts.py", "tests/core/test_quick_json.py"),
]
_VERSIONS = """
import sys, google.protobuf as protobuf
from google.protobuf.internal import api_implementation
print(sys.version.split()[0], api_implementation.Type(), protobuf.__version__)
"""


@pytest.fixture(scope="module", params=["oldest", "newest"])
def python(request):
    python, version, runtime = {
        "oldest": (installs.oldest_python, "3.10.", " upb 6.32.0"),
        "newest": (installs.newest_python, "3.14.", " upb "),
    }[request.param]
    versions = run(python(), "-c", _VERSIONS, check=True).stdout
    assert versions.startswith(version) and runtime in versions
    return python()


def test_the_generator_writes_the_same_code(python, tmp_path):
    trees = []
    for each in (sys.executable, python):
        out = tmp_path / f"out_{len(trees)}"
        result = run(
            each, "-m", "protostyle", "generate", ROOT / "protos", "--out", out
        )
        assert result.returncode == 0, result.stderr
        trees.append(read_tree(out))
    here, there = trees
    assert list(here) == list(there)
    # The well-known types and the services' own files are the installed packages'.
    published = "google.*(protobuf|rpc)|grpc.*health"
    changed = [path for path in here if here[path] != there[path]]
    assert [path for path in changed if not re.search(published, path)] == []


def test_behaviour_in_both_styles(python, tmp_path):
    pytest_there = [python, "-m", "pytest", "-q", f"--basetemp={tmp_path}"]
    options = ["-pno:cacheprovider", "-Werror::DeprecationWarning", "--tb=short"]
    options += [f"--ignore-glob={pattern}" for pattern in _LEFT_OUT]
    options += ["-k", "not mypy and not checkers"]
    if python == installs.oldest_python():
        # protoc's own `_pb2` modules refuse a runtime that is older than it.
        options.append("--ignore-glob=*/test_pb2.py")
    result = run(*pytest_there, *options, *_TESTS, cwd=ROOT)
    assert result.returncode == 0, (result.stdout + result.stderr)[-20_000:]
