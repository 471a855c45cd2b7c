"""Java's `JsonFormat`."""

from __future__ import annotations

from typing import TypeAlias

from .. import type_registry
from . import parsing, printing


class JsonFormat:
    """Converts messages to and from JSON."""

    Parser: TypeAlias = parsing.Parser
    Printer: TypeAlias = printing.Printer
    TypeRegistry: TypeAlias = type_registry.TypeRegistry

    @staticmethod
    def printer() -> printing.Printer:
        """Returns a printer with the default options."""
        return printing.Printer()

    @staticmethod
    def parser() -> parsing.Parser:
        """Returns a parser with the default options."""
        return parsing.Parser()
