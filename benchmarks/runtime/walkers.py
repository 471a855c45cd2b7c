"""Writes, for each contender, the code that a user would write to read every leaf.

One writer serves all, so that all read the same fields in the same order. Each
function `walk_T(m, see)` hands every number, string, enum and map key to `see`.
The code expects each class that has a oneof under its flat name.
"""

from collections.abc import Iterator

from google.protobuf.descriptor import Descriptor, FieldDescriptor, OneofDescriptor

from benchmarks.runtime.types import camel, flat_name, is_map, reachable, real_oneof


def function_name(message: Descriptor) -> str:
    return f"walk_{flat_name(message.full_name)}"


def source(contender: str, root: Descriptor) -> str:
    lines = []
    for message in reachable([root]):
        if not is_map(message):
            lines += [f"def {function_name(message)}(m, see):", "    pass"]
            lines += [f"    {line}" for line in _body(contender, message)]
    return "\n".join(lines)


def _body(contender: str, message: Descriptor) -> Iterator[str]:
    for field in message.fields:
        oneof = real_oneof(field)
        if oneof is None:
            yield from _field(contender, field)
        elif field is oneof.fields[0]:
            yield from _oneof(contender, oneof)


def _field(contender: str, field: FieldDescriptor) -> Iterator[str]:
    if field.message_type and is_map(field.message_type):
        yield f"for key, value in {_read(contender, field, 'Map')}.items():"
        yield f"    see(key); {_visit(field.message_type.fields[1], 'value')}"
    elif field.is_repeated:
        yield f"for value in {_read(contender, field, 'List')}:"
        yield f"    {_visit(field, 'value')}"
    elif field.has_presence:
        yield f"if {_if_present(contender, field)}"
    else:
        yield _visit(field, _read(contender, field))


def _if_present(contender: str, field: FieldDescriptor) -> str:
    test = {
        "pb2": f"m.HasField({field.name!r})",
        "java": f"m.has{camel(field.name)}()",
        "plus": f"{field.name!r} in m",
    }.get(contender)
    if contender == "buf" and not field.message_type:
        test = f"m.has_field({field.name!r})"
    if test is None:
        return f"(value := m.{field.name}) is not None: {_visit(field, 'value')}"
    return f"{test}: {_visit(field, _read(contender, field))}"


def _oneof(contender: str, oneof: OneofDescriptor) -> Iterator[str]:
    """Each contender's own way to ask once which member is set, if it has one."""
    if contender in ("better", "plus"):
        for place, field in enumerate(oneof.fields):
            yield f"{'elif' if place else 'if'} {_if_present(contender, field)}"
        return
    yield "match " + {
        "pb2": f"m.WhichOneof({oneof.name!r}):",
        "java": f"m.get{camel(oneof.name)}Case():",
    }.get(contender, f"m.{oneof.name}:")
    owner = f"{flat_name(oneof.containing_type.full_name)}.{camel(oneof.name)}"
    for field in oneof.fields:
        pattern = {
            "pb2": repr(field.name),
            "java": f"{owner}Case.{field.name.upper()}",
            "rust": f"{owner}.{camel(field.name)}(value)",
            "buf": f"Oneof(field={field.name!r}, value=value)",
        }[contender]
        value = "value" if contender in ("rust", "buf") else _read(contender, field)
        yield f"    case {pattern}: {_visit(field, value)}"


def _read(contender: str, field: FieldDescriptor, java_suffix: str = "") -> str:
    if contender == "java":
        return f"m.get{camel(field.name)}{java_suffix}()"
    return f"m.{field.name}"


def _visit(field: FieldDescriptor, value: str) -> str:
    if field.message_type:
        return f"{function_name(field.message_type)}({value}, see)"
    return f"see({value})"
