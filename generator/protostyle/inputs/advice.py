"""Says what is wrong with a layout, and what to type to put it right."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from protostyle import paths
from protostyle.errors import MOST_OF_A_KIND, report
from protostyle.inputs import buf
from protostyle.inputs.exclusions import Exclusions, pattern_for
from protostyle.inputs.layout import Layout
from protostyle.inputs.nearby import Nearby
from protostyle.inputs.remedy import Remedy, remedy_for
from protostyle.inputs.root_search import imported_otherwise
from protostyle.inputs.roots import Root
from protostyle.inputs.spelling import close_name

_IMAGE = "schema.binpb"
_MOST_HINTS = 5
"""Of one kind."""
_MOST_SPELLINGS = 50
"""How many missing imports are compared with the names at hand."""


@dataclass(frozen=True)
class Adviser:
    """Knows how the run was asked for, so that its advice fits."""

    includes: Sequence[Root]
    exclude: Exclusions
    project: Path | None
    """The folder of the settings, if the inputs are among theirs."""

    def explain(self, layout: Layout) -> str:
        """The error for a layout that has faults."""
        nearby = Nearby(layout.inputs)
        remedy = remedy_for(layout, self.includes, nearby)
        best = remedy.best
        kinds = _causes(layout)
        causes = [line for kind in kinds for line in kind[:MOST_OF_A_KIND]]
        advice = [*_on_left_out(layout), *_on_missing(best, nearby)]
        if twice := [names for names in best.doubled if names[1] in best.importers]:
            advice.append("Import {} by that name alone, not as {}.".format(*twice[0]))
        if best.hidden:
            advice.append("Move one of the two, or use separate --out folders.")
        advice += self._to_type(remedy)
        if not layout.fault_count() and len(causes) == len(advice) == 1:
            return f"{causes[0]}. {advice[0]}"
        return report(causes, advice, alike=sum(map(len, kinds)) - len(causes))

    def on_copies(self, layout: Layout) -> list[str]:
        """How to leave out the files that clash with others, if that would help."""
        remedy = remedy_for(layout, self.includes, Nearby(layout.inputs))
        return self._to_type(remedy) if remedy.excluded else []

    def _to_type(self, remedy: Remedy) -> list[str]:
        roots = self._on_roots(remedy.best)
        return [*_warnings(remedy), *roots, *self._on_exclusions(remedy.excluded)]

    def _on_exclusions(self, copies: Sequence[Path]) -> list[str]:
        if not copies:
            return []
        start = "To leave out what may be copies, add"
        lines = []
        # A flag would replace the settings' patterns.
        if not (self.exclude.from_settings and self.exclude.patterns):
            flags = (f"--exclude {shlex.quote(pattern_for(c))}" for c in copies)
            lines.append(f"{start}: {' '.join(flags)}")
            start = "Or add"
        if self.project or not lines:
            patterns = [
                pattern_for(c, self.project or self.exclude.start) for c in copies
            ]
            lines.append(f"{start} to `exclude` in pyproject.toml: {_toml(patterns)}")
        return lines

    def _on_roots(self, best: Layout) -> Iterator[str]:
        if best.includes == list(self.includes):
            return
        dropped = [root for root in self.includes if root not in best.includes]
        start = f"Drop the root {_flags(dropped)}" if dropped else ""
        if best.includes:
            start += ", and use" if dropped else "Use"
            alone = " alone, in this order" if self.includes else ""
            yield f"{start} these include roots{alone}: {_flags(best.includes)}"
        else:
            yield start
        if self.project:
            roots = [root.spelled(self.project) for root in best.includes]
            yield f"Or in pyproject.toml: include = {_toml(roots)}"


def _causes(layout: Layout) -> list[list[str]]:
    """The faults, by kind."""
    rootless = [
        f"{paths.spelled(file)}: this file is under no include root"
        for file in layout.rootless
    ]
    missing = [_not_found(name, layout) for name in layout.missing]
    passed_over = [
        f"{paths.spelled(file)}: no include root gives this file the name {name}, "
        f"which is {_imported(name, layout)}"
        for name, file in layout.passed_over.items()
    ]
    doubled = [
        f"{_place(first, layout)}: this is one file, seen as "
        f"{_seen_as(first, layout)} and {_seen_as(second, layout)}"
        for first, second in layout.doubled
    ]
    hidden = [
        f"{paths.spelled(file)}: its name {name} is taken by another file, "
        f"{_place(name, layout)}"
        for file, name in layout.hidden.items()
    ]
    return [rootless, missing, passed_over, doubled, hidden]


def _not_found(name: str, layout: Layout) -> str:
    cause = f"{name}: File not found. It is {_imported(name, layout)}"
    if found := _left_out(name, layout):
        key = "excludes" if found.excluded else "includes"
        cause += (
            f", but `{key}` in {paths.spelled(found.config)} leaves out "
            + paths.spelled(found.file)
        )
    return cause


def _left_out(name: str, layout: Layout) -> buf.LeftOut | None:
    reasons = (each.left_out(name) for each in layout.inputs.workspaces)
    return next(filter(None, reasons), None)


def _warnings(remedy: Remedy) -> Iterator[str]:
    """What the user gives up by typing the advice."""
    if remedy.differing:
        copy, kept = map(paths.spelled, remedy.differing[0])
        yield (
            f"The copies differ, so check which to keep. What follows keeps {kept}, "
            f"and passes over {copy}{_and_more(remedy.differing)}."
        )
    if remedy.lost:
        yield (
            f"What follows also leaves out {paths.spelled(remedy.lost[0])}"
            f"{_and_more(remedy.lost)}, whose types no kept file has."
        )


def _and_more(items: Sequence[object]) -> str:
    """What follows the first of these, to count the rest."""
    return f" and {len(items) - 1:,} more" if items[1:] else ""


def _seen_as(name: str, layout: Layout) -> str:
    how = f", {_imported(name, layout)}" if name in layout.importers else ""
    return f"{name} (root {layout.root_by_name[name].spelled()}{how})"


def _imported(name: str, layout: Layout) -> str:
    importers = layout.importers.get(name, ["the command line"])
    return f"imported by {_place(importers[0], layout)}{_and_more(importers)}"


def _place(name: str, layout: Layout) -> str:
    return paths.spelled(layout.sources[name]) if name in layout.sources else name


def _on_left_out(layout: Layout) -> list[str]:
    """Advice on the imports that buf's files keep from being found."""
    lines = []
    for found in filter(None, (_left_out(name, layout) for name in layout.missing)):
        folder = paths.spelled(found.excluded or found.file.parent, found.config.parent)
        change = (
            f"take {folder} out of `excludes`"
            if found.excluded
            else f"add {folder} to `includes`"
        )
        config = paths.spelled(found.config)
        lines.append(
            f"Drop the import, or {change} in {config}. A root finds the file too, "
            "but not for buf."
        )
    return list(dict.fromkeys(lines))[:_MOST_HINTS]


