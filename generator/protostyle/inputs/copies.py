"""Works out what to exclude where several files define the same names."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from protostyle.inputs.layout import Inputs, Layout
from protostyle.inputs.nearby import copy_marks, copy_rank


def whole_copies(layout: Layout) -> set[Path]:
    """The input files in folders, such as `dist`, that mostly repeat other inputs."""
    inputs, names = layout.inputs, layout.names
    sources: dict[tuple[str, str], Path] = {}
    repeats: set[Path] = set()
    folders: set[Path] = set()
    for file in sorted(names, key=lambda each: copy_rank(each, inputs.home)):
        text = inputs.read(file)
        for source in {
            sources.setdefault((file.name, d), file) for d in text.definitions
        }:
            if copy_marks(file, inputs.home) > copy_marks(source, inputs.home):
                repeats.add(file)
                # With one name and the same bytes, they are one file.
                if (
                    names[file] != names[source]
                    or text.text != inputs.read(source).text
                ):
                    folders.add(_tops(file, source)[0])
    copies = set()
    for folder in folders:
        files = {file for file in inputs.files if file.is_relative_to(folder)}
        if 2 * len(files & repeats) >= len(files) and files.isdisjoint(inputs.named):
            copies |= files
    return copies


def clashing_copies(layout: Layout) -> set[Path]:
    """Few input files without which nothing clashes; none if there is no way."""
    inputs = layout.inputs
    rivals = _rivals(layout)
    imported = {layout.sources.get(name) for name in layout.importers}
    free = ({*inputs.files} - imported - {*inputs.named}) & rivals.keys()
    # A file that is also imported under another name is still generated, under that.
    spare = {*layout.hidden, *(layout.sources[name] for _, name in layout.doubled)}
    # Where an import picks one of two trees, the rest of that tree is kept as well.
    picked = {_tops(file, rival) for file in free for rival in rivals[file] & imported}

    def likely_copy(file: Path) -> tuple[bool, int, int, tuple[int, int, Path]]:
        has_lost = any(_tops(file, rival) in picked for rival in rivals[file])
        marks = copy_marks(file, inputs.home)
        return has_lost, marks, len(rivals[file]), copy_rank(file, inputs.home)

    for file in sorted(free, key=likely_copy, reverse=True):
        if rivals[file] - spare:
            spare.add(file)
    if not spare.isdisjoint(inputs.named):
        return set()
    trial = without(layout, spare)
    return set() if trial.hidden or trial.doubled or _rivals(trial) else spare


def exclusions(inputs: Inputs, files: Collection[Path]) -> list[Path]:
    """The fewest files and folders that leave out these input files and no other."""
    in_use = {folder for f in inputs.files if f not in files for folder in f.parents}
    in_use.update(folder for each in inputs.named for folder in (each, *each.parents))
    return sorted({_widest(file, in_use) for file in files})


def without(layout: Layout, files: Collection[Path]) -> Layout:
    """The layout of a run that excludes these input files."""
    if not files:
        return layout
    inputs = layout.inputs
    gone = set(exclusions(inputs, files))
    rest = replace(
        inputs,
        files=[file for file in inputs.files if file not in files],
        workspaces=[w for w in inputs.workspaces if gone.isdisjoint(w.file.parents)],
    )
    return Layout(rest, layout.includes)


def twins(files: Iterable[Path], layout: Layout) -> dict[Path, set[Path]]:
    """For each file, the others in the layout that define one of its names."""
    owners: dict[str, set[Path]] = {}
    read = layout.inputs.read
    for path in {*layout.names, *layout.sources.values()}:
        for definition in read(path).definitions:
            owners.setdefault(definition, set()).add(path)
    return {
        file: {p for d in read(file).definitions for p in owners.get(d, ())} - {file}
        for file in files
    }


def _tops(first: Path, second: Path) -> tuple[Path, Path]:
    """Two paths without the end that they share."""
    while first.name and first.name == second.name:
        first, second = first.parent, second.parent
    return first, second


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
