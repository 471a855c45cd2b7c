"""Refuses bad UTF-8 in the strings that only an option of Java's wants checked.

upb does not know those options. So it also parses the input as an outline of the type,
which has only these strings, as ones that it does check, and the messages that lead to
them. The type itself stays lenient, so that a pickle loads whatever its strings hold.
"""

from __future__ import annotations

import weakref
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from google.protobuf import descriptor_pool
from google.protobuf.message import DecodeError

from ..._shared.loading import pool
from ..._shared.loading.tables import Table
from ..._shared.upb import wire
from ..._shared.upb.reachability import may_hold_extensions
from ..._shared.upb.reflection import is_map
from ..lang.wire_errors import INVALID_UTF8

CHECKED: set[tuple[Any, str, int]] = set()
"""The pool, the message type and the number of each such field that is loaded."""

_Parse = Callable[[Any], object]

_outlines: Table[Any, tuple[int, _Parse | None]] = Table(lambda _: (-1, None))
"""By type: how many files were loaded when its outline was made, and the parser."""


def require_utf8(message_name: str, *numbers: int) -> None:
    """Makes parsing check these fields or extensions of a message."""
    CHECKED.update((pool.POOL, message_name, number) for number in numbers)


def require_utf8_in_copies(built: Any) -> None:
    """Makes parsing check those fields of a `BuiltPool`, for as long as it lives."""
    checked = {
        _key(field)
        for file, copy in built.copies.items()
        if file._proto.options.java_string_check_utf8 or file._proto.HasField("edition")
        for field, wrapper in file._elements_by(copy).items()
        if hasattr(wrapper, "needsUtf8Check") and wrapper._is_checked_by_java_alone()
    }
    CHECKED.update(checked)
    weakref.finalize(built, CHECKED.difference_update, checked).atexit = False


def _key(field: Any) -> tuple[Any, str, int]:
    """A type of another pool may have the same name, and none of the options."""
    owner = field.containing_type
    return owner.file.pool, owner.full_name, field.number


def is_checked(field: Any) -> bool:
    """Whether Java checks a string field, as it does all those of a map's entries."""
    owner = field.containing_type
    if _key(field) in CHECKED or owner.GetOptions().map_entry:
        return True
    from google.protobuf import message_factory

    # A descriptor does not show its features, so upb is asked with a bad string.
    pb_class = message_factory.GetMessageClass(owner)
    try:
        pb_class.FromString(wire.encode_delimited_field(field.number, b"\xff"))
    except DecodeError:
        return True
    return False


def check_utf8(pb_class: Any, data: Any) -> bool:
    """Raises `DecodeError` if a checked string in `data` is not UTF-8.

    Returns False if no input of this type will ever need the check.
    """
    descriptor = pb_class.DESCRIPTOR
    # Only an extension lets a later file add to a type.
    files = pool.file_count() if may_hold_extensions(descriptor) else 0
    made_at, parse = _outlines[descriptor]
    if made_at != files:
        parse = _outline_parser(descriptor)
        _outlines[descriptor] = files, parse
    if parse is None:
        return files > 0
    try:
        parse(data)
    except DecodeError:
        pb_class.FromString(data)  # Raises upb's own error if the fault is another.
        raise DecodeError(INVALID_UTF8) from None
    return True


def _outline_parser(root: Any) -> _Parse | None:
    outline = _fields_to_keep(root)
    if not outline:
        return None
    from google.protobuf.descriptor_pb2 import EDITION_2023, FileDescriptorProto

    file = FileDescriptorProto(name="outline", syntax="editions", edition=EDITION_2023)
    names = {descriptor: f"Type{index}" for index, descriptor in enumerate(outline)}
    for descriptor, fields in outline.items():
        message = file.message_type.add(name=names[descriptor])
        if descriptor.GetOptions().message_set_wire_format:
            message.options.message_set_wire_format = True
        for start, end in descriptor.extension_ranges:
            message.extension_range.add(start=start, end=end)
        for field in fields:
            if field.is_extension:
                copy = file.extension.add(extendee=f".{message.name}")
            else:
                copy = message.field.add()
            copy.name = f"{message.name}_{field.number}"
            _outline_field(copy, field, names)
    own_pool: Any = descriptor_pool.DescriptorPool()
    own_pool.Add(file)
    outlined = own_pool.FindMessageTypeByName(names[root])
    parse: _Parse = pool.new_message_class(outlined).FromString
    return parse


def _outline_field(copy: Any, field: Any, names: Mapping[Any, str]) -> None:
    """Makes it singular: upb then checks each element and builds no list."""
    copy.number, copy.label, copy.type = field.number, copy.LABEL_OPTIONAL, field.type
    if field.message_type is not None:
        copy.type, copy.type_name = copy.TYPE_MESSAGE, f".{names[field.message_type]}"
    if field.type == field.TYPE_GROUP:
        copy.options.features.message_encoding = "DELIMITED"


def _fields_to_keep(root: Any) -> dict[Any, list[Any]]:
    """By type, the checked strings at or below `root` and the fields on their way."""
    pending: list[Any] = []
    holders: dict[Any, list[Any]] = {root: []}
    types = [root]
    for descriptor in types:
        extensions = descriptor.file.pool.FindAllExtensions(descriptor)
        for field in (*descriptor.fields, *extensions):
            if _key(field) in CHECKED:
                parts = field.message_type.fields if is_map(field) else [field]
                pending += (part for part in parts if part.type == part.TYPE_STRING)
            if (held := field.message_type) is not None:
                if held not in holders:
                    types.append(held)
                holders.setdefault(held, []).append(field)
    kept = defaultdict(list)
    for field in pending:
        if field.containing_type not in kept:
            pending += holders[field.containing_type]
        kept[field.containing_type].append(field)
    return kept