def _on_missing(best: Layout, nearby: Nearby) -> Iterator[str]:
    """Advice on the imports that even the best roots do not find."""
    meant = {}
    for name in best.missing[:_MOST_SPELLINGS]:
        # A descriptor set's imports were right when it was made.
        is_typed = any(each in best.sources for each in best.importers[name])
        if is_typed and (other := close_name(name, best, nearby)):
            meant[name] = other
    for name, other in list(meant.items())[:_MOST_HINTS]:
        yield f'If {name} is a typo, write: import "{other}";'
    dependencies = [d for each in best.inputs.workspaces for d in each.dependencies]
    unknown = [name for name in best.missing if name not in meant]
    fetched = [*unknown, *(name for name in meant if _resembling(dependencies, name))]
    importers = [each for name in fetched for each in best.importers[name]]
    if any(name in best.inputs.compiled for name in importers):
        yield "A descriptor set needs its imports: make it with --include_imports."
    if lines := _on_dependencies(fetched, best):
        yield from lines
        return
    for name in unknown:
        if other := imported_otherwise(name, best):
            yield (
                f"{name} may mean {_place(other, best)}, which is "
                f"{_imported(other, best)} as {other}. A file has one name: make the "
                "imports agree, or leave out one side with --exclude."
            )
            return
    fetch = "get a copy and name the folder that the import's path starts from with -I."
    if unknown:
        which = unknown[0] + _and_more(unknown)
        yield f"No file nearby fits {which}. Check the spelling, or {fetch}"
    elif meant:
        yield f"If not, {fetch}"


def _on_dependencies(missing: Sequence[str], best: Layout) -> list[str]:
    """How to have buf fetch these imports, if their importers' modules have `deps`."""
    importers = [each for name in missing for each in best.importers[name]]
    files = [best.sources[name] for name in importers if name in best.sources]
    for workspace in best.inputs.workspaces:
        is_its = any(m.holds(file) for m in workspace.modules for file in files)
        if is_its and workspace.dependencies:
            wanted = _likely(workspace.dependencies, missing)
            named = [
                each for each in best.inputs.named if any(workspace.parts_in(each))
            ]
            return [
                f"{paths.spelled(workspace.file)} depends on what is not on disk: "
                + ", ".join(wanted),
                f"Have buf fetch it, and then give {_IMAGE} as the input: "
                + workspace.build_command(named, _IMAGE),
            ]
    return []


def _likely(dependencies: Sequence[str], missing: Sequence[str]) -> Sequence[str]:
    """Those whose names resemble the imports, if each import has such a one."""
    matches = [_resembling(dependencies, name) for name in missing]
    if not all(matches):
        return dependencies
    return [each for each in dependencies if any(each in found for found in matches)]


def _resembling(dependencies: Sequence[str], name: str) -> list[str]:
    words = set(re.findall(r"[a-z]{4,}", name)) - {"proto", "protoc", "build"}
    return [each for each in dependencies if any(word in each for word in words)]


def _flags(roots: Sequence[Root]) -> str:
    return " ".join(f"-I {shlex.quote(root.spelled())}" for root in roots)


def _toml(texts: Sequence[str]) -> str:
    return json.dumps(texts, ensure_ascii=False)
