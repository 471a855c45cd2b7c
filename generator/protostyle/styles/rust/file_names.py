"""Every name that the module of one file defines, settled before any is spelled."""

from protostyle.python.names import NameTable
from protostyle.python.scope import FIXED_NAMES, Scope
from protostyle.schema.model import Enum, Field, File, Message, Oneof
from protostyle.styles.base import Notify, code_module
from protostyle.styles.rust import library, member_names
from protostyle.styles.rust.extension_names import name_extensions
from protostyle.styles.rust.type_names import (
    Type,
    TypeNames,
    all_types,
    nested_types,
)

# What the templates define in a struct, where it would hide the alias of a module.
_PRIVATE_MEMBERS = {"_checks_utf8", "_fields"} | {
    f"_{verb}_{name}"
    for verb in ("get", "set")
    for name in library.ASSOCIATED_FUNCTIONS
}


class FileNames:
    """The names of one file, and how its code refers to types."""

    def __init__(self, file: File, types: TypeNames, notify: Notify) -> None:
        self.types = types
        messages = list(file.all_messages())
        self.members = {
            each: member_names.name_members(each, self._nested(each), notify)
            for each in messages
        }
        self.enum_variants = {
            each: member_names.name_enum_variants(each, notify)
            for each in file.all_enums()
        }
        self.oneof_variants = {
            oneof: member_names.name_oneof_variants(oneof, notify)
            for message in messages
            for oneof in message.oneofs
        }
        self._in_class = {each: self._names_in(each) for each in all_types(file)}

        self.extensions: dict[Field, str] = {}
        """Each in its class, or else at the top of the module."""
        for message in messages:
            taken = NameTable(self._in_class[message] | library.CONSTANTS)
            names = name_extensions(message.extensions, taken, notify)
            self._in_class[message].update(names.values())
            self.extensions |= names

        defined = {types.class_name(each) for each in self._in_class}
        defined.update(*self._in_class.values())
        # Users see the names in the package, so a clash here is no news to them.
        self.extensions |= name_extensions(
            file.extensions, NameTable(defined | FIXED_NAMES), lambda *_: None
        )
        defined.update(self.extensions.values())
        self._table = NameTable(defined | FIXED_NAMES)
        self.variant_classes: dict[Field, str] = {}
        self.variant_unions: dict[Oneof, str] = {}
        for oneof in sorted(self.oneof_variants, key=lambda each: each.full_name):
            base = types.class_name(oneof)
            for field, variant in self.oneof_variants[oneof].items():
                name = self._table.claim(f"{base}_{variant.name}")
                self.variant_classes[field] = name
            self.variant_unions[oneof] = self._table.claim(f"{base}_variants")
        defined.update(self.variant_classes.values(), self.variant_unions.values())

        self.scope = Scope(code_module(file.name), defined | _PRIVATE_MEMBERS)
        self.runtime = self.scope.internal("_runtime", "rt") if defined else ""
        self.unhidden: dict[str, str] = {}
        """A second name for each class that a member of some class hides."""
        self.variant_tables: dict[str, str] = {}
        """The name of the dict of variants, for each enum that a getter reads."""

    def reference(self, element: Type) -> str:
        """A class, as spelled at the top level and in the body of a method."""
        module = code_module(element.file_name)
        name = self.types.class_name(element)
        return self.scope.type(module, name, element)

    def annotation(self, element: Type, inside: Type | None) -> str:
        """A class, as spelled in the body of the class `inside`."""
        name = self.reference(element)
        if inside is None or name not in self._in_class[inside]:
            return name
        if name not in self.unhidden:
            self.unhidden[name] = self._table.claim(f"{name}_toplevel")
        return self.unhidden[name]

    def variant_table(self, enum: Enum) -> str:
        """The module's dict from the numbers of an enum to its variants."""
        name = self.reference(enum)
        if name not in self.variant_tables:
            wish = f"{self.types.class_name(enum)}_by_number"
            self.variant_tables[name] = self._table.claim(wish)
        return self.variant_tables[name]

    def _nested(self, message: Message) -> list[str]:
        nested = nested_types(message)
        return [name for each in nested for name in self.types[each].spellings]

    def _names_in(self, element: Type) -> set[str]:
        if isinstance(element, Message):
            names = set(self._nested(element))
            for member in self.members[element].values():
                names.update((member.name, *member.accessors.values()))
            return names
        if isinstance(element, Oneof):
            variants = list(self.oneof_variants[element].values())
        else:
            variants = list(self.enum_variants[element].values())
        return {name for each in variants for name in (each.name, *each.aliases)}
