"""Finds a style by name."""

from collections.abc import Sequence
from pkgutil import resolve_name

from protostyle.errors import UsageError
from protostyle.styles.base import Style

BUILT_IN = {
    "java": "protostyle.styles.java.style:JavaStyle",
    "rust": "protostyle.styles.rust.style:RustStyle",
}


def find_styles(names: Sequence[str]) -> list[type[Style]]:
    """The styles of these names; the built-in ones if there are no names."""
    for name in names:
        if name not in BUILT_IN:
            known = " and ".join(BUILT_IN)
            raise UsageError(f"unknown style {name!r}: the styles are {known}")
    return [resolve_name(BUILT_IN[name]) for name in dict.fromkeys(names or BUILT_IN)]
