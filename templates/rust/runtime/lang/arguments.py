"""The words for an argument of the wrong type."""

from __future__ import annotations


def wrong_type(value: object, expected: str, cls: type | None = None) -> TypeError:
    """The error for a value that is not what `expected` describes.

    `cls` is the class of the struct or enum that was wanted, or their base.
    """
    return TypeError(f"expected {expected}, got {kind_of(value, cls)}")


def kind_of(value: object, expected: type | None = None) -> str:
    """What a refusal calls a value."""
    return stranger(value, expected) or type(value).__name__


def stranger(value: object, expected: type | None = None) -> str | None:
    """What a refusal calls a value of another output or style. None for any other."""
    # `Vec.append` gets here on its way to moving a list.
    if type(value) is list:
        return None
    from ..._shared.bridges import origins

    return origins.stranger(value, expected)
