"""Doors to the large parts of the runtime, which load on first use."""

from __future__ import annotations

from typing import Any


def describe(upb_descriptor: Any) -> Any:
    """The Java-style descriptor of a upb descriptor."""
    from . import descriptors

    return descriptors.describe(upb_descriptor)


def missing_fields(pb: Any) -> list[str]:
    """The paths of the required fields that are not set."""
    if pb.IsInitialized():
        return []
    from . import required

    return required.missing_fields(pb)
