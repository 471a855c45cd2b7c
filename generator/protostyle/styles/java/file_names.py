"""Every name that the classes of one file define, settled before any is spelled."""

import re
from collections.abc import Iterable, Iterator

from protostyle.python.names import NameTable, identifier
from protostyle.python.scope import FIXED_NAMES
from protostyle.schema.model import Enum, Field, File, Member, Message, Oneof
from protostyle.styles.base import Notify
from protostyle.styles.java import casing, inherited, library
from protostyle.styles.java.accessor_table import accessors_of
from protostyle.styles.java.package_names import PackageNames
from protostyle.styles.java.stems import name_stems
from protostyle.styles.java.symbols import Symbol, claim_symbols, type_wishes

_CLASS_ROLES = ("outer", "type", "interface", "case")
_PARAMETERS = frozenset(
    {"args", "cls", "default", "index", "key", "prototype", "registry", "self"}
    | {"value", "values"}
)
# Other builtins can be reached under another name, but `super()` cannot.
_USED_IN_METHODS = _PARAMETERS | {"super"}
_SUNDER = re.compile(r"_[^_](\w*[^_])?_")
_MANGLED = re.compile(r"_[^_]\w*__\w")


class FileNames:
    """The public names of one file, and the flat ones of its classes."""

    def __init__(self, file: File, packages: PackageNames, notify: Notify) -> None:
        self._notify = notify
        self.outer = Symbol(file, "outer")
        in_package = packages.names[file].items()
        self.exported = {s: name for s, name in in_package if s.role != "service"}
        self.names: dict[Symbol, str] = dict(self.exported)
        """Each in its own scope: `Inner`."""
        self.paths: dict[Symbol, str] = dict(self.exported)
        """Each from its package: `Outer.Inner`."""
        self.members: dict[Symbol, list[Symbol]] = {}
        """The symbols in each class."""
        self.stems: dict[Member, str] = {}
        self.defined: set[str] = {"Builder", *library.OUTER_CLASS_MEMBERS}
        """Each name that the module binds, at the top or in a class."""

        types: tuple[Message | Enum, ...] = (*file.enums, *file.messages)
        in_outer = type_wishes(each for each in types if each.java_nested)
        wishes = in_outer | _field_wishes(file.extensions)
        self._name_members(self.outer, wishes, library.OUTER_CLASS_MEMBERS)
        # An alias in the outer class may have the name of the class that it stands for.
        self.defined -= {self.names[each] for each in in_outer}
        for message in reversed(list(file.all_messages())):
            self._name_message(message)
        for enum in file.all_enums():
            self._name_enum(enum)
        self.classes = self._name_classes(in_outer)
        """The top-level name of each class in the file's module: `Outer_Inner`."""
        self.defined.update(self.names.values(), self.classes.values())

    def _name_members(
        self, owner: Symbol, wishes: dict[Symbol, str], reserved: Iterable[str]
    ) -> None:
        names = claim_symbols(NameTable(reserved), wishes, self._notify)
        self.names.update(names)
        self.paths.update({s: f"{self.paths[owner]}.{n}" for s, n in names.items()})
        self.members[owner] = list(names)
        self.defined.update(names.values())

    def _name_message(self, message: Message) -> None:
        stems = name_stems(message, self._notify)
        self.stems.update(stems)
        methods = {
            each.name(stem) for m, stem in stems.items() for each in accessors_of(m)
        }
        methods.update(library.MESSAGE_MEMBERS, inherited.IN_EXTENDABLE_MESSAGES)
        self.defined.update(methods, library.BUILDER_METHODS)
        wishes = _field_wishes((*message.fields, *message.extensions))
        wishes |= type_wishes((*message.enums, *message.messages))
        wishes |= {
            Symbol(each, "case"): f"{stems[each]}Case" for each in message.oneofs
        }
        self._name_members(Symbol(message, "type"), wishes, methods)
        for oneof in message.oneofs:
            self._name_cases(oneof)

    def _name_cases(self, oneof: Oneof) -> None:
        wishes = {Symbol(each, "value"): each.name.upper() for each in oneof.fields}
        not_set = f"{casing.pascal(oneof.name).upper()}_NOT_SET"
        wishes[Symbol(oneof, "not_set")] = not_set
        self._name_enum_members(Symbol(oneof, "case"), wishes, ())

    def _name_enum(self, enum: Enum) -> None:
        wishes = {Symbol(each, "value"): each.name for each in enum.values}
        wishes |= {Symbol(v, "constant"): f"{v.name}_VALUE" for v in enum.values}
        reserved = () if enum.is_closed else ("UNRECOGNIZED",)
        self.defined.update(reserved)
        self._name_enum_members(Symbol(enum, "type"), wishes, reserved)

    def _name_enum_members(
        self, owner: Symbol, wishes: dict[Symbol, str], reserved: Iterable[str]
    ) -> None:
        # From Python 3.11, `_Color__x` is private to an enum `Color`, and no member.
        wishes = wishes | {
            symbol: f"X{name}"
            for symbol, name in wishes.items()
            if symbol.role != "constant" and _MANGLED.match(name)
        }
        # Python's enums reserve names such as `_x_`, and `_x` may become one.
        spellings = {name + end for name in wishes.values() for end in ("", "_")}
        sunder = filter(_SUNDER.fullmatch, spellings)
        self._name_members(owner, wishes, (*reserved, *sunder, *library.ENUM_MEMBERS))

    def _name_classes(self, in_outer: Iterable[Symbol]) -> dict[Symbol, str]:
        """The top-level name of each class, which no member or parameter hides."""
        aliased = set(in_outer)
        wishes = {each: self.names[each] for each in aliased}
        for each in self.names:
            if each.role in _CLASS_ROLES and each not in aliased:
                wishes[each] = self._flat_name(each)
        table = NameTable(self.defined | _USED_IN_METHODS | FIXED_NAMES)
        return table.claim_all(
            wishes, lambda s: (s not in aliased, self.paths[s].count("."), *s.rank())
        )

    def _flat_name(self, symbol: Symbol) -> str:
        """The wished top-level name of a class: `Outer_Inner`.

        It depends on this file alone, since the modules of other runs import it.
        """
        element = symbol.element
        if isinstance(element, File):
            return casing.outer_class(element)
        if isinstance(element, Oneof):
            return "_".join((*element.path[:-1], self.names[symbol]))
        name = identifier("_".join(element.path))
        return f"{name}OrBuilder" if symbol.role == "interface" else name


def _field_wishes(fields: Iterable[Field]) -> dict[Symbol, str]:
    return dict(wish for field in fields for wish in _wishes_of(field))


def _wishes_of(field: Field) -> Iterator[tuple[Symbol, str]]:
    yield Symbol(field, "constant"), f"{field.name.upper()}_FIELD_NUMBER"
    if field.extendee_name:
        name = casing.escaped(casing.camel(casing.field_name(field)))
        yield Symbol(field, "extension"), name
