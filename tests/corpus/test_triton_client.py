"""NVIDIA's Python client calls a server in each style, made from Triton's schema."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, Output, run
from tests.toolchains.installs import install_once

HERE = Path(__file__).parent
# The client asks for a protobuf older than 7, so it has an environment of its own.
PINS = [
    "tritonclient[grpc]==2.75.0",
    "grpcio==1.86.1",
    "ml-dtypes==0.5.4",
    "numpy==2.2.6",
    "protobuf==6.33.6",
]


@pytest.fixture(scope="module")
def client_python():
    folder = ROOT / "build" / "tritonclient"
    python = folder / "bin/python"
    install_once(
        folder,
        [sys.executable, "-m", "venv", folder],
        [python, "-m", "pip", "install", "--quiet", *PINS],
    )
    return python


@pytest.fixture(scope="module")
def programs(corpus, tmp_path_factory):
    """A folder with the servers, the client, and what they import and read."""
    folder = tmp_path_factory.mktemp("triton")
    shutil.copytree(HERE / "triton", folder, dirs_exist_ok=True)
    shutil.copytree(corpus / "triton" / "configs", folder / "configs")
    Output(folder / "gen").generate(corpus / "triton")
    return folder


def call(python, programs, *arguments):
    result = run(python, "client.py", *arguments, cwd=programs, timeout=60)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.split()


CHECKS = ["health", "config", "infer", "stream", "errors"]


@pytest.mark.parametrize("style", ["java", "rust"])
def test_a_server_beside_the_clients_pb2_modules(style, client_python, programs):
    assert call(client_python, programs, "--serve", f"{style}_server") == CHECKS


@pytest.mark.parametrize("style", ["java", "rust"])
def test_a_server_in_another_process(style, client_python, programs):
    command, pipe = [sys.executable, f"{style}_server.py"], subprocess.PIPE
    with subprocess.Popen(command, cwd=programs, stdin=pipe, stdout=pipe) as server:
        try:
            port = int(server.stdout.readline())
            assert call(client_python, programs, "--port", port) == CHECKS
            server.communicate(b"\n", timeout=60)
        finally:
            server.kill()
    assert server.returncode == 0
