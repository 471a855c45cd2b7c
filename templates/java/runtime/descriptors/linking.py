"""Checks a declared file as Java's `buildFrom` does, and resolves its type names.

It works on `google.protobuf`'s own descriptor messages. Maps are held to protoc's
rules, and what it lets pass, upb checks.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from google.protobuf import descriptor_pb2 as protos

from . import map_rules
from .validation import DescriptorValidationException

_Field = protos.FieldDescriptorProto
_NAMED_TYPES = (_Field.TYPE_MESSAGE, _Field.TYPE_GROUP, _Field.TYPE_ENUM)
_UNPACKABLE = (*_NAMED_TYPES[:2], _Field.TYPE_STRING, _Field.TYPE_BYTES)
_TYPES = (protos.DescriptorProto, protos.EnumDescriptorProto)
_MEMBERS = {
    protos.FileDescriptorProto: ("message_type", "enum_type", "service", "extension"),
    protos.DescriptorProto: ("nested_type", "enum_type", "field", "extension"),
    protos.EnumDescriptorProto: ("value",),
    protos.ServiceDescriptorProto: ("method",),
}
_is_identifier = re.compile("[A-Za-z_][A-Za-z0-9_]*").fullmatch
_PACKAGE = object()


class _Element(NamedTuple):
    full_name: str
    proto: Any
    parent: Any
    is_extension: bool = False

    def problem(self, description: str) -> DescriptorValidationException:
        return DescriptorValidationException(self.full_name, self.proto, description)


def link(
    file: Any, visible: Iterable[Any], make_up: Callable[[str], Any] | None
) -> None:
    """Give each reference in `file` its full name, and each field its type.

    `visible` are the files whose types it may use. `make_up` gives a message to stand
    in for a name that none of them has.
    """
    own = list(_elements(file, file.package))
    _check_names(own)
    _check_default_presence(_Element(file.name, file, None))
    linker = _Linker([*visible, file], make_up)
    for element in own:
        match element.proto:
            case _Field():
                linker.field(element)
            case protos.MethodDescriptorProto() as method:
                method.input_type, _ = linker.message(element, method.input_type)
                method.output_type, _ = linker.message(element, method.output_type)
            case protos.EnumDescriptorProto() if not element.proto.value:
                raise element.problem("Enums must contain at least one value.")
            case protos.DescriptorProto():
                _check_numbers(element)
                _check_default_presence(element)
    # Only now does each field have its type.
    for element in own:
        if _is_map_entry(element.proto) and (
            fault := map_rules.fault_of_entry(element.proto)
        ):
            raise element.problem(fault)


def _is_map_entry(proto: Any) -> bool:
    return isinstance(proto, protos.DescriptorProto) and proto.options.map_entry


def _elements(proto: Any, scope: str) -> Iterator[_Element]:
    for kind in _MEMBERS.get(type(proto), ()):
        for member in getattr(proto, kind):
            full_name = f"{scope}.{member.name}" if scope else f"{member.name}"
            yield _Element(full_name, member, proto, kind == "extension")
            yield from _elements(member, full_name)


def _check_names(elements: list[_Element]) -> None:
    seen = set()
    for element in elements:
        name, (scope, _, _) = element.proto.name, element.full_name.rpartition(".")
        if not name:
            raise element.problem("Missing name.")
        # upb gives bytes for what is not UTF-8.
        if not (isinstance(name, str) and _is_identifier(name)):
            raise element.problem(f'"{name}" is not a valid identifier.')
        if element.full_name in seen:
            place = f' in "{scope}"' if scope else ""
            raise element.problem(f'"{name}" is already defined{place}.')
        seen.add(element.full_name)


def _check_default_presence(scope: _Element) -> None:
    """upb would make lists, maps and their entries required too."""
    if map_rules.says_required(scope.proto):
        raise scope.problem("Fields cannot be required by default.")


def _check_numbers(message: _Element) -> None:
    names: dict[int, str] = {}
    for field in message.proto.field:
        if (first := names.setdefault(field.number, field.name)) != field.name:
            element = _Element(
                f"{message.full_name}.{field.name}", field, message.proto
            )
            raise element.problem(
                f"Field number {field.number} has already been used in"
                f' "{message.full_name}" by field "{first}".'
            )


class _Linker:
    def __init__(self, files: list[Any], make_up: Callable[[str], Any] | None) -> None:
        self._make_up = make_up
        self._symbols: dict[str, Any] = {}
        for file in files:
            parts = f"{file.package}".split(".")
            for count in range(len(parts)):
                self._symbols.setdefault(".".join(parts[: count + 1]), _PACKAGE)
            for element in _elements(file, file.package):
                if type(element.proto) in _MEMBERS:
                    self._symbols[element.full_name] = element.proto

    def field(self, element: _Element) -> None:
        field = element.proto
        if field.number <= 0:
            raise element.problem("Field numbers must be positive integers.")
        if element.is_extension:
            self._extendee(element)
        elif field.HasField("extendee"):
            raise element.problem(
                "FieldDescriptorProto.extendee set for non-extension field."
            )
        elif field.HasField("oneof_index") and not (
            0 <= field.oneof_index < len(element.parent.oneof_decl)
        ):
            raise element.problem(
                "FieldDescriptorProto.oneof_index is out of range for type"
                f" {element.parent.name}"
            )
        if field.HasField("type_name"):
            self._named_type(element)
        elif field.type in _NAMED_TYPES:
            raise element.problem("Field with message or enum type missing type_name.")
        # Java reads an absent type or label as its default; upb refuses the first.
        field.type, field.label = field.type, field.label
        is_repeated = field.label == _Field.LABEL_REPEATED
        if field.options.packed and (not is_repeated or field.type in _UNPACKABLE):
            raise element.problem(
                "[packed = true] can only be specified for repeated primitive fields."
            )
        if is_repeated and map_rules.says_required(field):
            raise element.problem("Repeated fields cannot be required.")
        if is_repeated and field.HasField("default_value"):
            raise element.problem("Repeated fields cannot have default values.")

    def message(self, user: _Element, name: str) -> tuple[str, Any]:
        """The absolute name and the declaration of a message type."""
        full_name, found = self._look_up(user, name)
        if not isinstance(found, protos.DescriptorProto):
            raise user.problem(f'"{name}" is not a message type.')
        return full_name, found

    def _extendee(self, element: _Element) -> None:
        field = element.proto
        if not field.HasField("extendee"):
            raise element.problem(
                "FieldDescriptorProto.extendee not set for extension field."
            )
        if field.HasField("oneof_index"):
            raise element.problem(
                "FieldDescriptorProto.oneof_index set for extension field."
            )
        field.extendee, extended = self.message(element, field.extendee)
        if not any(r.start <= field.number < r.end for r in extended.extension_range):
            raise element.problem(
                f'"{field.extendee[1:]}" does not declare {field.number} as an'
                " extension number."
            )

    def _named_type(self, element: _Element) -> None:
        field, name = element.proto, element.proto.type_name
        full_name, found = self._look_up(element, name)
        is_enum = isinstance(found, protos.EnumDescriptorProto)
        if not field.HasField("type"):
            if not isinstance(found, _TYPES):
                raise element.problem(f'"{name}" is not a type.')
            field.type = _Field.TYPE_ENUM if is_enum else _Field.TYPE_MESSAGE
        if field.type not in _NAMED_TYPES:
            raise element.problem("Field with primitive type has type_name.")
        has_default, default = field.HasField("default_value"), field.default_value
        if field.type != _Field.TYPE_ENUM:
            self.message(element, name)
            if has_default:
                raise element.problem("Messages can't have default values.")
            if _is_map_entry(found) and not map_rules.is_map_field(field):
                raise element.problem(
                    f'"{name}" is a map entry, so its field must be repeated, and'
                    " neither a group nor an extension."
                )
        elif not is_enum:
            raise element.problem(f'"{name}" is not an enum type.')
        elif has_default and all(value.name != default for value in found.value):
            raise element.problem(f'Unknown enum default value: "{default}"')
        elif _is_map_entry(element.parent) and found.value and found.value[0].number:
            raise element.problem("The enum of a map must have 0 as its first value.")
        field.type_name = full_name

    def _look_up(self, user: _Element, name: Any) -> tuple[str, Any]:
        full_name = self._qualified(f"{name}", user.full_name)
        found = self._symbols.get(full_name)
        if isinstance(found, _TYPES):
            return f".{full_name}", found
        if self._make_up is None or not all(map(_is_identifier, full_name.split("."))):
            raise user.problem(f'"{name}" is not defined.')
        found = self._symbols[full_name] = self._make_up(full_name)
        return f".{full_name}", found

    def _qualified(self, name: str, scope: str) -> str:
        """The innermost scope that has the name's first part decides."""
        if name.startswith("."):
            return name[1:]
        first = name.partition(".")[0]
        while scope := scope.rpartition(".")[0]:
            if f"{scope}.{first}" in self._symbols:
                return f"{scope}.{name}"
        return name
