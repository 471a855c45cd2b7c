"""Java's spelling of floating-point numbers, as in `Double.toString`."""

import math
from decimal import Decimal

from ..._shared.scalars import floats


def double_text(value: float) -> str:
    """Spells a double: `0.001`, `9999999.0`, `1.0E7`, `NaN`, `-Infinity`."""
    return _spell(value, repr(value))


def float_text(value: float) -> str:
    """Spells a 32-bit float, with only the digits that tell it from its neighbours."""
    return _spell(value, repr(floats.shortest_float32(value)))


def _spell(value: float, shortest: str) -> str:
    if math.isnan(value):
        return "NaN"
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return shortest
    negative, all_digits, exponent = Decimal(shortest).as_tuple()
    digits = "".join(map(str, all_digits)).rstrip("0")
    if len(digits) == 1:
        # Java always shows two digits, and takes the closest pair: 4.9E-324.
        mantissa, power = f"{value:.1e}".split("e")
        return f"{mantissa}E{int(power)}"
    magnitude = int(exponent) + len(all_digits) - 1
    return f"{'-' * negative}{digits[0]}.{digits[1:]}E{magnitude}"
