"""The command line: python -m benchmarks --help."""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import report
from benchmarks.generation import part as generation
from benchmarks.model import PEERS, ROOT, STYLES, BenchmarkError, Options, Table
from benchmarks.record import record
from benchmarks.runtime import part as runtime

PARTS = {"runtime": runtime, "generation": generation}


def main() -> None:
    arguments = _arguments()
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(
            corpus=arguments.corpus.resolve(),
            work=(arguments.work or Path(scratch)).resolve(),
            only=tuple(arguments.only),
            styles=(arguments.style,) if arguments.style else STYLES,
            peers=PEERS if arguments.peers == "yes" else (),
            check=arguments.check,
        )
        for name in arguments.parts:
            if any(map(options.selects, PARTS[name].KEYS)):
                tables = _run(name, options)
                if arguments.record:
                    record(name, tables)


def _run(part: str, options: Options) -> list[Table]:
    tables = []
    for table in PARTS[part].tables(options):
        if table.results:
            text = report.markdown(table, with_keys=True, judged=not options.check)
            print(text, flush=True)
            tables.append(table)
    return tables


def _arguments() -> argparse.Namespace:
    keys = {name: part.KEYS for name, part in PARTS.items()}
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time protostyle beside the other generators.",
        epilog=" ".join(f"Keys of {n}: {', '.join(k)}." for n, k in keys.items()),
    )
    add = parser.add_argument
    add("--part", choices=PARTS, help="default: all")
    add(
        "--only",
        type=lambda text: text.split(","),
        default=[],
        metavar="WORD,...",
        help="the rows whose key holds one of the words",
    )
    add("--style", choices=STYLES, help="default: both")
    add("--peers", choices=["yes", "no"], default="yes", help="_pb2 always runs")
    add("--corpus", type=Path, default=ROOT.parent / "shared" / "corpus")
    add("--work", type=Path, help="keep our output here (default: a temporary folder)")
    add("--check", action="store_true", help="compare the answers, and judge no time")
    add("--record", action="store_true", help="rewrite docs/performance.md")
    arguments = parser.parse_args()
    arguments.parts = [arguments.part] if arguments.part else list(PARTS)
    for word in arguments.only:
        if not any(word in key for part in arguments.parts for key in keys[part]):
            parser.error(f"no row's key holds {word!r}; --help lists the keys")
    partial = arguments.only or arguments.style or arguments.peers == "no"
    if arguments.record and (partial or arguments.check):
        parser.error("--record needs a whole part, with both styles and the peers")
    if not (arguments.corpus / "payloads").is_dir():
        parser.error(f"{arguments.corpus} is not the corpus: it has no payloads/")
    return arguments


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(f"benchmarks: {error}")
