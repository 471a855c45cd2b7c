"""The constants that stand for extensions, which take the names that types leave."""

from collections import defaultdict
from collections.abc import Iterable

from protostyle.python.names import NameTable
from protostyle.schema.model import Field, Schema
from protostyle.styles.base import Notify
from protostyle.styles.rust import casing
from protostyle.styles.rust.type_names import (
    TypeNames,
    all_types,
    package_of,
    report_clash,
)


def name_extensions(
    extensions: Iterable[Field], taken: Iterable[str], notify: Notify
) -> dict[Field, str]:
    """Names for the extensions of one scope: `MAX_SIZE`."""
    wishes = {each: casing.snake(each.name).upper() for each in extensions}
    names = NameTable(taken).claim_all(wishes, lambda each: (each.full_name,))
    for each, name in names.items():
        report_clash(notify, each, wishes[each], name)
    return names


def name_top_level_extensions(
    schema: Schema, types: TypeNames, notify: Notify
) -> dict[Field, str]:
    """Their names in their packages, which files share."""
    extensions: dict[str, list[Field]] = defaultdict(list)
    taken: dict[str, list[str]] = defaultdict(list)
    for file in schema.files.values():
        extensions[package_of(file)] += file.extensions
        for each in all_types(file):
            taken[types[each].package] += types[each].spellings
    names: dict[Field, str] = {}
    for package, declared in extensions.items():
        names |= name_extensions(declared, taken[package], notify)
    return names
