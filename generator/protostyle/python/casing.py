"""Case conversions, which split words as prost does."""

import functools
import re

_WORD_BREAK = re.compile(
    # A digit counts as the case of the letter before it.
    r"(?P<end>[a-z][0-9]*)(?=[A-Z])|(?P<acronym>[A-Z][0-9]*)(?=[A-Z][a-z])"
)


@functools.cache
def _words(name: str) -> tuple[str, ...]:
    """The words of a name. One of underscores alone counts as the word `x`."""
    return tuple(re.findall("[^_]+", _WORD_BREAK.sub(r"\g<0>_", name))) or ("x",)


def snake(name: str) -> str:
    """`sha256_hash`."""
    return "_".join(_words(name)).lower()


def pascal(name: str) -> str:
    """`HttpRule`."""
    return "".join(word.capitalize() for word in _words(name))


def camel(name: str) -> str:
    """`httpRule`."""
    first, *others = _words(name)
    return first.lower() + "".join(word.capitalize() for word in others)
