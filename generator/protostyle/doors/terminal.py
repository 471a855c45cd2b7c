"""What the commands share: their common options, exit statuses and messages."""

import argparse
import sys
from typing import TypeAlias

from protostyle.version import VERSION

DONE, FAILED, WRONG_USAGE, INTERRUPTED = 0, 1, 2, 130

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def say(text: str) -> None:
    """Tell the user something that is not the command's result."""
    print(f"protostyle: {text}", file=sys.stderr)


def add_command(
    commands: Commands, name: str, summary: str, details: str
) -> argparse.ArgumentParser:
    """`details` end the command's help, as they are laid out."""
    parser = commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=details,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_version(parser)
    return parser


def add_version(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--version", action="version", version=f"protostyle {VERSION}")


def add_job_options(parser: argparse.ArgumentParser, out_help: str) -> None:
    """The options that `[tool.protostyle]` can also give."""
    parser.add_argument(
        "inputs",
        nargs="*",
        default=[],
        metavar="INPUT",
        help="a .proto file, a folder of them (which is also an include root, unless "
        "a buf.yaml names the roots), a FileDescriptorSet, or - for one on standard "
        "input",
    )
    parser.add_argument(
        "-I",
        "--include",
        "--proto_path",
        action="append",
        metavar="[PREFIX=]DIR",
        help="an include root, as in protoc: imports that start with PREFIX are in "
        "DIR; repeats (default: the current directory, or the folder of a file "
        "outside it)",
    )
    parser.add_argument(
        "--exclude",
        action="append",
        metavar="PATTERN",
        help="leave files or folders out of the input folders: a name at any depth, "
        "or a path; with *, ? and **; repeats",
    )
    parser.add_argument(
        "--extern",
        action="append",
        metavar="PACKAGE=DIR",
        help="build on the earlier output in DIR, which is imported as PACKAGE: take "
        "the runtime and its .proto files from there; repeats",
    )
    parser.add_argument(
        "--style",
        action="append",
        help="a style's name, or the path of its folder; repeats (default: java and "
        "rust)",
    )
    parser.add_argument("--out", help=out_help)
