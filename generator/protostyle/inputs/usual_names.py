"""Finds the root that gives the inputs the names by which their project knows them."""

import contextlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from protostyle.errors import ProtostyleError
from protostyle.inputs.layout import Layout
from protostyle.inputs.nearby import Nearby
from protostyle.inputs.root_search import root_for, shared_parts
from protostyle.inputs.roots import Root, is_import_name

_MOST_FILES = 2_000
_MOST_IMPORTERS = 3
"""Of one name."""


def with_usual_names(layout: Layout, given: Sequence[Root], nearby: Nearby) -> Layout:
    """The same files under one more root, if files nearby import by longer names.

    Under a name such as `generated.proto`, one run's input would replace another's.
    """
    chosen = [*given, *(m for each in layout.inputs.workspaces for m in each.modules)]
    free = {f for f in layout.names if not any(root.holds(f) for root in chosen)}
    root = _usual_root(free, nearby) if free else None
    if root is None:
        return layout
    usual = {file: root.name_of(file) for file in free if root.holds(file)}
    if all(len(name) <= len(layout.names[file]) for file, name in usual.items()):
        return layout
    others = [each for each in layout.includes if each != root]
    needed = [each for each in others if each in given or each.folder != root.folder]
    for includes in ([*needed, root], [root, *needed], [root, *others]):
        with contextlib.suppress(ProtostyleError, OSError):
            trial = Layout(layout.inputs, includes)
            if (
                usual.items() <= trial.names.items()
                and trial.fault_count() <= layout.fault_count()
                and {*trial.sources.values()} == {*layout.sources.values()}
            ):
                return trial
    return layout


def _usual_root(files: Collection[Path], nearby: Nearby) -> Root | None:
    """The root by which most imports name these files, or else their neighbours."""
    above = {folder for file in files for folder in file.parents}
    own: Counter[Root] = Counter()
    neighbours: Counter[Root] = Counter()
    for root, file in _imports_from(above, nearby):
        (own if file in files else neighbours)[root] += 1
    votes = own or neighbours
    return max(votes, key=votes.__getitem__, default=None)


def _imports_from(
    folders: Collection[Path], nearby: Nearby
) -> Iterator[tuple[Root, Path]]:
    """The root and the file of each import nearby that starts in one of `folders`."""
    importers: dict[str, list[Path]] = {}
    for file in nearby.files[:_MOST_FILES]:
        for name in text.imports if (text := nearby.text(file)) else ():
            importers.setdefault(name, []).append(file)
    for name in filter(is_import_name, importers):
        users = list(filter(None, map(nearby.text, importers[name][:_MOST_IMPORTERS])))
        shared = {file: shared_parts(name, file) for file in nearby.called(name)}
        most = max(shared.values(), default=0)
        for file in (each for each in shared if shared[each] == most):
            root = root_for(name, file)
            text = nearby.text(file) if root.folder in folders else None
            if text and any(each.uses(text) for each in users):
                yield root, file
