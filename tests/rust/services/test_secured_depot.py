"""The example's own unit test passes, run as its reader would run it."""

import sys

from tests.support import ROOT, run


def test_the_examples_unit_test_passes():
    module = "examples.secured_depot.rust_style.test_depot"
    result = run(sys.executable, "-m", "unittest", module, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    assert "Ran 5 tests" in result.stderr
