"""`TextFormat.Printer`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, overload

from ...._shared.upb.reflection import is_map, is_map_entry
from ...descriptors.lookup import upb_field
from ...descriptors.type_registry import EMPTY, TypeRegistry, checked_registry
from ...lang.arguments import ABSENT
from ...message.or_builder import MessageOrBuilder
from ...message.text_printer import TextPrinter
from ...unknown.field_set import UnknownFieldSet
from ..text_streams import Appendable, append, readable_pb
from .field_values import field_values, printable

if TYPE_CHECKING:
    from ...descriptors.extension_registry import ExtensionRegistryLite
    from ...descriptors.field import FieldDescriptor

_DEFAULTS = TextPrinter()


@dataclass(frozen=True, eq=False, repr=False)
class Printer:
    """Prints the text format. Each option returns a new printer."""

    _printer: TextPrinter = _DEFAULTS
    _registry: TypeRegistry = EMPTY

    def escapingNonAscii(self, escape: bool, /) -> Printer:
        """Sets whether text outside ASCII is printed as octal bytes, the default."""
        return self._with(escape_non_ascii=escape)

    def usingTypeRegistry(self, registry: TypeRegistry, /) -> Printer:
        """Prints the fields of an `Any` that holds one of these types."""
        registry = checked_registry(registry, self._registry)
        return replace(self._with(find_type=registry._registered), _registry=registry)

    def usingExtensionRegistry(self, registry: ExtensionRegistryLite, /) -> Printer:
        """Changes nothing: extensions inside an `Any` are found without a registry."""
        return self

    def usingShortRepeatedPrimitives(self, short: bool, /) -> Printer:
        """Sets whether a list of scalars is printed as `name: [1, 2]`."""
        return self._with(short_lists=short)

    def emittingSingleLine(self, single: bool, /) -> Printer:
        """Sets whether spaces part the fields, instead of newlines."""
        return self._with(single_line=single)

    def printToString(self, message: MessageOrBuilder | UnknownFieldSet, /) -> str:
        """Returns the text of a message."""
        if isinstance(message, UnknownFieldSet):
            return self._printer.print_unknown_fields(message)
        pb = readable_pb(message)
        if is_map_entry(pb.DESCRIPTOR):
            # Java prints a key or value that is zero, which upb does not list.
            fields = message.getAllFields().items()
            return self._printer.print_fields(field_values(*each) for each in fields)
        return self._printer.print_message(pb)

    def print(
        self, message: MessageOrBuilder | UnknownFieldSet, output: Appendable, /
    ) -> None:
        """Writes the text of a message to a text stream."""
        append(output, self.printToString(message))

    def printFieldToString(self, field: FieldDescriptor, value: Any, /) -> str:
        """Returns the text of one field, for a value as `getField` returns it."""
        return self._printer.print_fields([field_values(field, value)])

    def printField(
        self, field: FieldDescriptor, value: Any, output: Appendable, /
    ) -> None:
        """Writes the text of one field to a text stream."""
        append(output, self.printFieldToString(field, value))

    def printFieldValue(
        self, field: FieldDescriptor, value: Any, output: Appendable, /
    ) -> None:
        """Writes one value or element of a field, without the field's name."""
        upb = upb_field(field)
        is_entry = is_map(upb) and isinstance(value, MessageOrBuilder)
        if is_entry and not self._printer.hides(upb):
            self.print(value, output)
        else:
            append(output, self._printer.print_value(upb, printable(upb, value)))

    @overload
    def shortDebugString(
        self, message: MessageOrBuilder | UnknownFieldSet, /
    ) -> str: ...
    @overload
    def shortDebugString(self, field: FieldDescriptor, value: Any, /) -> str: ...
    def shortDebugString(self, subject: Any, value: Any = ABSENT, /) -> str:
        """Returns the text of a message, or of one field, on one line."""
        printer = self.emittingSingleLine(True)
        if value is ABSENT:
            return printer.printToString(subject)
        return printer.printFieldToString(subject, value)

    def _with(self, **options: Any) -> Printer:
        return replace(self, _printer=replace(self._printer, **options))
