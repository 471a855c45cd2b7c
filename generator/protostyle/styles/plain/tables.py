"""Settles a style's wished names, so that no two things share one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from protostyle.errors import ProtostyleError
from protostyle.python.names import NameTable, identifier
from protostyle.python.scope import FIXED_NAMES
from protostyle.schema.model import (
    Element,
    Enum,
    EnumValue,
    Field,
    File,
    Message,
    Oneof,
)
from protostyle.styles.base import PRIVATE_FOLDERS
from protostyle.styles.folders import name_folders

if TYPE_CHECKING:
    from protostyle.styles.plain.style import PlainStyle

Type: TypeAlias = Message | Enum
Global: TypeAlias = Type | EnumValue
Member: TypeAlias = Field | Oneof | EnumValue

_PARAMETERS = ("cls", "self")
# With those of `int`, for an `IntEnum`.
_IN_EVERY_ENUM = (
    *("mro", "name", "value", "as_integer_ratio", "bit_count", "bit_length"),
    *("conjugate", "denominator", "from_bytes", "imag", "is_integer", "numerator"),
    *("real", "to_bytes"),
)


class Tables:
    """The names of one run."""

    def __init__(self, style: PlainStyle) -> None:
        self._style = style
        self.packages: dict[File, str] = {}
        self.public: dict[Global, str] = {}
        """Each type and constant in its package."""
        self.members: dict[Member, str] = {}
        self.classes: dict[Global, str] = {}
        """The same in its module. Other runs use it, so only the file decides it."""
        self.defined: dict[File, set[str]] = {}
        self._name_packages()
        for file in style.schema.files.values():
            self._name_file(file)

    def _name_packages(self) -> None:
        style = self._style
        paths = {
            f: _parts(_ask(style.package_name, f)) for f in style.schema.files.values()
        }
        library = {(*_parts(each.package), each.name) for each in style.library()}
        folders = name_folders({*paths.values(), *(p[:-1] for p in library)}, library)
        taken: dict[str, set[str]] = defaultdict(set, {"": {*PRIVATE_FOLDERS}})
        for *parent, name in (*filter(None, folders.values()), *library):
            taken[".".join(parent)].add(name)
        wishes: dict[str, dict[Global, str]] = defaultdict(dict)
        for file, path in paths.items():
            package = self.packages[file] = ".".join(folders[path])
            if folders[path] != tuple(map(identifier, path)):
                style.notify(file, f"its package is named {package}")
            wishes[package].update(self._wishes(file))
        for package, wished in wishes.items():
            names = NameTable(taken[package]).claim_all(wished, _rank)
            self.public.update(names)
            for element, name in names.items():
                self._report(element, wished[element], name)

    def _name_file(self, file: File) -> None:
        style = self._style
        defined = {*style.reserved, *_PARAMETERS}
        for message in file.all_messages():
            members: Sequence[Member] = (*message.fields, *message.oneofs)
            reserved = (*style.reserved, *_PARAMETERS)
            defined |= self._name_members(members, reserved, style.member_patterns)
        for enum in file.all_enums():
            defined |= self._name_members(enum.values, _IN_EVERY_ENUM, ["{}"])
        # No member may hide a class, or an annotation in its class would mean it.
        wishes = self._wishes(file)
        classes = NameTable(defined | FIXED_NAMES).claim_all(wishes, _rank)
        self.classes.update(classes)
        self.defined[file] = defined | {*classes.values()}

    def _wishes(self, file: File) -> dict[Global, str]:
        style = self._style
        wishes: dict[Global, str] = {
            t: _ask(style.type_name, t) for t in types_of(file)
        }
        for enum in file.all_enums():
            for value in enum.values:
                if wish := _ask(style.constant_name, enum, value):
                    wishes[value] = wish
        return wishes

    def _name_members(
        self,
        members: Sequence[Member],
        reserved: Iterable[str],
        patterns: Sequence[str],
    ) -> set[str]:
        taken = set(reserved)
        wishes = {each: _ask(self._style.member_name, each) for each in members}
        for member in _by_priority(wishes):
            wish = wishes[member]
            # Names that start with `_` are the runtime's, and Python's.
            usual = identifier(wish if wish[:1].isalpha() else f"X{wish}")
            name = usual
            while any(pattern.format(name) in taken for pattern in patterns):
                name += "_"
            taken.update(pattern.format(name) for pattern in patterns)
            self.members[member] = name
            self._report(member, usual, name)
        return taken

    def _report(self, element: Element, wish: str, name: str) -> None:
        is_users = not element.file_name.startswith("google/protobuf/")
        if name != identifier(wish) and is_users:
            text = f"{element.full_name} is named {name}, since {wish} is taken"
            self._style.notify(element, text)


def _ask(hook: Callable[..., object], *elements: object) -> str:
    """What one of the style's methods wishes for."""
    if isinstance(wish := hook(*elements), str):
        return wish
    code = hook.__code__
    raise ProtostyleError(
        f"{code.co_filename}:{code.co_firstlineno}: {code.co_name} must return a str, "
        f"and returns {wish!r} for {elements[-1]!r}"
    )


def _parts(package: str) -> tuple[str, ...]:
    return tuple(package.split(".")) if package else ()


def types_of(file: File) -> Iterator[Type]:
    yield from file.all_enums()
    yield from file.all_messages()


def _rank(element: Element) -> tuple[bool, int, str]:
    return isinstance(element, EnumValue), len(element.path), element.full_name


def _by_priority(wishes: Mapping[Member, str]) -> list[Member]:
    """Those that need no respelling first, then the shorter; never by declaration."""
    return sorted(
        wishes,
        key=lambda m: (
            wishes[m] != identifier(wishes[m]),
            len(wishes[m]),
            wishes[m] != m.name,
            m.name,
        ),
    )
