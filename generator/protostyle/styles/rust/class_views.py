"""The class of each message, enum and oneof."""

from protostyle.python import literals
from protostyle.schema.declarations import quoted
from protostyle.schema.model import Enum, Field, Kind, Message, Oneof
from protostyle.styles.base import documentation
from protostyle.styles.rust import library
from protostyle.styles.rust.field_views import (
    field_view,
    oneof_field_view,
    value_types,
)
from protostyle.styles.rust.file_names import FileNames
from protostyle.styles.rust.type_names import nested_types
from protostyle.styles.rust.views import (
    Alias,
    EnumVariantView,
    EnumView,
    ExtensionView,
    OneofVariantView,
    OneofView,
    StructView,
)

_MOST_BRANCHES = 100
"""The most `if`s in a constructor, since pyright gives up on a few hundred."""
_LONGEST_UNION_CHAIN = 100
"""Each `|` nests one level deeper, and compilers give up on a long chain."""


def enum_view(names: FileNames, enum: Enum) -> EnumView:
    variants = names.enum_variants[enum]
    aliases = [
        Alias(alias, variant.name)
        for variant in variants.values()
        for alias in variant.aliases
    ]
    return EnumView(
        name=names.reference(enum),
        doc=documentation(enum, quoted(enum)),
        variants=[
            EnumVariantView(variant.name, value.number, documentation(value, ""))
            for value, variant in variants.items()
        ],
        aliases=aliases,
        own_type=names.annotation(enum, enum) if aliases else "",
    )


def struct_view(names: FileNames, message: Message) -> StructView:
    views = [field_view(names, message, field) for field in message.fields]
    fields = [view for view in views if not view.is_method]
    fields += [oneof_field_view(names, message, oneof) for oneof in message.oneofs]
    base = f"{names.runtime}.{'Extendable' * message.is_extendable}Message"
    if message.full_name in library.HAND_WRITTEN_BASES:
        base = names.scope.symbol(*library.HAND_WRITTEN_BASES[message.full_name])
    return StructView(
        model=message,
        name=names.reference(message),
        doc=documentation(message, quoted(message)),
        base=base,
        own_type=names.annotation(message, message) if fields else "",
        checks_utf8=not any(each.may_hold_bad_utf8 for each in message.fields),
        aliases=[
            Alias(name, names.reference(nested))
            for nested in nested_types(message)
            for name in names.types[nested].spellings
        ],
        extensions=[extension_view(names, each) for each in message.extensions],
        oneofs=[_oneof_view(names, oneof) for oneof in message.oneofs],
        fields=fields,
        members=[view for view in views if view.is_method],
        layout=[f"{field.name}={field.key}" for field in fields],
        parameters=[f"{f.name}: {f.types.assigned} = {f.default}" for f in fields],
        given=[f"{f.name}={f.name}" for f in fields if len(fields) > _MOST_BRANCHES],
    )


def extension_view(names: FileNames, field: Field) -> ExtensionView:
    cls = f"{names.runtime}.{'Repeated' * field.is_list}Extension"
    value, _ = value_types(names, field, field.parent)
    annotation = f"{cls}[{names.annotation(field.extendee, field.parent)}, {value}]"
    return ExtensionView(
        name=names.extensions[field],
        doc=documentation(field, quoted(field)),
        annotation=f"{names.scope.member('typing', 'Final')}[{annotation}]",
        value=f"{cls}({literals.string(field.full_name)})",
    )


def _oneof_view(names: FileNames, oneof: Oneof) -> OneofView:
    return OneofView(
        name=names.reference(oneof),
        doc=documentation(oneof, quoted(oneof)),
        variants=[_variant_view(names, field) for field in oneof.fields],
        aliases=[
            Alias(name, literals.string(names.variant_classes[field]))
            for field, variant in names.oneof_variants[oneof].items()
            for name in (variant.name, *variant.aliases)
        ],
        union=names.variant_unions[oneof],
        union_value=_union(names, [names.variant_classes[f] for f in oneof.fields]),
    )


def _union(names: FileNames, classes: list[str]) -> str:
    if len(classes) > _LONGEST_UNION_CHAIN:
        return f"{names.scope.member('typing', 'Union')}[{', '.join(classes)}]"
    return " | ".join(classes)


def _variant_view(names: FileNames, field: Field) -> OneofVariantView:
    value, others = value_types(names, field, None)
    if field.kind in (Kind.ENUM, Kind.MESSAGE):
        # A base class is evaluated at once, and the payload may be defined later.
        value = literals.string(value)
    base = f"Variant[{value}]"
    if others:
        base = f"ConvertingVariant[{value}, {' | '.join(others)}]"
    return OneofVariantView(
        name=names.variant_classes[field],
        doc=documentation(field, f"`{field.declaration}`"),
        base=f"{names.runtime}.{base}",
        key=literals.string(field.storage_name),
    )
