"""The exceptions that only the utility classes raise."""

from ..exceptions import _Throwable


class ArithmeticException(_Throwable, OverflowError):
    """A result does not fit Java's `long`."""


class ParseException(_Throwable, ValueError):
    """A text is no timestamp or duration."""
