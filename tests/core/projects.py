"""A small project, and ways to run the generator on it."""

import os
import sys
from pathlib import Path

import protostyle
import pytest
from protostyle.doors import cli

from tests.support import BIN, read_tree, run

CART = 'syntax = "proto3";\npackage shop;\n// A cart.\nmessage Cart { int32 n = 1; }\n'
TILL = 'syntax = "proto3";\npackage till;\nmessage Till {}\n'
FILES = {"protos/cart.proto": CART, "protos/sub/till.proto": TILL}
GENERATE = ["generate", "--style=rust", "--out=out"]

# A process of its own, since `preexec_fn` is not safe beside grpcio's threads.
_OBEYING = """
import ctypes, os, sys
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH = 24, 1, 2
if os.geteuid() == 0 and sys.platform == "linux":
    for capability in (CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH):
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, capability, 0, 0, 0)
os.execv(sys.argv[1], sys.argv[1:])
"""


def generate(*arguments):
    """The exit status of generating the Rust style into `out`."""
    return cli.main([*GENERATE, *map(str, arguments)])


def check_every_door_refuses(capsys, message, inputs, include=()):
    """The command, `show` and the call all name the cause, and change nothing."""
    before, flags = read_tree(Path("out")), [f"-I{each}" for each in include]
    for command in ([*GENERATE, "--clean"], [*GENERATE, "--check"], ["show", "Cart"]):
        capsys.readouterr()
        assert cli.main([*command, inputs, *flags]) == 1
        assert message in capsys.readouterr().err
    with pytest.raises(protostyle.ProtostyleError) as caught:
        protostyle.generate(inputs, include=include, out="out", clean=True)
    assert message in str(caught.value)
    assert read_tree(Path("out")) == before


def run_with_mode(path, mode, *arguments):
    """Run the command while `path` has `mode`, which then binds root too."""
    old = os.stat(path).st_mode
    os.chmod(path, mode)
    try:
        return run(sys.executable, "-c", _OBEYING, BIN / "protostyle", *arguments)
    finally:
        os.chmod(path, old)
