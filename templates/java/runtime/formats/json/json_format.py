"""Java's `JsonFormat`."""

from __future__ import annotations

from typing import TypeAlias

from ...descriptors import type_registry
from . import parser, printer


class JsonFormat:
    """Converts messages to and from JSON."""

    Parser: TypeAlias = parser.Parser
    Printer: TypeAlias = printer.Printer
    TypeRegistry: TypeAlias = type_registry.TypeRegistry

    @staticmethod
    def printer() -> printer.Printer:
        """Returns a printer with the default options."""
        return printer.Printer()

    @staticmethod
    def parser() -> parser.Parser:
        """Returns a parser with the default options."""
        return parser.Parser()
