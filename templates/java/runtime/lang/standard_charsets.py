"""`java.nio.charset.StandardCharsets`."""

from typing import Final


class Charset(str):
    """A charset, which is its name in Java."""

    __slots__ = ()

    def name(self) -> str:
        """Returns the name as a plain string."""
        return str(self)

    toString = name


class StandardCharsets:
    """The charsets that every JVM has."""

    US_ASCII: Final = Charset("US-ASCII")
    ISO_8859_1: Final = Charset("ISO-8859-1")
    UTF_8: Final = Charset("UTF-8")
    UTF_16: Final = Charset("UTF-16")
    UTF_16BE: Final = Charset("UTF-16BE")
    UTF_16LE: Final = Charset("UTF-16LE")
