"""32-bit floats, which Python holds widened to 64 bits."""

from __future__ import annotations

import math
from array import array

_LEAST_NORMAL = 2.0**-126


def to_float32(value: float) -> float:
    """The nearest 32-bit float; infinity when out of range."""
    return array("f", [value])[0]


def shortest_float32(value: float) -> float:
    """The float with the fewest digits that rounds to the same 32-bit float.

    Its `repr` has the digits that Java and Rust print: 0.1, not 0.10000000149011612.
    """
    if math.isfinite(value):
        # A normal float keeps any six digits, so fewer show as six that end in zeros.
        for digits in range(6 if abs(value) >= _LEAST_NORMAL else 1, 10):
            candidate = float(f"{value:.{digits}g}")
            if to_float32(candidate) == value:
                return candidate
    return value
