"""A `Value` holds a double, where google-cloud-rust's also holds a 64-bit integer."""

from __future__ import annotations

import json
from decimal import Decimal


def is_exact_double(number: int | Decimal) -> bool:
    """Whether a double holds this whole number without rounding."""
    return float(Decimal(number)) == number


def would_round(digits: str, key: str | None = None) -> str:
    """What to say of a whole number that a `Value` cannot hold."""
    place = "" if key is None else f" under the key {json.dumps(key)}"
    return (
        f"a Value holds a double, which would round {digits}{place}. Give it as a"
        " string, or as a float to have it rounded"
    )
