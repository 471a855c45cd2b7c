"""Says what is wrong with a layout, and what to type to put it right."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from protostyle import paths
from protostyle.errors import MOST_OF_A_KIND, report
from protostyle.inputs.copies import copies_to_exclude
from protostyle.inputs.exclusions import Exclusions, pattern_for
from protostyle.inputs.layout import Layout
from protostyle.inputs.root_search import imported_otherwise, with_better_roots
from protostyle.inputs.roots import Root

_IMAGE = "schema.binpb"


@dataclass(frozen=True)
class Adviser:
    """Knows how the run was asked for, so that its advice fits."""

    includes: Sequence[Root]
    exclude: Exclusions
    project: Path | None
    """The folder of the settings, if the inputs are among theirs."""

    def explain(self, layout: Layout) -> str:
        """The error for a layout that has faults."""
        best = with_better_roots(layout)
        kinds = _causes(layout)
        causes = [line for kind in kinds for line in kind[:MOST_OF_A_KIND]]
        advice = list(_on_missing(best))
        if twice := [names for names in best.doubled if names[1] in best.importers]:
            advice.append("Import {} by that name alone, not as {}.".format(*twice[0]))
        if best.hidden:
            advice.append("Move one of the two, or use separate --out folders.")
        advice += [*self._on_roots(best), *self.on_copies(best)]
        if not layout.fault_count() and len(causes) == len(advice) == 1:
            return f"{causes[0]}. {advice[0]}"
        return report(causes, advice, alike=sum(map(len, kinds)) - len(causes))

    def on_copies(self, layout: Layout) -> list[str]:
        """How to leave out the files that clash with others, if that would help."""
        copies = copies_to_exclude(layout)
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
    missing = [
        f"{name}: File not found. It is {_imported(name, layout)}"
        for name in layout.missing
    ]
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


def _seen_as(name: str, layout: Layout) -> str:
    how = f", {_imported(name, layout)}" if name in layout.importers else ""
    return f"{name} (root {layout.root_by_name[name].spelled()}{how})"


def _imported(name: str, layout: Layout) -> str:
    first, *others = layout.importers.get(name, ["the command line"])
    more = f" and {len(others):,} more" if others else ""
    return f"imported by {_place(first, layout)}{more}"


def _place(name: str, layout: Layout) -> str:
    return paths.spelled(layout.sources[name]) if name in layout.sources else name


def _on_missing(best: Layout) -> Iterator[str]:
    """Advice on the imports that even the best roots do not find."""
    if not best.missing:
        return
    inputs = best.inputs
    importers = [each for name in best.missing for each in best.importers[name]]
    if any(name in inputs.compiled for name in importers):
        yield "A descriptor set needs its imports: make it with --include_imports."
    files = [best.sources[name] for name in importers if name in best.sources]
    for workspace in inputs.workspaces:
        is_its = any(m.holds(file) for m in workspace.modules for file in files)
        if is_its and workspace.dependencies:
            wanted = _likely(workspace.dependencies, best.missing)
            named = [each for each in inputs.named if any(workspace.parts_in(each))]
            yield (
                f"{paths.spelled(workspace.file)} depends on what is not on disk: "
                + ", ".join(wanted)
            )
            yield (
                f"Have buf fetch it, and then give {_IMAGE} as the input: "
                + workspace.build_command(named, _IMAGE)
            )
            return
    for name in best.missing:
        if other := imported_otherwise(name, best):
            yield (
                f"{name} may mean {_place(other, best)}, which is "
                f"{_imported(other, best)} as {other}. A file has one name: make the "
                "imports agree, or leave out one side with --exclude."
            )
            return
    first, *others = best.missing
    more = f" and {len(others):,} more" if others else ""
    yield (
        f"No file nearby fits {first}{more}. Check the spelling, or get a copy and "
        "name the folder that the import's path starts from with -I."
    )


def _likely(dependencies: Sequence[str], missing: Sequence[str]) -> Sequence[str]:
    """Those whose names resemble the imports, if each import has such a one."""
    matches = []
    for name in missing:
        words = set(re.findall(r"[a-z]{4,}", name)) - {"proto", "protoc", "build"}
        matches.append([d for d in dependencies if any(word in d for word in words)])
    if not all(matches):
        return dependencies
    return [each for each in dependencies if any(each in found for found in matches)]


def _flags(roots: Sequence[Root]) -> str:
    return " ".join(f"-I {shlex.quote(root.spelled())}" for root in roots)


def _toml(texts: Sequence[str]) -> str:
    return json.dumps(texts, ensure_ascii=False)
