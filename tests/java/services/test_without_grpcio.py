"""Only those who use a service need grpcio, or its stubs."""

import os
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support import BIN, ROOT, run

PROGRAM = """
import sys
from generated.java.com.example.showcase import Shelf
from generated.java.java.util.concurrent import TimeUnit
Shelf.newBuilder().setNumber(1).build().toByteArray()
assert "grpc" not in sys.modules
from generated.java.com.example.showcase import DepotGrpc
assert "grpc" in sys.modules
"""


def test_only_a_service_imports_grpcio():
    result = run(sys.executable, "-c", PROGRAM, cwd=ROOT)
    assert result.returncode == 0, result.stderr


def test_mypy_accepts_the_output_with_only_protobuf_installed(tmp_path):
    venv.create(tmp_path, symlinks=True)
    paths = sysconfig.get_paths(vars={"base": tmp_path})
    stubs = Path(sysconfig.get_path("purelib"), "google-stubs")
    Path(paths["purelib"], stubs.name).symlink_to(stubs)
    options = [
        f"--python-executable={paths['scripts']}/python",
        f"--cache-dir={os.devnull}",
    ]
    mypy = [BIN / "mypy", "--config-file=", "--strict", *options]
    result = run(*mypy, "-c", f"import grpc{PROGRAM}", cwd=ROOT)
    errors = [line for line in result.stdout.splitlines() if ": error:" in line]
    assert len(errors) == 1 and errors[0].startswith("<string>:1:"), result.stdout
