"""The recipes for shipping that need only Python. `make toolchains` runs the rest."""

import os
import re
import shutil
import sys

import pytest

from tests import shipping
from tests.support import ROOT, run


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return shipping.make_project(tmp_path_factory.mktemp("project"))


def test_after_compileall_a_start_compiles_nothing(project, tmp_path):
    shutil.copytree(project / "app", tmp_path / "app")
    shipping.follow(shipping.recipe("Bytecode"), tmp_path, sys.executable)
    log = shipping.check_app(sys.executable, "-Bv", tmp_path / "app/main.py").stderr
    loaded = re.findall(r"code object from .*/app/generated/.*\.(pyc?)", log)
    assert set(loaded) == {"pyc"}


def test_a_zipapp_runs_from_its_bytecode(project, tmp_path):
    shutil.copytree(project / "app", tmp_path / "app")
    shipping.follow(shipping.recipe("zipapp"), tmp_path, sys.executable)
    shipping.check_app(sys.executable, tmp_path / "app.pyz")

    script = "import main, sys; print(*map(repr, sys.modules.values()))"
    environment = {**os.environ, "PYTHONPATH": "app.pyz"}
    modules = run(sys.executable, "-c", script, cwd=tmp_path, env=environment).stdout
    assert set(re.findall(r"app\.pyz/generated/\S*\.(pyc?)'", modules)) == {"pyc"}


def test_the_pure_python_backend_is_refused_with_a_remedy():
    folder = ROOT / "generated"
    variable = "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"
    errors = shipping.import_errors(folder, sys.executable, **{variable: "python"})
    assert set(errors) == {"java", "rust"}
    for (error,) in errors.values():
        assert "built on upb" in error and f"Unset {variable}" in error


@pytest.mark.parametrize(
    ("version", "fits"),
    [("6.31.1", False), ("6.4.0", False), ("6.32.0rc1", True), ("10.0.0", True)],
)
def test_the_oldest_protobuf_is_that_of_the_generator(version, fits):
    assert '"protobuf>=6.32"' in (ROOT / "pyproject.toml").read_text()
    script = f"import google.protobuf as p; p.__version__ = {version!r}"
    result = run(sys.executable, "-c", f"{script}; import generated.rust", cwd=ROOT)
    assert (result.returncode == 0) == fits
    assert (f"6.32 or newer, but {version} is" in result.stderr) != fits
