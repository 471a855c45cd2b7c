"""Turns all that protoc prints of a bad schema into a short report."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from protostyle.errors import MOST_OF_A_KIND, report

NEWER_EDITION_ADVICE = (
    "Use edition 2024: protostyle supports no newer one, whichever compiler calls it."
)

_MOST_OF_A_CAUSE = 3
_FAILED_IMPORT = "was not found or had errors"
_UNKNOWN_NAME = re.compile('is not defined|seems to be defined|Option ".*" unknown')
_ENUM_SCOPE_REMARK = "Note that enum values use C++ scoping rules"
_UNIMPORTED = re.compile(r'seems to be defined in "([^"]*)"')


def explain(
    errors: Sequence[str], is_all: bool, advice_on_copies: Callable[[], Sequence[str]]
) -> str:
    """The report for these lines. Without `is_all`, some files were not checked."""
    causes = _causes(errors)
    shown = list(_samples(causes))
    text = "\n".join(causes)
    advice = list(_hints(text))
    if "is already defined in file" in text:
        advice += advice_on_copies()
    return report(
        shown,
        advice,
        alike=len(causes) - len(shown),
        following=len(errors) - len(causes),
        is_all=is_all,
    )


def place_of(error: str) -> str:
    """The file that an error is about."""
    return re.split(r"(?::\d+:\d+)?: ", error, maxsplit=1)[0]


def _causes(errors: Sequence[str]) -> list[str]:
    """The errors that follow from no other. Each file's first is ahead of the rest."""
    cut_off = {place_of(line) for line in errors if _FAILED_IMPORT in line}
    by_file: dict[str, list[str]] = {}
    overlaps: dict[tuple[str, str], str] = {}
    for line in errors:
        place = place_of(line)
        if _FAILED_IMPORT in line or (place in cut_off and _UNKNOWN_NAME.search(line)):
            continue
        if rival := line.partition("is already defined in file")[2]:
            # One line says that two files overlap: the shortest names a type.
            overlaps[place, rival] = min(
                overlaps.get((place, rival), line), line, key=len
            )
        elif _ENUM_SCOPE_REMARK not in line or all(p != place for p, _ in overlaps):
            by_file.setdefault(place, []).append(line)
    for (place, _), line in overlaps.items():
        by_file.setdefault(place, []).insert(0, line)
    rounds = itertools.zip_longest(*by_file.values())
    return [line for each in rounds for line in each if line] or list(errors)


def _hints(errors: str) -> Iterator[str]:
    unimported = list(dict.fromkeys(_UNIMPORTED.findall(errors)))
    for name in unimported[:_MOST_OF_A_CAUSE]:
        yield f'Add to each file that uses its types: import "{name}";'
    if "not allowed in the virtual path" in errors:
        yield "Write the import as a path from an include root, with / alone."
    if "is already defined in file" in errors:
        yield "Rename one of the two, or generate them into separate --out folders."
    if re.search(r'Option ".*" unknown', errors):
        yield "Check the option's spelling, and import the file that defines it."
    if "non ascii codepoint" in errors:
        yield "Retype that character: it may be a no-break space or a curly quote."
    if re.search("later than the maximum|Unknown edition", errors):
        yield NEWER_EDITION_ADVICE


def _samples(errors: Sequence[str]) -> Iterator[str]:
    """The first few of each cause, and of each kind: the same words on other names."""
    causes: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    for line in errors:
        words = line.removeprefix(place_of(line)).partition(": ")[2]
        cause = found[0] if (found := _UNIMPORTED.search(words)) else words
        kind = re.sub(r'"[^"]*"|\d+', "", words)
        if causes[cause] < _MOST_OF_A_CAUSE and kinds[kind] < MOST_OF_A_KIND:
            causes[cause] += 1
            kinds[kind] += 1
            yield line
