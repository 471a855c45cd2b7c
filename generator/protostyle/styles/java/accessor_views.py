"""The names, types and docs that the templates of a message's accessors get."""

from protostyle.python.docstrings import paragraphs
from protostyle.python.names import is_spellable
from protostyle.schema.model import Field, Kind, Member, Message, Oneof
from protostyle.styles.base import documentation
from protostyle.styles.java import inherited
from protostyle.styles.java.accessor_table import accessors_of, is_open_enum, shape_of
from protostyle.styles.java.references import References
from protostyle.styles.java.views import AccessorsView, FieldView, OneofView, Overload

_TAKE_MEMORY = (Kind.STRING, Kind.BYTES, Kind.MESSAGE)


def accessors_view(refs: References, message: Message) -> AccessorsView:
    """What `accessors/all.j2` needs for one message."""
    return AccessorsView(
        members=[
            *(_field_view(refs, message, each) for each in message.fields),
            *(_oneof_view(refs, each) for each in message.oneofs),
        ],
        overloads=_overloads(refs, message),
        builder=f"{refs.cls(message)}.Builder",
        py=refs.python,
    )


def _field_view(refs: References, message: Message, field: Field) -> FieldView:
    is_message = field.kind is Kind.MESSAGE
    given = refs.given_type(field)
    key_kind = field.key_kind
    return FieldView(
        template=_template(field),
        stem=refs.names.stems[field],
        key=field.storage_name,
        kind=field.kind.value,
        type=refs.value_type(field),
        given_type=given,
        setter_type=f"{given} | {given}.Builder" if is_message else given,
        key_type=refs.scope.builtin(key_kind.python_type) if key_kind else "",
        interface=refs.cls(field.message, "interface") if is_message else "",
        getter_doc=documentation(field, f"`{field.declaration}`"),
        setter_doc=paragraphs(_setter_summary(field), field.comment),
        decorators=refs.marks_of(field),
        is_attribute=is_spellable(field.storage_name),
        has_presence=field.has_presence,
        is_open_enum=is_open_enum(field),
        may_be_unrecognized=field.kind is Kind.ENUM and not field.enum.is_closed,
        may_hold_bad_utf8=field.may_hold_bad_utf8,
        refuses_bad_utf8=field.java_checks_utf8,
        has_default=bool(field.default),
        weighty_oneof=_weighty_oneof(message, field),
    )


def _weighty_oneof(message: Message, field: Field) -> str:
    for oneof in message.oneofs:
        if oneof.name == field.oneof_name:
            others = (each for each in oneof.fields if each is not field)
            if any(each.kind in _TAKE_MEMORY for each in others):
                return oneof.name
    return ""


def _oneof_view(refs: References, oneof: Oneof) -> OneofView:
    summary = f"Returns which member of `{oneof.name}` is set."
    return OneofView(
        template=_template(oneof),
        stem=refs.names.stems[oneof],
        name=oneof.name,
        type=refs.cls(oneof, "case"),
        getter_doc=documentation(oneof, summary),
        decorators=refs.marks_of(oneof),
    )


def _template(member: Member) -> str:
    return f"accessors/{shape_of(member)}.j2"


def _setter_summary(field: Field) -> str:
    if field.oneof_name:
        return f"Sets `{field.name}`, and makes it the case of `{field.oneof_name}`."
    return f"{'Sets' if field.is_singular else 'Adds to'} `{field.name}`."


def _overloads(refs: References, message: Message) -> dict[str, Overload]:
    """The names that an accessor shares, with another or with an inherited method."""
    owners = inherited.IN_EVERY_MESSAGE
    if message.is_extendable:
        owners = inherited.IN_EXTENDABLE_MESSAGES
    overloads: dict[str, Overload] = {}
    seen: set[str] = set()
    members: tuple[Member, ...] = (*message.fields, *message.oneofs)
    for member in members:
        stem = refs.names.stems[member]
        for accessor in accessors_of(member):
            name = accessor.name(stem)
            if name in inherited.MERGES and isinstance(member, Field):
                overloads[name] = Overload(merged_type=refs.cls(member.message))
            elif name in owners or name in seen:
                overloads[name] = Overload(inherited_from=owners.get(name, ""))
            seen.add(name)
    return overloads
