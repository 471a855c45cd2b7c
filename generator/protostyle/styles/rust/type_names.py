"""Where each message, enum and oneof of a schema lives, and what it is called."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from protostyle.python.names import NameTable, folder_name, identifier
from protostyle.python.scope import FIXED_NAMES
from protostyle.schema.model import Element, Enum, File, Message, Oneof, Schema
from protostyle.styles.base import Notify
from protostyle.styles.rust import casing, library

Type: TypeAlias = Message | Enum | Oneof


@dataclass(frozen=True)
class TypeName:
    package: str
    name: str
    """As prost spells it."""
    alias: str | None
    """As google-cloud-rust spells it, if that differs and is free."""

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, self.alias) if self.alias else (self.name,)


def package_of(file: File) -> str:
    """The Python package of a file's top-level types."""
    package = ""
    for module in _prost_modules(file):
        package = _join(package, _folder(package, module))
    return package


def _prost_modules(file: File) -> list[str]:
    parts = file.package.split(".") if file.package else []
    return [casing.escaped(casing.snake(part)) for part in parts]


def _folder(package: str, module: str) -> str:
    """The name of a Rust module as a folder in `package`."""
    is_crate = not package and module in library.CRATES
    return f"{module}_" if is_crate else folder_name(module)


def nested_types(message: Message) -> tuple[Type, ...]:
    return (*message.enums, *message.messages, *message.oneofs)


def all_types(file: File) -> Iterator[Type]:
    """Each type of a file, after the one that it is nested in."""
    yield from file.enums
    yield from file.messages
    for message in reversed(list(file.all_messages())):
        yield from nested_types(message)


def report_clash(notify: Notify, element: Element, wish: str, name: str) -> None:
    """Tell the user if an element did not get the name that Rust gives it."""
    if name != identifier(wish):
        notify(element, f"{element.full_name} is named {name}, since {wish} is taken")


def claim_alias(table: NameTable, wish: str) -> str | None:
    """google-cloud-rust's spelling, unless it is taken or is no name in Python."""
    is_free = wish[:1].isalpha() and wish == identifier(wish) and wish not in table
    return table.claim(wish) if is_free and wish != "Self" else None


class TypeNames:
    """Names all types of a run, since files share packages."""

    def __init__(self, schema: Schema, notify: Notify) -> None:
        self._notify = notify
        self._names: dict[Type, TypeName] = {}
        self._modules: dict[Message, str] = {}
        self._class_names: dict[File, dict[Element, str]] = {}
        self._tables: dict[str, NameTable] = defaultdict(
            lambda: NameTable(library.CONSTANTS)
        )

        waiting: dict[str, list[Type]] = defaultdict(list)
        for file in schema.files.values():
            waiting[self._enter_package(file)] += (*file.enums, *file.messages)
        # Outside in, since a nested module and a sub-package may be one package.
        depth = 0
        while waiting:
            for package in [name for name in waiting if _depth(name) == depth]:
                for message in self._name_package(package, waiting.pop(package)):
                    waiting[self._modules[message]] += nested_types(message)
            depth += 1
        self._alias_modules = self._name_alias_modules()

    def __getitem__(self, element: Type) -> TypeName:
        return self._names[element]

    def packages(self, element: Type) -> Iterable[str]:
        """The packages that export a type: prost's, and google-cloud-rust's."""
        yield self[element].package
        if (parent := element.parent) in self._alias_modules:
            assert parent is not None
            yield self._alias_modules[parent]

    def class_name(self, element: Type) -> str:
        """The name of its class in the module of its file: `Outer_Inner`.

        It depends on that file alone, since the modules of other runs import it.
        """
        file = element.file
        if file not in self._class_names:
            wishes: dict[Element, str] = {}
            for each in all_types(file):
                outer = f"{wishes[each.parent]}_" if each.parent else ""
                wishes[each] = outer + identifier(_wish(each, casing.pascal))
            self._class_names[file] = NameTable(FIXED_NAMES).claim_all(
                wishes,
                lambda e: (len(e.path), e.name != wishes[e], e.full_name),
            )
        return self._class_names[file][element]

    def names_in(self, package: str) -> NameTable:
        """The names that a package's types and modules have taken."""
        return self._tables[package]

    def modules_by_package(self) -> dict[str, set[str]]:
        """The sub-packages and nested modules of each package."""
        modules: dict[str, set[str]] = defaultdict(set)
        for package in (*self._tables, *self._alias_modules.values()):
            while package:
                package, _, last = package.rpartition(".")
                modules[package].add(last)
        return modules

    def _enter_package(self, file: File) -> str:
        package = package_of(file)
        usual = ".".join(map(identifier, _prost_modules(file)))
        if package != usual:
            cause = "its own name is taken or unfit for a folder"
            self._notify(file, f"the package {usual} is named {package}, since {cause}")
        parent = ""
        for module in package.split("."):
            # Only a name without letters, such as `_1`, can also be a type's.
            if module[:1] == "_" and module not in self._tables[parent]:
                self._tables[parent].claim(module)
            parent = _join(parent, module)
        return package

    def _name_package(self, package: str, types: list[Type]) -> Iterable[Message]:
        """Name the types of a package, and return those that have a nested module."""
        table = self._tables[package]
        wishes = {each: _wish(each, casing.pascal) for each in types}

        def rank(each: Type) -> tuple[object, ...]:
            return (len(each.path), each.name != wishes[each], each.full_name)

        names = table.claim_all(wishes, rank)
        for each in sorted(types, key=rank):
            report_clash(self._notify, each, wishes[each], names[each])
            alias = claim_alias(table, _wish(each, casing.cloud_pascal))
            self._names[each] = TypeName(package, names[each], alias)

        usual = {
            each: casing.escaped(casing.snake(each.name))
            for each in types
            if isinstance(each, Message) and nested_types(each)
        }
        folders = {each: _folder(package, name) for each, name in usual.items()}
        for message, module in table.claim_all(folders, rank).items():
            self._modules[message] = _join(package, module)
            if module != identifier(usual[message]):
                self._notify(
                    message,
                    f"the module of {message.full_name} is named {module}, since "
                    f"{usual[message]} is taken or unfit for a folder",
                )
        return usual

    def _name_alias_modules(self) -> dict[Message, str]:
        """google-cloud-rust's nested modules, where they differ and are free."""
        aliases: dict[Message, str] = {}
        taken = set(self._tables)
        for message in sorted(self._modules, key=lambda m: (len(m.path), m.full_name)):
            name = casing.cloud_snake(message.name)
            parent = message.parent
            package = aliases[parent] if parent in aliases else self[message].package
            module = _join(package, identifier(name))
            is_fit = _folder(package, name) == identifier(name)
            if is_fit and name[:1].isalpha() and name == casing.escaped(name):
                if module not in taken:
                    aliases[message] = module
                taken.add(module)
        return aliases


def _wish(element: Type, pascal: Callable[[str], str]) -> str:
    name = pascal(element.name)
    if isinstance(element, Oneof) and (owner := element.parent):
        siblings: tuple[Element, ...] = (*owner.messages, *owner.enums)
        if any(pascal(each.name) == name for each in siblings):
            name += "OneOf"
    return casing.escaped(name) if name else name


def _join(package: str, name: str) -> str:
    return f"{package}.{name}" if package else name


def _depth(package: str) -> int:
    return package.count(".") + 1 if package else 0
