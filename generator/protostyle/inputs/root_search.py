"""Works out the include roots that a tree needs, by trying those that look right."""

import contextlib
import itertools
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from protostyle import paths
from protostyle.errors import ProtostyleError
from protostyle.inputs.folders import is_proto_name
from protostyle.inputs.layout import Inputs, Layout
from protostyle.inputs.roots import Root

_MOST_FOLDERS = 20_000
_MOST_STEPS = 40
_MOST_GUESSES = 4
"""In one step."""
_VERSION = re.compile(r"v\d\w*")


def with_better_roots(layout: Layout) -> Layout:
    """The same inputs under the best roots that were found, which may be the same."""
    at_hand = _files_at_hand(layout.inputs) if layout.missing else {}
    tried = {tuple(layout.includes)}
    for _ in range(_MOST_STEPS):
        better: list[Layout] = []
        for includes in _guesses(layout, at_hand):
            if tuple(includes) in tried:
                continue
            tried.add(tuple(includes))
            # A guess may lead to a file that cannot be read.
            with contextlib.suppress(ProtostyleError, OSError):
                if _is_better(trial := Layout(layout.inputs, includes), layout):
                    better.append(trial)
                    if not trial.doubled and not trial.hidden:
                        break
        if not better:
            break
        layout = min(better, key=Layout.fault_count)
    return layout


def imported_otherwise(name: str, layout: Layout) -> str | None:
    """The name by which others import the file that a missing import seems to mean."""
    for other in sorted(layout.sources.keys() & layout.importers.keys()):
        if f"/{name}".endswith(f"/{other}") or other.endswith(f"/{name}"):
            importers = (n for n in layout.importers[name] if n in layout.sources)
            if any(layout.text(each).uses(layout.text(other)) for each in importers):
                return other
    return None


def _is_better(new: Layout, old: Layout) -> bool:
    """A file that is found may lack imports of its own, and is still a step ahead."""
    if _imported_twice(new) > _imported_twice(old):
        return False
    if any(name in old.importers for name in {*new.missing} - {*old.missing}):
        return False
    has_found = any(name in new.sources for name in (*old.missing, *old.passed_over))
    return has_found or new.fault_count() < old.fault_count()


def _imported_twice(layout: Layout) -> int:
    return sum(second in layout.importers for _, second in layout.doubled)


def _guesses(layout: Layout, at_hand: Mapping[str, list[Path]]) -> Iterator[list[Root]]:
    includes, roots = layout.includes, layout.root_by_name
    for unwanted in dict.fromkeys(roots[name] for _, name in layout.doubled):
        if unwanted in includes:
            yield [root for root in includes if root != unwanted]
    votes = Counter(_root_for(n, path) for n, path in layout.passed_over.items())
    votes.update(Root(roots[n].folder, roots[n].prefix) for n, _ in layout.doubled)
    for name in layout.missing:
        if path := _best_match(name, layout, at_hand):
            votes[_root_for(name, path)] += 1
    for file, name in layout.hidden.items():
        # Unless one is a copy, the folder that holds both tells them apart.
        if layout.inputs.read(file).definitions.isdisjoint(
            layout.text(name).definitions
        ):
            votes[Root(Path(os.path.commonpath([file, layout.sources[name]])))] += 1
    for root, _ in votes.most_common(_MOST_GUESSES):
        others = [each for each in includes if each != root]
        yield [*others, root]
        yield [root, *others]


def _root_for(name: str, path: Path) -> Root:
    """The root under which the file at `path` has this name."""
    parts = name.split("/")
    shared = _shared_parts(name, path)
    is_outside = not path.parents[shared - 1].is_relative_to(Path.cwd())
    if 1 < shared < len(parts) and is_outside:
        shared -= 1  # `k8s.io/api=.` says more than `k8s.io=..`.
    return Root(path.parents[shared - 1], "/".join(parts[:-shared]))


def _best_match(
    name: str, layout: Layout, at_hand: Mapping[str, list[Path]]
) -> Path | None:
    """The file that a missing import most likely means."""
    importers = [n for n in layout.importers[name] if n in layout.sources]
    own = [layout.sources[each] for each in importers]
    taken = {layout.sources.get(each) for each in layout.importers}
    parts = name.split("/")
    ranks = {}
    for path in [*at_hand.get(parts[-1], ()), *_above(parts, own[:1])]:
        shared = _shared_parts(name, path)
        is_whole = shared == len(parts)
        if path in own or (not is_whole and path in taken):
            continue
        try:
            text = layout.inputs.read(path)
        except (ProtostyleError, OSError):
            continue
        is_used = any(layout.text(each).uses(text) for each in importers[:5])
        # Many unrelated files end in `v1/types.proto`.
        has_folder = not all(map(_VERSION.fullmatch, parts[-shared:-1]))
        if is_whole or is_used or has_folder:
            near = len({*path.parents}.intersection(own[0].parents if own else ()))
            ranks[path] = (is_whole, shared, is_used, near, -len(path.parts))
    return max(sorted(ranks), key=ranks.__getitem__, default=None)


def _shared_parts(name: str, path: Path) -> int:
    pairs = zip(reversed(name.split("/")), reversed(path.parts), strict=False)
    return len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _above(parts: Sequence[str], importers: Sequence[Path]) -> Iterator[Path]:
    """The files that an end of the import names, from a folder above its importer."""
    for folder in (each for importer in importers for each in importer.parents):
        for start in range(max(len(parts) - 1, 1)):
            if os.path.isfile(path := folder.joinpath(*parts[start:])):
                yield path


def _files_at_hand(inputs: Inputs) -> dict[str, list[Path]]:
    """By file name, the .proto files in the projects that the inputs are part of."""
    found = set(inputs.files)
    for top in {_project_of(each, inputs.home) for each in inputs.named} or {
        inputs.home
    }:
        for folder, folders, files in itertools.islice(os.walk(top), _MOST_FOLDERS):
            folders[:] = sorted(each for each in folders if not each.startswith("."))
            found.update(Path(folder, each) for each in files if is_proto_name(each))
    by_name: dict[str, list[Path]] = {}
    for path in filter(os.path.isfile, found):
        by_name.setdefault(path.name, []).append(path)
    return by_name


def _project_of(path: Path, home: Path) -> Path:
    *_, top = paths.up_to_repository(path)
    if top != top.parent:
        return top
    if path.is_relative_to(home):
        return home
    return path if path.is_dir() else path.parent
