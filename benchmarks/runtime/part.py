"""The run-time part: generates and loads the contenders, and fills its tables."""

import gc
from collections.abc import Iterator

from benchmarks import schemas
from benchmarks.model import Options, Table
from benchmarks.runtime import (
    calls,
    contenders,
    dynamic,
    growth,
    imports,
    memory,
    ratios,
)
from benchmarks.runtime.format_rows import FORMAT_ROWS
from benchmarks.runtime.inputs import inputs
from benchmarks.runtime.outputs import generated
from benchmarks.runtime.rows import ROWS
from benchmarks.runtime.scaling import measure as scaling
from benchmarks.runtime.types import pool_of

KEYS = [
    *(row.key for row in [*ROWS, *FORMAT_ROWS]),
    *imports.KEYS,
    *calls.KEYS,
    *dynamic.KEYS,
    *(loop.key for loop in growth.LOOPS),
    *(rounds.key for rounds in memory.ROUNDS),
    *scaling.KEYS,
]


def tables(options: Options) -> Iterator[Table]:
    schema = schemas.messages(options.corpus)
    pool = pool_of(schema.descriptors())
    folders = {
        who: generated(who, schema, options.work / "messages")
        for who in options.contenders
    }
    names = {who: contenders.load(who, path, pool) for who, path in folders.items()}
    data = inputs(names["pb2"], options.corpus)
    for own in names.values():
        own.update(data)
    # Or a collection during one contender's turn would scan the others' classes.
    gc.freeze()

    times = [*ratios.measure(options, names), *imports.measure(options, folders)]
    times += calls.measure(options)
    yield Table("Time, as a multiple of _pb2's", "_pb2", times, charted=True)
    parses = list(dynamic.measure(options, names, schema.descriptors()))
    yield Table("DynamicMessage's time over a generated class's", "generated", parses)
    loops = list(growth.measure(options, names))
    yield Table("Time at n = 10,000 over time at n = 1,000", "", loops)
    grown = list(memory.measure(options, folders))
    yield Table("Growth of the process, in MB", "", grown)
    yield from scaling.tables(options)
