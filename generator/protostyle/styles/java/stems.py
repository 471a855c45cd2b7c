"""The stem of each field: the `X` in `getX` and `setX`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from protostyle.schema.model import Field, Member, Message, Oneof
from protostyle.styles.base import Notify
from protostyle.styles.java import casing, library
from protostyle.styles.java.accessor_table import Accessor, accessors_of, is_open_enum

_FORBIDDEN = frozenset(
    {
        "AllFields",
        "CachedSize",
        "Class",
        "DefaultInstanceForType",
        "DescriptorForType",
        "InitializationErrorString",
        "ParserForType",
        "SerializedSize",
        "UnknownFields",
    }
)
_INHERITED = library.MESSAGE_MEMBERS | library.BUILDER_METHODS


def name_stems(message: Message, notify: Notify) -> dict[Member, str]:
    """The stem of each field and oneof, as in Java.

    Where two would have methods that clash, the one with the longer stem is renamed.
    """
    stems: dict[Member, str] = dict(_java_stems(message).items())
    stems.update({oneof: casing.pascal(oneof.name) for oneof in message.oneofs})
    taken: dict[str, list[Accessor]] = defaultdict(list)

    def claim(member: Member, stem: str) -> bool:
        named = [(each.name(stem), each) for each in accessors_of(member)]
        if any(_clashes(name, each, taken) for name, each in named):
            return False
        for name, each in named:
            taken[name].append(each)
        return True

    ranked = sorted(stems, key=lambda m: (len(stems[m]), isinstance(m, Oneof), m.name))
    for member in [each for each in ranked if not claim(each, stems[each])]:
        stem = next(s for s in _other_stems(member, stems[member]) if claim(member, s))
        stems[member] = stem
        example = accessors_of(member)[0].name(stem)
        notify(
            member,
            f"{member.full_name} has {example} and so on, since the usual name of one "
            "of its methods is taken",
        )
    return stems


def _java_stems(message: Message) -> dict[Field, str]:
    stems = {each: casing.pascal(casing.field_name(each)) for each in message.fields}
    by_stem: dict[str, list[Field]] = defaultdict(list)
    for field, stem in stems.items():
        stems[field] = f"{stem}_" if stem in _FORBIDDEN else stem
        by_stem[stems[field]].append(field)

    conflicting: set[Field] = set()
    for field, stem in stems.items():
        rivals = [each for each in by_stem[stem] if each is not field]
        if not field.is_singular:
            plural = (*by_stem[f"{stem}Count"], *by_stem[f"{stem}List"])
            rivals += [each for each in plural if each.is_singular]
        if is_open_enum(field) and not field.is_map:
            rivals += by_stem[f"{stem}Value"]
        if rivals:
            conflicting.update([field, *rivals])
    return {f: f"{s}{f.number}" if f in conflicting else s for f, s in stems.items()}


def _clashes(name: str, new: Accessor, taken: Mapping[str, list[Accessor]]) -> bool:
    if name in _INHERITED:
        return True
    return name in taken and not all(new.can_overload(old) for old in taken[name])


def _other_stems(member: Member, stem: str) -> Iterator[str]:
    """Stems to try when the usual one clashes, made as protoc makes its own.

    The first ends in the field's number or, for a oneof or where an inherited method
    is in the way, in `_`. Each later one has one more `_`.
    """
    hides = any(each.name(stem) in _INHERITED for each in accessors_of(member))
    stem += "_" if hides or isinstance(member, Oneof) else str(member.number)
    while True:
        yield stem
        stem += "_"
