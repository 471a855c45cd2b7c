"""The recipes for shipping that need other tools, and a protobuf that is too old."""

import os
import shutil
import sys
import zipfile

import pytest

from tests import shipping
from tests.support import ROOT, Output, read_tree, run
from tests.toolchains import installs


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return shipping.make_project(tmp_path_factory.mktemp("project"))


@pytest.fixture
def project(original, tmp_path):
    return shutil.copytree(original, tmp_path / "project")


def test_an_old_protobuf_is_refused_with_both_versions(project):
    folder = project / "app/generated"
    Output(folder).generate(project / "protos", f"--style={ROOT}/examples/styles/go")
    old = str(installs.too_old_protobuf())
    errors = shipping.import_errors(folder, sys.executable, PYTHONPATH=old)
    assert set(errors) == {"java", "rust", "go"}
    for (error,) in errors.values():
        assert "needs protobuf 6.32 or newer, but 5.29.6 is installed" in error


def test_a_wheel_has_all_of_the_output(project):
    python = installs.shipping_python()
    (project / "pyproject.toml").write_text(shipping.recipe("A wheel", "toml"))
    # Builds with the pinned setuptools. pip reads "0" here as "no isolation".
    pinned = {"PIP_NO_BUILD_ISOLATION": "0"}
    shipping.follow(shipping.recipe("A wheel"), project, python, **pinned)
    (wheel,) = project.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(project / "site")
    shipped = read_tree(project / "site/generated")
    assert shipped == read_tree(project / "app/generated") and "py.typed" in shipped

    shutil.rmtree(project / "app/generated")
    environment = {**os.environ, "PYTHONPATH": str(project / "site")}
    shipping.check_app(python, project / "app/main.py", env=environment)


def _freeze(script, project):
    cache = {"PYINSTALLER_CONFIG_DIR": str(project / "cache")}
    shipping.follow(script, project, installs.shipping_python(), **cache)
    shutil.rmtree(project / "app")
    return project / "dist/main/main"


def test_a_frozen_app_finds_what_it_never_imports(project):
    app = _freeze(shipping.recipe("PyInstaller"), project)
    shipping.check_app(app)

    # Bundled data, such as the .pyi files, makes folders that hold no modules.
    for style in ("java", "rust"):
        (app.parent / "_internal/generated" / style).mkdir(parents=True)
    shipping.check_app(app)


def test_an_app_frozen_without_the_recipe_points_to_it(project):
    (project / "app/main.py").write_text("""
try:
    from generated.java.shop import Order
except ImportError as error:
    print(error)
try:
    from generated.rust.shop import Order
except ImportError as error:
    print(error)
""")
    errors = run(_freeze("pyinstaller app/main.py", project)).stdout.splitlines()
    for style, error in zip(("java", "rust"), errors, strict=True):
        assert f"`--collect-submodules generated.{style}`" in error
        assert '"Shipping"' in error
