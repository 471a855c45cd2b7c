"""The `protostyle` command."""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from protostyle.errors import ProtostyleError, UsageError
from protostyle.version import VERSION

_DONE, _FAILED, _WRONG_USAGE, _INTERRUPTED = 0, 1, 2, 130

_EXAMPLES = """\
examples:
  protostyle generate protos --out generated
  protostyle generate api/shop.proto -I api --style rust --out gen
  protostyle generate schema.binpb --out gen
  protostyle generate protos --out generated --check

exit status: 0 done, 1 bad schema or stale output, 2 wrong usage
"""


def run() -> int:
    """`main` as a process, which undoes its work when it is told to end."""
    for each in signal.Signals:
        if each.name in ("SIGHUP", "SIGTERM") and not signal.getsignal(each):
            signal.signal(each, signal.default_int_handler)
    # A run builds millions of objects and drops few cycles; looking for them is slow.
    gc.set_threshold(200_000, 20, 100)
    return main()


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    arguments = _parser().parse_args(argv)
    try:
        return _generate(arguments)
    except ProtostyleError as error:
        _say(f"error: {error}")
        return _WRONG_USAGE if isinstance(error, UsageError) else _FAILED
    except OSError as error:
        _say(f"error: cannot read {error.filename}: {error.strerror}")
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="protostyle",
        description="Generate Python that reads like Java's or Rust's protobuf code.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    generate = commands.add_parser(
        "generate",
        help="write Python modules for a schema",
        description="Write Python modules for a schema and all that it imports.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    for each in (parser, generate):
        each.add_argument(
            "--version", action="version", version=f"protostyle {VERSION}"
        )
    generate.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="a .proto file, a folder of them (which is also an include root), a "
        "FileDescriptorSet, or - for one on standard input",
    )
    generate.add_argument(
        "-I",
        "--include",
        "--proto_path",
        action="append",
        default=[],
        metavar="DIR",
        help="an include root, as in protoc; repeats (default: the current directory, "
        "or the folder of a file outside it)",
    )
    generate.add_argument(
        "--style",
        action="append",
        default=[],
        help="java or rust; repeats (default: both)",
    )
    generate.add_argument(
        "--out", required=True, type=_folder, help="each style goes to OUT/<style>/"
    )
    generate.add_argument(
        "--check",
        action="store_true",
        help="write nothing; show a diff and exit with 1 if OUT is stale",
    )
    generate.add_argument(
        "--clean",
        action="store_true",
        help="remove what earlier runs wrote to OUT/<style>/ and this one does not",
    )
    return parser


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("it is empty; the current directory is `.`")
    return Path(text)


def _generate(arguments: argparse.Namespace) -> int:
    # Imported late, so that --help and --version answer at once.
    from protostyle.doors import progress
    from protostyle.inputs import sources
    from protostyle.output import folder, writing
    from protostyle.pipeline import generate_files
    from protostyle.styles.registry import find_styles

    out: Path = arguments.out
    styles = find_styles(arguments.style)
    descriptors = sources.load(arguments.inputs, arguments.include)
    names = [each.name for each in styles]
    earlier = {n: folder.earlier_indexes(out / n) for n in names if not arguments.clean}
    generated = generate_files(descriptors, styles, earlier, progress.track)
    if bare := sources.without_comments(descriptors):
        _say(
            f"note: {bare[0]} has no comments, so its code has no docs; make the "
            "descriptor set with --include_source_info"
        )
    for notice in generated.notices:
        _say(f"note: {notice}")

    changes = folder.changes(out, generated.files)
    removals = folder.leftovers(out, names, generated.files) if arguments.clean else []
    for name, indexes in earlier.items():
        for index in folder.moved(name, indexes, generated.files):
            _say(
                f"note: {index.source} has left {name}.{index.package}; if these are "
                "two files, give them different paths under their include roots"
            )
            removals += folder.remains_of(index, out, name, generated.files)
    removals = list(dict.fromkeys(removals))
    count = f"{len(changes)} of {len(generated.files)} files"
    if not arguments.check:
        writing.apply(changes + removals, out)
        _say(f"{out}: {count} written" + f", {len(removals)} removed" * bool(removals))
    elif changes or removals:
        diff = "".join(each.diff() for each in changes + removals)
        sys.stdout.buffer.write(diff.encode(errors="surrogateescape"))
        count += f", with {len(removals)} left over" * bool(removals)
        _say(f"{out} is stale in {count}; run again without --check")
        return _FAILED
    return _DONE


def _say(text: str) -> None:
    print(f"protostyle: {text}", file=sys.stderr)
