"""How prost and google-cloud-rust spell a schema's names."""

import re

from protostyle.python import casing

_SUFFIXED_KEYWORDS = frozenset({"Self", "crate", "extern", "self", "super"})
_CLOUD_WORD = re.compile(r"[0-9]+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


snake = casing.snake
"""prost's name for a field or a module."""
pascal = casing.pascal
"""prost's name for a type or a variant."""


def escaped(name: str) -> str:
    """prost's `_` after a keyword that has no `r#` form, or before a digit."""
    if name[0].isdigit():
        return f"_{name}"
    return f"{name}_" if name in _SUFFIXED_KEYWORDS else name


def variant(enum_name: str, value_name: str) -> str:
    """prost's name for an enum value: `Red` for `COLOR_RED` in `Color`."""
    name = pascal(value_name)
    rest = name.removeprefix(pascal(enum_name))
    return rest if rest[:1].isupper() else name


def cloud_snake(name: str) -> str:
    """google-cloud-rust's name for a module: `h_264_codec_settings`."""
    if name.islower():
        return name
    return "_".join(_CLOUD_WORD.findall(name)).lower()


def cloud_pascal(name: str) -> str:
    """google-cloud-rust's name for a type or a variant: `HTTPRule`, `V5P`."""
    if name[:1].isupper() and not name.isupper() and "_" not in name:
        return name
    lowered = re.sub("(?<=[A-Z])[A-Z]+", lambda run: run[0].lower(), name)
    raised = re.sub("(?<![A-Za-z])[a-z]", lambda first: first[0].upper(), lowered)
    return raised.replace("_", "")


def cloud_variant(enum_name: str, value_name: str) -> str:
    """google-cloud-rust's name for an enum value."""
    prefix = f"{cloud_snake(enum_name).upper()}_"
    for candidate in (prefix, re.sub("_(?=[0-9])", "", prefix)):
        rest = value_name.removeprefix(candidate)
        if rest != value_name and rest[:1].isalpha():
            return cloud_pascal(rest)
    return cloud_pascal(value_name)
