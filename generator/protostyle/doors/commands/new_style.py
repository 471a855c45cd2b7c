"""`protostyle new-style`."""

import argparse
import os
import shlex
from pathlib import Path

from protostyle import paths
from protostyle.doors import terminal
from protostyle.errors import ProtostyleError

_DETAILS = """\
The folder's name is the style's. A style is code, and runs with your rights.

examples:
  protostyle new-style styles/plain
  protostyle new-style styles/audited --extends java
"""


def add_to(commands: terminal.Commands) -> None:
    summary = "write a small style that works, to make your own from"
    parser = terminal.add_command(commands, "new-style", summary, _DETAILS)
    parser.add_argument("path", metavar="PATH", help="the style's new folder")
    parser.add_argument(
        "--extends",
        choices=["java", "rust"],
        help="add to a built-in style (default: start from nothing)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from protostyle.styles.starter import write_starter

    path = Path(paths.expand_home(arguments.path, "PATH"))
    try:
        written = write_starter(path, arguments.extends)
    except OSError as error:
        raise ProtostyleError(f"cannot write to {path}: {error.strerror}") from None
    for each in written:
        print(f"wrote {each}")
    # With a slash, it cannot be taken for the name of another style.
    style = str(path) if len(path.parts) > 1 else os.path.join(".", path)
    print(
        "Try it with your schema, or add its path to `styles` in [tool.protostyle]:\n"
        f"  protostyle generate protos --style {shlex.quote(style)} --out generated"
    )
    return terminal.DONE
