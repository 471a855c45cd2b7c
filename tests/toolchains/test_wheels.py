"""A library's wheel, and an application's wheel that builds on the installed one."""

import sys

from tests.extern.test_sharing import JAVA, RUST
from tests.extern.workspace import MONEY, ORDER, Workspace
from tests.support import ROOT, run, write_files

PROJECT = """[build-system]
requires = ["setuptools>=77"]
build-backend = "setuptools.build_meta"

[project]
name = "acme-{name}"
version = "1"
dependencies = ["{needs}"]

[tool.setuptools.packages.find]
include = ["{name}*"]
"""


def succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_messages_pass_between_two_wheels(tmp_path):
    python, wheels = tmp_path / "venv/bin/python", tmp_path / "wheels"
    succeed(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = [sys.executable, "-m", "pip"]

    def install(name, needs):
        project = PROJECT.format(name=name, needs=needs)
        folder = write_files(tmp_path / name, {"pyproject.toml": project})
        succeed(*pip, "wheel", "--no-deps", "-w", wheels, folder)
        (wheel,) = wheels.glob(f"acme_{name}-*.whl")
        constraints = ROOT / "constraints.txt"
        succeed(*pip, "--python", python, "install", "-c", constraints, wheel)

    Workspace(tmp_path / "common").generate("common", {"common/money.proto": MONEY})
    install("common", "protobuf")
    # The application has neither the library's schema nor its source.
    (installed,) = tmp_path.glob("venv/lib/*/site-packages/common/gen")
    option = f"--extern=common.gen={installed}"
    Workspace(tmp_path / "shop").generate("shop", {"shop/order.proto": ORDER}, option)
    install("shop", "acme-common")

    assert succeed(python, "-Ic", JAVA + RUST) == "java\nrust\n"
