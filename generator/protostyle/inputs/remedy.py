"""Works out roots and exclusions together, so that both keep the same files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from protostyle.inputs import copies
from protostyle.inputs.layout import Layout
from protostyle.inputs.nearby import Nearby
from protostyle.inputs.root_search import with_better_roots
from protostyle.inputs.roots import Root
from protostyle.inputs.usual_names import with_usual_names


@dataclass(frozen=True)
class Remedy:
    """The best roots and exclusions that were found for a layout."""

    best: Layout
    """Under those roots, and without what is excluded."""
    excluded: Sequence[Path]
    """Files and folders."""
    differing: Sequence[tuple[Path, Path]]
    """Each copy that is passed over, with the file of other content that is kept."""
    lost: Sequence[Path]
    """The files that are excluded with a copy, though no kept file stands for them."""


def remedy_for(layout: Layout, given: Sequence[Root], nearby: Nearby) -> Remedy:
    """Whole copies go first, so that their imports have no say in the roots."""
    whole = copies.whole_copies(layout)
    best = with_better_roots(copies.without(layout, whole), nearby)
    if any(copies.twins(whole & {*best.sources.values()}, best).values()):
        # The user's roots, or imports that name the folder, ask for the copy.
        whole = set()
        best = with_better_roots(layout, nearby)
    spare = copies.clashing_copies(best)
    best = copies.without(best, spare)
    if best.includes != list(given):
        best = with_usual_names(best, given, nearby)
    left_out = (whole | spare) - {*best.sources.values()}
    twins = copies.twins(left_out, best)
    return Remedy(
        best,
        copies.exclusions(layout.inputs, whole | spare),
        sorted({*_differing(twins, nearby), *_other_choices(layout, best, nearby)}),
        sorted(file for file in left_out & whole if not twins[file]),
    )


def _other_choices(
    layout: Layout, best: Layout, nearby: Nearby
) -> Iterator[tuple[Path, Path]]:
    """The other versions of the files that the new roots bring in."""
    known = {*layout.names, *layout.sources.values()}
    for name, kept in best.sources.items():
        for file in () if kept in known else nearby.called(name):
            text = nearby.text(file)
            if text and text.definitions & best.text(name).definitions:
                yield from _differing({file: {kept}}, nearby)


def _differing(
    twins: dict[Path, set[Path]], nearby: Nearby
) -> Iterator[tuple[Path, Path]]:
    def words(file: Path) -> list[bytes]:
        return text.text.split() if (text := nearby.text(file)) else []

    for copy, kept in twins.items():
        if kept and all(words(copy) != words(each) for each in kept):
            yield copy, min(kept)
