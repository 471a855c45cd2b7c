"""The classes of each message, enum and oneof, and the outer class of a file."""

from collections.abc import Iterator

from protostyle.python import literals
from protostyle.python.docstrings import paragraphs
from protostyle.schema.declarations import quoted
from protostyle.schema.model import Enum, EnumValue, Field, File, Message, Oneof
from protostyle.schema.normalize import WRAPPERS_FILE
from protostyle.styles.base import documentation
from protostyle.styles.java import library
from protostyle.styles.java.accessor_views import accessors_view
from protostyle.styles.java.references import References
from protostyle.styles.java.symbols import Symbol
from protostyle.styles.java.views import (
    Attribute,
    ClassView,
    MessageView,
    OuterClassView,
)


def enum_view(refs: References, enum: Enum) -> ClassView:
    names = refs.names.names
    values = [
        Attribute(names[Symbol(v, "value")], "", str(v.number), documentation(v, ""))
        for v in enum.values
    ]
    if not enum.is_closed:
        doc = "Stands for any number that the schema does not have."
        values.append(Attribute("UNRECOGNIZED", "", "None", doc))
    number = _class_variable(refs, refs.scope.builtin("int"))
    constants = [
        Attribute(names[Symbol(v, "constant")], number, "") for v in enum.values
    ]
    return ClassView(
        name=refs.cls(enum),
        bases=[f"{refs.runtime}.ProtocolMessageEnum"],
        doc=documentation(enum, quoted(enum)),
        decorators=refs.marks_of(enum),
        attributes=[values, constants],
    )


def message_view(refs: References, message: Message) -> MessageView:
    name, interface = refs.cls(message), refs.cls(message, "interface")
    shown = ".".join(message.path)
    base = f"{refs.runtime}.{'Extendable' if message.is_extendable else ''}"
    readable = f"{base}{'' if message.is_extendable else 'Message'}OrBuilder"
    return MessageView(
        model=message,
        accessors=accessors_view(refs, message),
        cases=[_case_view(refs, oneof) for oneof in message.oneofs],
        interface=ClassView(
            name=interface,
            bases=[readable],
            doc=paragraphs(f"Reads `{shown}` or its builder.", message.comment),
        ),
        message=ClassView(
            name=name,
            bases=[interface, _library_base(refs, message) or f"{base}Message"],
            doc=documentation(message, quoted(message)),
            decorators=refs.marks_of(message),
            attributes=_attributes(refs, Symbol(message, "type")),
        ),
        builder=ClassView(
            name="Builder",
            bases=[interface, f"{base}Builder"],
            doc=f"Builds `{shown}`.",
        ),
    )


def outer_class_view(refs: References, file: File) -> OuterClassView:
    names = refs.names
    cls = ClassView(
        name=names.classes[names.outer],
        bases=[],
        doc=f"The outer class of `{file.name}`.",
        attributes=_attributes(refs, names.outer),
    )
    extensions = [
        f"{names.classes[owner]}.{names.names[each]}"
        for owner, members in names.members.items()
        for each in members
        if each.role == "extension"
    ]
    return OuterClassView(cls, extensions)


def _library_base(refs: References, message: Message) -> str:
    """The base with the extra methods of a well-known type, if it has any."""
    if message.file_name == WRAPPERS_FILE:
        base = refs.scope.symbol("_runtime.well_known.wrapper_types", "WrapperMessage")
        return f"{base}[{refs.given_type(message.fields[0])}]"
    if message.full_name in library.HAND_WRITTEN_BASES:
        return refs.scope.symbol(*library.HAND_WRITTEN_BASES[message.full_name])
    return ""


def _case_view(refs: References, oneof: Oneof) -> ClassView:
    cases = [
        Attribute(refs.names.names[each], "", str(_number_of(each)))
        for each in refs.names.members[Symbol(oneof, "case")]
    ]
    return ClassView(
        name=refs.cls(oneof, "case"),
        bases=[f"{refs.runtime}.OneofCase"],
        doc=documentation(oneof, f"The cases of {quoted(oneof)}."),
        attributes=[cases],
    )


def _number_of(symbol: Symbol) -> int:
    element = symbol.element
    return element.number if isinstance(element, Field | EnumValue) else 0


def _attributes(refs: References, owner: Symbol) -> list[list[Attribute]]:
    """Field numbers, then nested classes, then extensions."""
    groups: dict[str, list[Attribute]] = {"numbers": [], "classes": [], "others": []}
    for group, attribute in _each_attribute(refs, owner):
        groups[group].append(attribute)
    return [group for group in groups.values() if group]


def _each_attribute(refs: References, owner: Symbol) -> Iterator[tuple[str, Attribute]]:
    for symbol in refs.names.members[owner]:
        name = refs.names.names[symbol]
        if symbol.role == "constant":
            yield "numbers", Attribute(name, "", str(_number_of(symbol)))
        elif isinstance(symbol.element, Field):
            yield "others", _extension(refs, name, symbol.element)
        else:
            alias = refs.scope.member("typing", "TypeAlias")
            yield "classes", Attribute(name, alias, refs.names.classes[symbol])


def _extension(refs: References, name: str, field: Field) -> Attribute:
    cls = f"{refs.runtime}.{'Repeated' if field.is_list else ''}Extension"
    types = f"{refs.cls(field.extendee, 'interface')}, {refs.value_type(field)}"
    return Attribute(
        name=name,
        annotation=_class_variable(refs, f"{cls}[{types}]"),
        value=f"{cls}({literals.string(field.full_name)})",
        doc=documentation(field, quoted(field)),
    )


def _class_variable(refs: References, annotation: str) -> str:
    return f"{refs.scope.member('typing', 'ClassVar')}[{annotation}]"
