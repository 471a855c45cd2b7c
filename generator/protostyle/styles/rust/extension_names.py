"""The constants that stand for extensions, which take the names that types leave."""

from collections import defaultdict
from collections.abc import Iterable

from protostyle.python.names import NameTable
from protostyle.schema.model import Field, Schema
from protostyle.styles.base import Notify
from protostyle.styles.rust import casing
from protostyle.styles.rust.type_names import (
    TypeNames,
    package_of,
    report_clash,
)


def name_extensions(
    extensions: Iterable[Field], table: NameTable, notify: Notify
) -> dict[Field, str]:
    """Names for the extensions of one scope: `MAX_SIZE`."""
    wishes = {each: casing.snake(each.name).upper() for each in extensions}
    names = table.claim_all(wishes, lambda each: (each.full_name,))
    for each, name in names.items():
        report_clash(notify, each, wishes[each], name)
    return names


def name_top_level_extensions(
    schema: Schema, types: TypeNames, notify: Notify
) -> dict[Field, str]:
    """Their names in their packages, which files share."""
    extensions: dict[str, list[Field]] = defaultdict(list)
    for file in schema.files.values():
        extensions[package_of(file)] += file.extensions
    names: dict[Field, str] = {}
    for package, declared in extensions.items():
        names |= name_extensions(declared, types.names_in(package), notify)
    return names
