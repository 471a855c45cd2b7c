"""`protostyle generate`."""

import argparse
import sys

from protostyle.doors import terminal
from protostyle.errors import StaleOutputError

_DETAILS = """\
google/protobuf/*, Google's common files (google/api/*, google/rpc/*, google/type/* and
more) and grpc/health/v1/health.proto need not be on disk, as imports or as inputs.

What is left out comes from [tool.protostyle] in the nearest pyproject.toml, whose keys
are inputs, include, exclude, extern, styles, out and clean.

examples:
  protostyle generate protos --out generated
  protostyle generate api/shop.proto -I api --style rust --out gen
  protostyle generate . -I k8s.io/api=. --exclude testdata --out gen
  protostyle generate schema.binpb --out gen
  protostyle generate shop/protos --extern common.gen=common/gen --out shop/gen
  protostyle generate --check

exit status: 0 done, 1 bad schema or stale output, 2 wrong usage
"""


def add_to(commands: terminal.Commands) -> None:
    summary = "write Python modules for a schema and all that it imports"
    parser = terminal.add_command(commands, "generate", summary, _DETAILS)
    terminal.add_job_options(parser, "each style goes to OUT/<style>/")
    parser.add_argument(
        "--check",
        action="store_true",
        help="write nothing; show a diff and exit with 1 if OUT is stale",
    )
    parser.add_argument(
        "--clean",
        action=argparse.BooleanOptionalAction,
        help="remove what earlier runs wrote to OUT/<style>/ and this one does not "
        "(default: only when the inputs and OUT are those of the settings)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from protostyle.doors import progress
    from protostyle.jobs.job import Job
    from protostyle.jobs.update import update_folder

    job = Job.of(
        arguments.inputs or None,
        arguments.include,
        arguments.style,
        arguments.out,
        arguments.clean,
        extern=arguments.extern,
        exclude=arguments.exclude,
    )
    update = update_folder(job, arguments.check, progress.track)
    for note in update.notes:
        terminal.say(f"note: {note}")
    if not arguments.check:
        count = f"{len(update.writes)} of {update.file_count} files written"
        count += f", {len(update.removals)} removed" * bool(update.removals)
        terminal.say(f"{update.out}: {count}")
        return terminal.DONE
    try:
        update.check()
    except StaleOutputError as stale:
        sys.stdout.buffer.write(stale.diff.encode(errors="surrogateescape"))
        terminal.say(f"{stale.summary}; run again without --check")
        return terminal.FAILED
    return terminal.DONE
