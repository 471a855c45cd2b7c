"""The names, types and flags that `field.j2` gets for each kind of field."""

from protostyle.python import literals
from protostyle.python.docstrings import paragraphs
from protostyle.python.names import is_spellable
from protostyle.schema.model import Field, Kind, Message, Oneof
from protostyle.schema.normalize import WRAPPERS_FILE
from protostyle.styles.base import documentation
from protostyle.styles.rust import library
from protostyle.styles.rust.file_names import FileNames
from protostyle.styles.rust.member_names import is_option
from protostyle.styles.rust.views import FieldTypes, FieldView, Reading


def value_types(
    names: FileNames, field: Field, inside: Message | None
) -> tuple[str, list[str]]:
    """The type of one value, and the other types that it may be given as."""
    builtin = names.scope.builtin
    if field.kind is Kind.ENUM:
        enum = names.annotation(field.enum, inside)
        others = [builtin("int"), builtin("str")]
        if field.type_name == "google.protobuf.NullValue":
            others.append(f"{builtin('type')}[{enum}]")
        return enum, others
    if _is_wrapper(field):
        return value_types(names, field.message.fields[0], inside)
    if field.kind is Kind.MESSAGE:
        return names.annotation(field.message, inside), _plain_types(names, field)
    if field.kind is Kind.BYTES:
        return builtin("bytes"), [f"{names.runtime}.Bytes"]
    return builtin(field.kind.python_type), []


def _plain_types(names: FileNames, field: Field) -> list[str]:
    """What a well-known type may also be given as."""
    scope = names.scope
    match field.type_name:
        case "google.protobuf.Empty":
            return [f"{scope.builtin('tuple')}[()]"]
        case "google.protobuf.Timestamp":
            return [scope.member("datetime", "datetime")]
        case "google.protobuf.Duration":
            return [scope.member("datetime", "timedelta")]
        case "google.protobuf.Struct":
            mapping = scope.member("collections.abc", "Mapping")
            return [f"{mapping}[{scope.builtin('str')}, {scope.builtin('object')}]"]
        case "google.protobuf.ListValue":
            return [f"{names.runtime}.IntoListValue"]
        case "google.protobuf.Value":
            return [f"{names.runtime}.IntoValue"]
    return []


def field_view(names: FileNames, owner: Message, field: Field) -> FieldView:
    """A field of `owner`, or a member of one of its oneofs."""
    member = names.members[owner][field]
    reading = _reading(field)
    is_attribute = _is_attribute(field)
    cls = variant_table = ""
    if is_attribute and field.kind is Kind.ENUM:
        cls = names.reference(field.enum)
        variant_table = names.variant_table(field.enum)

    action = f"Sets `{member.name}` and returns this message."
    if field.oneof_name:
        action = f"Makes `{member.name}` the case of `{field.oneof_name}`."
    return FieldView(
        name=member.name,
        key=literals.string(field.storage_name),
        doc=documentation(field, f"`{field.declaration}`"),
        setter_doc=paragraphs(action, field.comment),
        types=_field_types(names, owner, field),
        accessors=member.accessors,
        shared_with_function=library.ASSOCIATED_FUNCTIONS.get(member.name, ""),
        default="None" if is_option(field) else f"{names.runtime}.ABSENT",
        attribute=field.storage_name if is_attribute else "",
        reading=reading,
        cls=cls,
        variant_table=variant_table,
        is_method=bool(field.oneof_name),
        is_option=is_option(field),
        is_plain=(
            is_attribute
            and field.kind not in (Kind.ENUM, Kind.MESSAGE, Kind.BYTES)
            and not is_option(field)
        ),
        is_text=field.kind is Kind.STRING,
    )


def oneof_field_view(names: FileNames, owner: Message, oneof: Oneof) -> FieldView:
    """The field of `owner` that holds a oneof's variant."""
    member = names.members[owner][oneof]
    union, base = names.variant_unions[oneof], names.annotation(oneof, owner)
    given = f"{base} | None"
    action = f"Sets `{member.name}`, or clears it for `None`."
    return FieldView(
        name=member.name,
        key=literals.string(oneof.name),
        doc=documentation(oneof, f"`oneof {oneof.name}`"),
        setter_doc=paragraphs(action, oneof.comment),
        types=FieldTypes(union, base, "", f"{union} | None", given, given),
        accessors=member.accessors,
        shared_with_function=library.ASSOCIATED_FUNCTIONS.get(member.name, ""),
        default="None",
        reading="kept",
    )


def _is_wrapper(field: Field) -> bool:
    return field.kind is Kind.MESSAGE and field.message.file_name == WRAPPERS_FILE


def _is_attribute(field: Field) -> bool:
    """Whether it holds one value, which `self._pb.name` reaches."""
    return field.is_singular and is_spellable(field.storage_name)


def _reading(field: Field) -> Reading:
    is_struct = field.kind is Kind.MESSAGE and not _is_wrapper(field)
    if is_struct or not field.is_singular:
        return "kept"
    if not _is_attribute(field) or field.may_hold_bad_utf8:
        return "runtime"
    if field.kind is Kind.ENUM:
        return "enum" if field.default is None else "enum with default"
    if field.kind is Kind.MESSAGE:
        return "wrapper"
    return "scalar"


def _field_types(names: FileNames, owner: Message, field: Field) -> FieldTypes:
    runtime = names.runtime
    value, others = value_types(names, field, owner)
    # The runtime's `Bytes` includes `bytes`.
    source = (
        others[0] if others == [f"{runtime}.Bytes"] else " | ".join([value, *others])
    )
    vec, hash_map, held = "Vec", "HashMap", value
    if field.kind is Kind.ENUM:
        vec, hash_map = "EnumVec", "EnumMap"
    elif others:
        vec, hash_map = "ConvertingVec", "ConvertingMap"
        held = f"{value}, {' | '.join(others)}"
    if field.key_kind is not None:
        key = names.scope.builtin(field.key_kind.python_type)
        read = f"{runtime}.{hash_map}[{key}, {held}]"
        given = f"{runtime}.Entries[{key}, {source}]"
        return FieldTypes(value, source, key, read, given, given)
    if field.is_list:
        read = f"{runtime}.{vec}[{held}]"
        given = f"{names.scope.member('collections.abc', 'Iterable')}[{source}]"
        return FieldTypes(value, source, "", read, given, given)
    option = " | None" if is_option(field) else ""
    return FieldTypes(value, source, "", value + option, source + option, source)
