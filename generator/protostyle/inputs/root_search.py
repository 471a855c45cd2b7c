"""Works out the include roots that a tree needs, by trying those that look right."""

import contextlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from protostyle import paths
from protostyle.errors import ProtostyleError
from protostyle.inputs.layout import Layout
from protostyle.inputs.nearby import Nearby, copy_marks, copy_rank
from protostyle.inputs.roots import Root
from protostyle.inputs.spelling import is_slip

_MOST_STEPS = 40
_MOST_GUESSES = 4
"""In one step."""
_VERSION = re.compile(r"v\d\w*")


def with_better_roots(layout: Layout, nearby: Nearby) -> Layout:
    """The same inputs under the best roots that were found, which may be the same."""
    tried = {tuple(layout.includes)}
    for _ in range(_MOST_STEPS):
        better: list[Layout] = []
        for includes in _guesses(layout, nearby):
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


def _guesses(layout: Layout, nearby: Nearby) -> Iterator[list[Root]]:
    includes, roots = layout.includes, layout.root_by_name
    home = layout.inputs.home
    for unwanted in dict.fromkeys(roots[name] for _, name in layout.doubled):
        if unwanted in includes:
            yield [root for root in includes if root != unwanted]
    votes = Counter(root_for(n, path) for n, path in layout.passed_over.items())
    votes.update(Root(roots[n].folder, roots[n].prefix) for n, _ in layout.doubled)
    for name in layout.missing:
        if path := _best_match(name, layout, nearby):
            votes[root_for(name, path)] += 1
    for file, name in layout.hidden.items():
        # Unless one is a copy, the folder that holds both tells them apart.
        if layout.inputs.read(file).definitions.isdisjoint(
            layout.text(name).definitions
        ):
            votes[Root(Path(os.path.commonpath([file, layout.sources[name]])))] += 1
        elif copy_marks(file, home) < copy_marks(layout.sources[name], home):
            votes[root_for(name, file)] += 1
    for root, _ in votes.most_common(_MOST_GUESSES):
        others = [each for each in includes if each != root]
        yield [*others, root]
        yield [root, *others]


def root_for(name: str, path: Path) -> Root:
    """The root under which the file at `path` has this name."""
    parts = name.split("/")
    shared = shared_parts(name, path)
    is_outside = not path.parents[shared - 1].is_relative_to(Path.cwd())
    if 1 < shared < len(parts) and is_outside:
        shared -= 1  # `k8s.io/api=.` says more than `k8s.io=..`.
    return Root(path.parents[shared - 1], "/".join(parts[:-shared]))


def _best_match(name: str, layout: Layout, nearby: Nearby) -> Path | None:
    """The file that a missing import most likely means."""
    importers = [n for n in layout.importers[name] if n in layout.sources]
    home = layout.inputs.home
    importers.sort(key=lambda each: copy_rank(layout.sources[each], home))
    own = [layout.sources[each] for each in importers]
    taken = {layout.sources.get(each) for each in layout.importers}
    parts = name.split("/")
    ranks = {}
    for path in [*nearby.called(name), *_above(parts, own[:1])]:
        shared = shared_parts(name, path)
        is_whole = shared == len(parts)
        if path in own or (not is_whole and path in taken):
            continue
        if not is_whole and is_slip(name, layout.names.get(path, "")):
            continue  # A prefix would only hide the typo.
        if (text := nearby.text(path)) is None:
            continue
        is_used = any(layout.text(each).uses(text) for each in importers[:5])
        # Many unrelated files end in `v1/types.proto`.
        has_folder = not all(map(_VERSION.fullmatch, parts[-shared:-1]))
        if is_whole or is_used or has_folder:
            near = len({*path.parents}.intersection(own[0].parents if own else ()))
            ranks[path] = (is_whole, shared, is_used, near, -len(path.parts))
    if not ranks:
        return None
    by_fit = sorted(sorted(ranks), key=ranks.__getitem__, reverse=True)
    read = layout.inputs.read
    # A copy may fit the import better than its source does.
    versions = [p for p in by_fit if read(p).definitions & read(by_fit[0]).definitions]
    return min(versions or by_fit[:1], key=lambda path: copy_marks(path, home))


def shared_parts(name: str, path: Path) -> int:
    """How many parts at the end of an import are those of the path."""
    return paths.common_length(reversed(name.split("/")), reversed(path.parts))


def _above(parts: Sequence[str], importers: Sequence[Path]) -> Iterator[Path]:
    """The files that an end of the import names, from a folder above its importer."""
    for folder in (each for importer in importers for each in importer.parents):
        for start in range(max(len(parts) - 1, 1)):
            if os.path.isfile(path := folder.joinpath(*parts[start:])):
                yield path
