"""Works out what to exclude where several files define the same names."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from protostyle.inputs.layout import Layout

_SPARE = re.compile(r"test|vendor|third.?party|cop(y|ies)|backup|merged|example", re.I)


def copies_to_exclude(layout: Layout) -> list[Path]:
    """Few files and folders without which nothing clashes; none if there is no way."""
    inputs = layout.inputs
    rivals = _rivals(layout)
    imported = {layout.sources.get(name) for name in layout.importers}
    free = {*inputs.files} - imported - {*inputs.named}
    # A file that is also imported under another name is still generated, under that.
    spare = {*layout.hidden, *(layout.sources[name] for _, name in layout.doubled)}

    def likely_copy(file: Path) -> tuple[bool, int, int, Path]:
        below = (
            file.relative_to(inputs.home) if file.is_relative_to(inputs.home) else file
        )
        is_spare = bool(_SPARE.search(str(below)))
        return is_spare, len(rivals[file]), len(str(file)), file

    for file in sorted(free & rivals.keys(), key=likely_copy, reverse=True):
        if rivals[file] - spare:
            spare.add(file)
    if not spare or not spare.isdisjoint(inputs.named):
        return []
    kept = [file for file in inputs.files if file not in spare]
    trial = Layout(replace(inputs, files=kept), layout.includes)
    if trial.hidden or trial.doubled or _rivals(trial):
        return []
    in_use = {folder for file in kept for folder in file.parents}
    in_use.update(folder for each in inputs.named for folder in (each, *each.parents))
    return sorted({_widest(file, in_use) for file in spare})


def _rivals(layout: Layout) -> dict[Path, set[Path]]:
    """By file, the others that define one of its names."""
    owners: dict[str, set[Path]] = {}
    for definition, path in _definitions(layout):
        owners.setdefault(definition, set()).add(path)
    rivals: dict[Path, set[Path]] = {}
    for files in {frozenset(each) for each in owners.values() if len(each) > 1}:
        for file in files:
            rivals.setdefault(file, set()).update(files - {file})
    return rivals


def _definitions(layout: Layout) -> Iterator[tuple[str, Path]]:
    for name, path in layout.sources.items():
        yield from ((each, path) for each in layout.text(name).definitions)
    for name, file in {**layout.inputs.compiled, **layout.supplied}.items():
        if name not in layout.sources:
            kinds = (file.message_type, file.enum_type, file.extension)
            for short_name in (each.name for kind in kinds for each in kind):
                yield f"{file.package}.{short_name}".lstrip("."), Path(name)


def _widest(file: Path, in_use: Collection[Path]) -> Path:
    """The file, or the highest folder above it that holds nothing else of use."""
    while file.parent not in in_use:
        file = file.parent
    return file
