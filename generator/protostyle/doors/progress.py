"""A progress bar for runs that are long enough to wait for."""

import sys
from collections.abc import Iterator, Sequence

from protostyle.schema.model import File

_BYTES_WORTH_A_BAR = 200_000


def track(files: Sequence[File], style_name: str) -> Iterator[File]:
    """`files`, while a terminal shows how much of the schema is done."""
    total = sum(len(file.descriptor) for file in files)
    if total < _BYTES_WORTH_A_BAR or not sys.stderr.isatty():
        yield from files
        return
    from click import progressbar

    with progressbar(length=total, label=style_name, file=sys.stderr) as bar:
        for file in files:
            yield file
            bar.update(len(file.descriptor))
