"""Runs a gRPC client against a server, each a real program or its port to Python."""

import subprocess
import sys
from contextlib import contextmanager

from tests.support import ROOT, Output, run

# Each is a client and a server.
PAIRS = [("real", "ours"), ("ours", "real"), ("ours", "ours")]

# Only a hung program reaches it.
_PATIENCE = 120


def python_programs(scripts, style, folder):
    """The commands of `client.py` and `server.py`, which import `generated`."""
    Output(folder / "generated").generate(ROOT / "protos", f"--style={style}")
    python = ["env", f"PYTHONPATH={folder}", "PYTHONUTF8=1", sys.executable]
    return {role: [*python, scripts / f"{role}.py"] for role in ("client", "server")}


@contextmanager
def serving(command):
    """The ports that a server prints once it listens."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            ports = server.stdout.readline().split()
            assert ports, "the server did not start"
            yield ports
        finally:
            server.kill()


def transcript(client, server):
    """The lines that a client prints, as it calls a fresh server."""
    with serving(server) as ports:
        result = run(*client, *ports, timeout=_PATIENCE)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.splitlines()
