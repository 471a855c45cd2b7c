"""The `protostyle` command."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence

from protostyle.doors import terminal
from protostyle.doors.commands import generate, new_style, show, styles
from protostyle.errors import ProtostyleError, UsageError, explaining_os_errors

_DETAILS = """\
examples:
  protostyle generate protos --out generated
  protostyle show Cart protos
  protostyle generate --help

exit status: 0 done, 1 bad schema or stale output, 2 wrong usage
"""


def run() -> int:
    """`main` as a process, which undoes its work when it is told to end."""
    for each in signal.Signals:
        if each.name in ("SIGHUP", "SIGTERM") and not signal.getsignal(each):
            signal.signal(each, signal.default_int_handler)
    # A run builds millions of objects and drops few cycles; looking for them is slow.
    gc.set_threshold(200_000, 20, 100)
    try:
        status = main()
        print(end="", flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python flushes again at its exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return terminal.FAILED
    return status


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    arguments = _parse(argv)
    try:
        with explaining_os_errors():
            status: int = arguments.run(arguments)
    except ProtostyleError as error:
        terminal.say(f"error: {error}")
        is_usage = isinstance(error, UsageError)
        return terminal.WRONG_USAGE if is_usage else terminal.FAILED
    except KeyboardInterrupt:
        return terminal.INTERRUPTED
    return status


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="protostyle",
        description="Generate Python that reads like Java's or Rust's protobuf code.",
        epilog=_DETAILS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    terminal.add_version(parser)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for command in (generate, show, styles, new_style):
        command.add_to(commands)
    # argparse takes inputs in one stretch only, and hands back those after an option.
    arguments, rest = parser.parse_known_args(argv)
    has_flag = any(each.startswith("-") and each != "-" for each in rest)
    if rest and (has_flag or "inputs" not in arguments):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.inputs = [*arguments.inputs, *rest]
    return arguments
