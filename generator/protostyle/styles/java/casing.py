"""How `protoc --java_out` spells names."""

import re

from protostyle.schema.model import Field, File

KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class const continue default
    do double else enum extends false final finally float for goto if implements import
    instanceof int interface long native new null package private protected public
    return short static strictfp super switch synchronized this throw throws transient
    true try void volatile while""".split()  # noqa: SIM905
)

_WORD_START = re.compile(r"(?<![A-Za-z])[a-z]")
_NOT_ALPHANUMERIC = re.compile(r"[^0-9A-Za-z]")


def pascal(name: str) -> str:
    """`foo2bar_baz` gives `Foo2BarBaz`."""
    return _NOT_ALPHANUMERIC.sub("", _WORD_START.sub(lambda m: m[0].upper(), name))


def camel(name: str) -> str:
    """`foo2bar_baz` gives `foo2BarBaz`. Only a letter in first place is lowered."""
    spelled = pascal(name)
    return spelled[0].lower() + spelled[1:] if name[:1].isalpha() else spelled


def escaped(name: str) -> str:
    """A Java keyword gains a trailing `_`."""
    return f"{name}_" if name in KEYWORDS else name


def field_name(field: Field) -> str:
    """The name that accessors are made from: for a group, that of its type."""
    if field.is_group:
        group = field.message
        scope = field.full_name.rpartition(".")[0]
        is_sibling = group.full_name.rpartition(".")[0] == scope
        if is_sibling and group.file is field.file and group.name.lower() == field.name:
            return group.name
    return field.name


def outer_class(file: File) -> str:
    """The class that stands for the file."""
    if file.java_outer_classname:
        return file.java_outer_classname
    base = file.name.rpartition("/")[2]
    name = pascal(re.sub(r"\.proto(devel)?$", "", base))
    if not file.java_old_outer_classname:
        return f"{name}Proto"
    declared = (*file.services, *file.all_messages(), *file.all_enums())
    return f"{name}OuterClass" if any(e.name == name for e in declared) else name
