"""The names inside one class: fields, accessors and variants."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from protostyle.python.names import NameTable
from protostyle.schema.model import Enum, EnumValue, Field, Kind, Member, Message, Oneof
from protostyle.styles.base import Notify
from protostyle.styles.rust import casing, library
from protostyle.styles.rust.type_names import claim_alias, report_clash

_ACCESSORS = {
    "set": "set_{}",
    "set_or_clear": "set_or_clear_{}",
    "or_default": "{}_or_default",
    "push": "push_{}",
    "get": "get_{}",
    "insert": "insert_{}",
}


@dataclass(frozen=True)
class MemberName:
    name: str
    accessors: Mapping[str, str]
    """The name of each method that it has, by its key in `_ACCESSORS`."""


@dataclass(frozen=True)
class VariantName:
    name: str
    aliases: tuple[str, ...]


def is_option(field: Field) -> bool:
    """Whether reading it may give `None`."""
    return field.is_singular and field.has_presence and not field.is_required


def name_members(
    message: Message, nested: Iterable[str], notify: Notify
) -> dict[Member, MemberName]:
    """Names each field and its methods. In a clash, the field keeps its name."""
    table = NameTable((*library.METHODS, *nested))
    members: tuple[Member, ...] = (*message.fields, *message.oneofs)
    plain = {each: casing.snake(each.name) for each in members}
    wishes = {each: casing.escaped(plain[each]) for each in members}

    def rank(each: Member) -> tuple[object, ...]:
        return (each.name != plain[each], each.name)

    names = table.claim_all(wishes, rank)
    uses = Counter(plain.values())
    method_wishes: dict[tuple[Member, str], str] = {}
    for each in members:
        report_clash(notify, each, wishes[each], names[each])
        # `from_` has `set_from`, unless another field has the same stem.
        is_own = uses[plain[each]] == 1 and not plain[each][0].isdigit()
        stem = plain[each] if is_own else names[each]
        for role in _roles(each):
            method_wishes[each, role] = _ACCESSORS[role].format(stem)
    methods = table.claim_all(method_wishes, lambda key: (*rank(key[0]), key[1]))
    for key, wish in method_wishes.items():
        if methods[key] != wish:
            text = f"{wish} of {key[0].full_name} is named {methods[key]}"
            notify(key[0], f"{text}, since that name is taken")
    return {
        each: MemberName(names[each], {r: methods[each, r] for r in _roles(each)})
        for each in members
    }


def _roles(member: Member) -> list[str]:
    roles = ["set"]
    if isinstance(member, Oneof) or member.oneof_name:
        return roles
    if is_option(member):
        roles.append("set_or_clear")
        if member.kind is not Kind.MESSAGE:
            roles.append("or_default")
    elif member.kind is Kind.ENUM and not member.is_singular:
        roles += ["push"] if member.is_list else ["get", "insert"]
    return roles


def name_oneof_variants(oneof: Oneof, notify: Notify) -> dict[Field, VariantName]:
    table = NameTable()
    wishes = {each: casing.escaped(casing.pascal(each.name)) for each in oneof.fields}
    names = table.claim_all(wishes, lambda each: (each.number,))
    aliases: dict[Field, str | None] = {}
    for each in sorted(oneof.fields, key=lambda each: each.number):
        report_clash(notify, each, wishes[each], names[each])
        aliases[each] = claim_alias(table, casing.cloud_pascal(each.name))
    return {
        each: VariantName(names[each], tuple(filter(None, [aliases[each]])))
        for each in oneof.fields
    }


def name_enum_variants(enum: Enum, notify: Notify) -> dict[EnumValue, VariantName]:
    """One variant for each number; later names of a number are its aliases."""
    table = NameTable()
    wishes: dict[EnumValue, str] = {}
    spelled: set[tuple[int, str]] = set()
    for value in enum.values:
        wish = casing.escaped(casing.variant(enum.name, value.name))
        if (value.number, wish) not in spelled:
            spelled.add((value.number, wish))
            wishes[value] = wish
    names = table.claim_all(wishes, lambda v: (v.is_alias, v.number, v.name))

    aliases: dict[int, list[str]] = {value.number: [] for value in enum.values}
    for value, wish in wishes.items():
        if names[value][0] == names[value][-1] == "_":
            # Python's enums reserve such names.
            names[value] = table.claim(f"X{names[value]}")
        report_clash(notify, value, wish, names[value])
        if value.is_alias:
            aliases[value.number].append(names[value])
    for value in sorted(enum.values, key=lambda value: (value.number, value.name)):
        if alias := claim_alias(table, casing.cloud_variant(enum.name, value.name)):
            aliases[value.number].append(alias)
    return {
        value: VariantName(names[value], tuple(aliases[value.number]))
        for value in enum.values
        if not value.is_alias
    }
