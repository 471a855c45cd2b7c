"""The accessors of a message: the rows of `accessor_table`, with the blanks filled."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from protostyle.python import literals
from protostyle.python.docstrings import paragraphs
from protostyle.python.names import is_spellable
from protostyle.schema.model import Field, Kind, Message, Oneof
from protostyle.styles.base import documentation
from protostyle.styles.java import inherited
from protostyle.styles.java.accessor_table import SET_NUMBER, Accessor, accessors_of
from protostyle.styles.java.references import References
from protostyle.styles.java.stems import Member
from protostyle.styles.java.views import MethodView, Signature


class _Blanks(dict[str, str]):
    """Filled on first use, so that only what a method names is imported."""

    def __init__(self, refs: References, owner: Message, member: Member) -> None:
        super().__init__(X=refs.names.stems[member], rt=refs.runtime)
        self["Self"] = f"{refs.cls(owner)}.Builder"
        self._refs, self._member = refs, member
        if isinstance(member, Oneof):
            self.update(key=literals.string(member.name), T=refs.cls(member, "case"))

    def __missing__(self, blank: str) -> str:
        scope = self._refs.scope
        if blank in ("bool", "int"):
            self[blank] = scope.builtin(blank)
        elif blank in _IMPORTED:
            self[blank] = scope.member(_IMPORTED[blank], blank)
        else:
            assert isinstance(self._member, Field)
            self[blank] = _FIELD_BLANKS[blank](self._refs, self._member)
        return self[blank]


def _key(field: Field, view: str = "") -> str:
    return f'"{field.storage_name}{view}"'


def _stored(field: Field, otherwise: str) -> str:
    name = field.storage_name
    return f"self._pb.{name}" if is_spellable(name) else otherwise


def _read(refs: References, field: Field) -> str:
    stored = _stored(field, "")
    if not stored or field.kind is Kind.MESSAGE:
        return f"self._get({_key(field)})"
    if field.kind is Kind.ENUM:
        return f"{refs.runtime}.MEMBERS[{refs.cls(field.enum)}][{stored}]"
    if field.kind is Kind.BYTES:
        return f"{refs.runtime}.ByteString({stored})"
    if field.kind is Kind.STRING and not field.checks_utf8:
        return f"{refs.runtime}.text({stored})"
    return stored


def _count(refs: References, field: Field) -> str:
    if stored := _stored(field, ""):
        return f"{refs.scope.builtin('len')}({stored})"
    return f"self._count({_key(field)})"


def _setter_type(refs: References, field: Field) -> str:
    given = refs.given_type(field)
    return f"{given} | {given}.Builder" if field.kind is Kind.MESSAGE else given


def _list_type(refs: References, field: Field) -> str:
    if field.kind is Kind.STRING:
        return f"{refs.runtime}.ProtocolStringList"
    return f"{refs.runtime}.ReadOnlyList[{refs.value_type(field)}]"


_IMPORTED = {
    "Any": "typing",
    "Iterable": "collections.abc",
    "Mapping": "collections.abc",
}
_FIELD_BLANKS: dict[str, Callable[[References, Field], str]] = {
    "key": lambda _, field: _key(field),
    "bytes_key": lambda _, field: _key(field, "#Bytes"),
    "number_key": lambda _, field: _key(field, "#Value"),
    "read": _read,
    "read_number": lambda _, f: _stored(f, f"self._get({_key(f, '#Value')})"),
    "count": _count,
    "T": References.value_type,
    "Item": References.given_type,
    "In": _setter_type,
    "List": _list_type,
    "K": lambda refs, f: refs.scope.builtin((f.key_kind or f.kind).python_type),
    "OrBuilder": lambda refs, field: refs.cls(field.message, "interface"),
}


class _Filled(NamedTuple):
    row: Accessor
    view: MethodView
    member: Member


def accessor_views(
    refs: References, message: Message
) -> tuple[list[MethodView], list[MethodView]]:
    """The methods of the message's interface, and those that only its builder has."""
    by_name: dict[str, list[_Filled]] = defaultdict(list)
    members: tuple[Member, ...] = (*message.fields, *message.oneofs)
    for member in members:
        blanks = _Blanks(refs, message, member)
        for row in accessors_of(member):
            view = _fill(refs, row, member, blanks)
            by_name[view.name].append(_Filled(row, view, member))

    overloadable = inherited.IN_EVERY_MESSAGE
    if message.is_extendable:
        overloadable = inherited.IN_EXTENDABLE_MESSAGES
    readers: list[MethodView] = []
    writers: list[MethodView] = []
    for name, sharing in by_name.items():
        row, view, member = sharing[0]
        if len(sharing) > 1:
            view = _by_argument_count(refs, sharing)
        if name in overloadable:
            blanks = _Blanks(refs, message, member)
            view = _beside_inherited(view, overloadable[name], blanks)
        if name in inherited.MERGES and isinstance(member, Field):
            view = _beside_inherited_merge(refs, view, member)
        (writers if row.on_builder else readers).append(view)
    return readers, writers


