"""Times the import of a type in a fresh process, from bytecode."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from google.protobuf.descriptor import Descriptor

from benchmarks import schemas
from benchmarks.model import BenchmarkError, Options, Result, each_style
from benchmarks.processes import run
from benchmarks.runtime.contenders import location
from benchmarks.runtime.outputs import generated
from benchmarks.runtime.ratios import against_pb2
from benchmarks.runtime.types import pool_of

KEYS = ("import-tensorflow", "import-compute")

_PROGRAM = """
import time
start = time.process_time()
from {module} import {name}
print(time.process_time() - start, {name}.__name__)
"""


def measure(options: Options, folders: Mapping[str, Path]) -> Iterator[Result]:
    if options.selects("import-tensorflow"):
        pool = pool_of(schemas.messages(options.corpus).descriptors())
        message = pool.FindMessageTypeByName("tensorflow.TensorProto")
        # proto-plus has no generator, so no layout of files that is its own.
        folders = {who: path for who, path in folders.items() if who != "plus"}
        seconds = _seconds(message, folders, rounds=1 if options.check else 12)
        title = "import one TensorFlow type"
        yield against_pb2("import-tensorflow", title, seconds, each_style(1.7))
    if options.selects("import-compute"):
        if options.check:
            # Generating compute.proto would double the time of a check.
            schema, name = schemas.tpu(options.corpus), "google.cloud.tpu.v2.Node"
            title = "import cloud_tpu.proto, in place of compute.proto"
        else:
            schema = schemas.compute(options.corpus)
            name, title = "google.cloud.compute.v1.Instance", "import compute.proto"
        pool = pool_of(schema.descriptors())
        message = pool.FindMessageTypeByName(name)
        folders = {
            who: generated(who, schema, options.work / "compute")
            for who in ("pb2", *options.styles)
        }
        seconds = _seconds(message, folders, rounds=1 if options.check else 5)
        yield against_pb2("import-compute", title, seconds, each_style(5))


def _seconds(
    message: Descriptor, folders: Mapping[str, Path], rounds: int
) -> dict[str, float]:
    """With several rounds, the first writes the bytecode and a later one is best."""
    best = dict.fromkeys(folders, float("inf"))
    for _ in range(rounds):
        for who, folder in folders.items():
            module, name = location(who, message)
            program = _PROGRAM.format(module=module, name=name)
            # -E, since PYTHONDONTWRITEBYTECODE may be set.
            cost = run([sys.executable, "-E", "-c", program], cwd=folder)
            seconds, found = cost.printed.split()
            if found != message.name:
                raise BenchmarkError(f"{module}.{name} is {found}")
            best[who] = min(best[who], float(seconds))
    return best
