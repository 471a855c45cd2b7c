"""`python -m protostyle`."""

import sys

from protostyle.doors.cli import main

sys.exit(main())
