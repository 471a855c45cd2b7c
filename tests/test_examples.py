"""The programs in examples/ run, and print what they should."""

import sys

from tests.support import ROOT, run

TRITON = """\
live: True
config: square
square: [1.0, 4.0, 9.0]
refused: no model named cube
relu: [0.0, 0.5]
skipped: no model named cube
square: [4.0, 0.25]
"""


def test_triton_gives_the_same_answers_in_both_styles():
    result = run(sys.executable, "-m", "examples.triton", cwd=ROOT, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == f"Java style\n{TRITON}\nRust style\n{TRITON}"