def _fill(
    refs: References, row: Accessor, member: Member, blanks: Mapping[str, str]
) -> MethodView:
    marks = refs.marks_of(member)
    if row.replaced_by:
        marks = [refs.deprecation(f"Use {row.replaced_by.format_map(blanks)}().")]
    returns = row.returns.format_map(blanks)

    def signature(parameters: str) -> Signature:
        spelled = parameters.format_map(blanks)
        if not spelled.startswith("*"):
            spelled = f"{spelled}, /" if spelled else ""
        return Signature(f"self, {spelled}" if spelled else "self", returns, marks)

    return MethodView(
        name=row.name(blanks["X"]),
        signature=signature(row.parameters),
        doc=_main_doc(row, member) if row.is_main else row.doc.format_map(blanks),
        body=_body(refs, row, member, blanks),
        overloads=[Signature(signature(p).parameters, returns) for p in row.overloads],
    )


def _body(
    refs: References, row: Accessor, member: Member, blanks: Mapping[str, str]
) -> list[str]:
    result = f"return {row.result.format_map(blanks)}"
    if isinstance(member, Oneof):
        return [result]
    builtin = refs.scope.builtin
    if row is SET_NUMBER and is_spellable(member.storage_name):
        return _number_setter(refs, member, result)
    if (
        row.result == "{read}"
        and member.kind is Kind.ENUM
        and not member.enum.is_closed
    ):
        unknown = f"    return {blanks['T']}.UNRECOGNIZED"
        return ["try:", f"    {result}", f"except {builtin('KeyError')}:", unknown]
    return [result]


def _number_setter(refs: References, field: Field, long_way: str) -> list[str]:
    """Written out, since a call would add half to the time of the setter."""
    builtin = refs.scope.builtin
    store = [f"self._pb.{field.storage_name} = value"]
    if field.kind is not Kind.BOOL:
        refused = f"except ({builtin('TypeError')}, {builtin('ValueError')}):"
        store = ["try:", f"    {store[0]}", refused, f"    {long_way}"]
    return [
        f"if {_is_confusable(refs, field)}:",
        f"    {long_way}",
        "if self._frozen:",
        "    self._writable()",
        *store,
        "return self",
    ]


def _is_confusable(refs: References, field: Field) -> str:
    """The test for a value that needs a closer look: upb mixes up bools and numbers."""
    if field.kind is Kind.BOOL:
        return "value is not True and value is not False"
    # Quicker than `type(value)`.
    return f"value.__class__ is {refs.scope.builtin('bool')}"


def _main_doc(row: Accessor, member: Member) -> str:
    if isinstance(member, Oneof):
        return documentation(member, f"Returns which member of `{member.name}` is set.")
    if not row.on_builder:
        return documentation(member, f"`{member.declaration}`")
    if member.oneof_name:
        action = (
            f"Sets `{member.name}`, and makes it the case of `{member.oneof_name}`."
        )
        return paragraphs(action, member.comment)
    verb = "Sets" if member.is_singular else "Adds to"
    return paragraphs(f"{verb} `{member.name}`.", member.comment)


def _by_argument_count(refs: References, sharing: list[_Filled]) -> MethodView:
    """One method for accessors of several fields that Java overloads."""
    any_type = refs.scope.member("typing", "Any")
    body = ["match args:"]
    for row, view, _ in sharing:
        body += [f"    case [{', '.join(row.parameter_names)}]:"]
        body += [f"        {line}" for line in view.body]
    error = refs.scope.builtin("TypeError")
    return MethodView(
        name=sharing[0].view.name,
        signature=Signature(f"self, *args: {any_type}", any_type),
        doc=paragraphs(*(each.view.doc for each in sharing)),
        body=[*body, f'raise {error}("wrong number of arguments")'],
        overloads=[each.view.signature for each in sharing],
    )


def _beside_inherited(
    view: MethodView, method: inherited.Inherited, blanks: Mapping[str, str]
) -> MethodView:
    """An accessor that passes on the calls for the inherited method of its name."""
    runtime = blanks["rt"]
    decorator = f"{runtime}.or_inherited({runtime}.{method.owner}.{view.name})"
    passed_on = [
        Signature(
            f"self, {parameters}, /".format_map(blanks), result.format_map(blanks)
        )
        for parameters, result in method.signatures.items()
    ]
    return MethodView(
        name=view.name,
        signature=Signature(view.signature.parameters, blanks["Any"], [decorator]),
        doc=view.doc,
        body=view.body,
        # In the other order, pyright does not find the inherited ones.
        overloads=[*passed_on, *(view.overloads or [view.signature])],
    )


def _beside_inherited_merge(
    refs: References, view: MethodView, field: Field
) -> MethodView:
    """The same, where only the type of the argument tells the two apart."""
    any_type, builtin = refs.scope.member("typing", "Any"), refs.scope.builtin
    returns = view.signature.returns if view.name == "mergeFrom" else any_type
    return MethodView(
        name=view.name,
        signature=Signature(f"self, value: {any_type}, /, *args: {any_type}", returns),
        doc=view.doc,
        body=[
            f"if not {builtin('isinstance')}(value, {refs.cls(field.message)}):",
            f"    return super().{view.name}(value, *args)",
            *view.body,
        ],
    )
