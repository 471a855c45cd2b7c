"""The types and the statements of each kind of field."""

from protostyle.python import literals
from protostyle.python.docstrings import paragraphs
from protostyle.python.names import is_spellable
from protostyle.schema.model import Field, Kind, Message, Oneof
from protostyle.schema.normalize import WRAPPERS_FILE
from protostyle.styles.base import documentation
from protostyle.styles.rust import library
from protostyle.styles.rust.file_names import FileNames
from protostyle.styles.rust.member_names import is_option
from protostyle.styles.rust.views import FieldTypes, FieldView


def value_types(
    names: FileNames, field: Field, inside: Message | None
) -> tuple[str, list[str]]:
    """The type of one value, and the other types that it may be given as."""
    builtin = names.scope.builtin
    if field.kind is Kind.ENUM:
        return names.annotation(field.enum, inside), [builtin("int"), builtin("str")]
    if _is_wrapper(field):
        return value_types(names, field.message.fields[0], inside)
    if field.kind is Kind.MESSAGE:
        is_unit = field.type_name == "google.protobuf.Empty"
        others = [f"{builtin('tuple')}[()]"] if is_unit else []
        return names.annotation(field.message, inside), others
    if field.kind is Kind.BYTES:
        return builtin("bytes"), [f"{names.runtime}.Bytes"]
    return builtin(field.kind.python_type), []


def field_view(names: FileNames, owner: Message, field: Field) -> FieldView:
    member = names.members[owner][field]
    key = literals.string(field.storage_name)
    handler = f"self._fields[{key}]"
    raw = _raw(field)
    direct = _direct_read(names, field, raw) if raw else ""
    if direct and field.kind is Kind.ENUM and field.default is not None:
        # The runtime's field gives an unknown number its declared default to fall on.
        direct = f"{handler}.get(self._pb)"
    is_plain = (
        bool(raw)
        and field.kind not in (Kind.ENUM, Kind.MESSAGE, Kind.BYTES)
        and not is_option(field)
    )
    store = f"{raw} = value" if is_plain else f"{handler}.set(self._pb, value)"
    variants = ""
    if raw and field.kind is Kind.ENUM:
        variants = f"{names.variant_table(field.enum)}[{raw}]"

    action = f"Sets `{member.name}` and returns this message."
    if field.oneof_name:
        action = f"Makes `{member.name}` the case of `{field.oneof_name}`."
    return FieldView(
        name=member.name,
        key=key,
        doc=documentation(field, f"`{field.declaration}`"),
        setter_doc=paragraphs(action, field.comment),
        types=_field_types(names, owner, field),
        accessors=member.accessors,
        is_method=bool(field.oneof_name),
        shared_with_function=library.ASSOCIATED_FUNCTIONS.get(member.name, ""),
        presence=f"self._pb.HasField({key})" if direct and is_option(field) else "",
        variants=variants,
        read=direct or f"{handler}.get(self._pb)",
        read_or_default=(
            raw if raw and direct == raw else f"{handler}.get_or_default(self._pb)"
        ),
        assign=(
            f"{handler}.set_or_clear(self._pb, value)" if is_option(field) else store
        ),
        set=store,
        default="None" if is_option(field) else f"{names.runtime}.DEFAULT",
        is_plain=is_plain,
    )


def oneof_field_view(names: FileNames, owner: Message, oneof: Oneof) -> FieldView:
    member = names.members[owner][oneof]
    key = literals.string(oneof.name)
    store = f"self._fields[{key}].set(self._pb, value)"
    union, base = names.variant_unions[oneof], names.annotation(oneof, owner)
    given = f"{base} | None"
    action = f"Sets `{member.name}`, or clears it for `None`."
    return FieldView(
        name=member.name,
        key=key,
        doc=documentation(oneof, f"`oneof {oneof.name}`"),
        setter_doc=paragraphs(action, oneof.comment),
        types=FieldTypes(union, base, "", f"{union} | None", given, given),
        accessors=member.accessors,
        is_method=False,
        shared_with_function=library.ASSOCIATED_FUNCTIONS.get(member.name, ""),
        presence="",
        variants="",
        read=f"self._fields[{key}].get(self._pb)",
        read_or_default="",
        assign=store,
        set=store,
        default="None",
        is_plain=False,
    )


def _is_wrapper(field: Field) -> bool:
    return field.kind is Kind.MESSAGE and field.message.file_name == WRAPPERS_FILE


def _raw(field: Field) -> str:
    """The attribute of the upb message, if it holds one value and can be spelled."""
    name = field.storage_name
    return f"self._pb.{name}" if field.is_singular and is_spellable(name) else ""


def _direct_read(names: FileNames, field: Field, raw: str) -> str:
    """A read that needs no help from the runtime's field, if there is one."""
    if field.kind is Kind.ENUM:
        return f"{names.reference(field.enum)}._of({raw})"
    if _is_wrapper(field):
        return f"{raw}.value"
    if field.kind is Kind.MESSAGE:
        return f"{names.reference(field.message)}._view({raw})"
    return "" if field.kind is Kind.STRING and not field.checks_utf8 else raw


def _field_types(names: FileNames, owner: Message, field: Field) -> FieldTypes:
    runtime = names.runtime
    value, others = value_types(names, field, owner)
    # The runtime's `Bytes` includes `bytes`.
    source = (
        others[0] if others == [f"{runtime}.Bytes"] else " | ".join([value, *others])
    )
    is_enum = field.kind is Kind.ENUM
    if field.key_kind is not None:
        key = names.scope.builtin(field.key_kind.python_type)
        read = f"{runtime}.{'EnumMap' if is_enum else 'HashMap'}[{key}, {value}]"
        given = f"{runtime}.Entries[{key}, {source}]"
        return FieldTypes(value, source, key, read, given, given)
    if field.is_list:
        read = f"{runtime}.{'EnumVec' if is_enum else 'Vec'}[{value}]"
        given = f"{names.scope.member('collections.abc', 'Iterable')}[{source}]"
        return FieldTypes(value, source, "", read, given, given)
    option = " | None" if is_option(field) else ""
    return FieldTypes(value, source, "", value + option, source + option, source)
