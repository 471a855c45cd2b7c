"""`python -m protostyle`."""

import sys

from protostyle.doors.cli import run

sys.exit(run())
