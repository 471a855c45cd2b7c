"""`@deprecated`, which speaks to type checkers only, as Java's does to javac."""

from typing import TYPE_CHECKING

__all__ = ["deprecated"]

if TYPE_CHECKING:
    from typing_extensions import deprecated
else:

    def deprecated(reason):
        return lambda target: target
