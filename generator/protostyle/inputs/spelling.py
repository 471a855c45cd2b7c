"""Finds the name that a mistyped import means."""

import difflib
import posixpath
import re
from collections.abc import Iterator

from protostyle.inputs import protoc, published
from protostyle.inputs.layout import Layout
from protostyle.inputs.nearby import Nearby

_LEAST_LIKENESS = 0.75
"""One wrong letter in four."""


def close_name(name: str, layout: Layout, nearby: Nearby) -> str | None:
    """The name of a file at hand that a missing import is a slip away from."""
    likeness = {
        other: score
        for other in _known_names(name, layout, nearby)
        if (score := _likeness(name, other)) >= _LEAST_LIKENESS
    }
    return max(likeness, key=likeness.__getitem__, default=None)


def is_slip(name: str, meant: str) -> bool:
    """Whether one folder or the file is a letter or two from that of `meant`."""
    return _likeness(name, meant) >= _LEAST_LIKENESS


def _known_names(name: str, layout: Layout, nearby: Nearby) -> Iterator[str]:
    importers = layout.importers[name]
    yield from (
        n for n in (*layout.sources, *layout.inputs.compiled) if n not in importers
    )
    yield from sorted({*protoc.bundled_names(), *published.names()})
    own = {layout.sources.get(each) for each in importers}
    prefixed = [root for root in layout.roots if root.prefix]
    for file in (each for each in nearby.files if each not in own):
        yield from (root.name_of(file) for root in prefixed if root.holds(file))
        yield "/".join(file.parts[-name.count("/") - 1 :])


def _likeness(name: str, other: str) -> float:
    """From 0 to 1, for the one part in which they differ. Otherwise 0."""
    if name.count("/") != other.count("/"):
        return 0
    pairs = zip(name.split("/"), other.split("/"), strict=True)
    differing = [pair for pair in pairs if pair[0] != pair[1]]
    if len(differing) != 1:
        return 0
    first, second = (posixpath.splitext(each.lower())[0] for each in differing[0])
    # v1beta1 and v1beta2 are two things.
    if first != second and re.sub(r"\d", "", first) == re.sub(r"\d", "", second):
        return 0
    return difflib.SequenceMatcher(None, first, second).ratio()
