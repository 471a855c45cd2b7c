"""A style's wishes for names, and the plan that follows from them."""

from collections.abc import Sequence
from typing import ClassVar

from protostyle.errors import ProtostyleError
from protostyle.schema.model import Enum, EnumValue, Field, File, Message, Oneof, Schema
from protostyle.styles.base import TEMPLATES, FilePlan, Module, Style
from protostyle.styles.plain.names import Names
from protostyle.styles.plain.tables import Tables, types_of


class PlainStyle(Style):
    """Renders `file.py.j2` for each file. A wished name is made legal and unique."""

    folder = TEMPLATES / "plain"

    reserved: ClassVar[Sequence[str]] = ()
    """What the templates define in every message's class, so no field may have it."""
    member_patterns: ClassVar[Sequence[str]] = ("{}",)
    """The names that the templates make of a field's or a oneof's, such as `Get{}`."""

    def __init__(self, schema: Schema) -> None:
        super().__init__(schema)
        self._tables = Tables(self)

    def package_name(self, file: File) -> str:
        """The dotted package to import a file's types from."""
        return file.package

    def type_name(self, element: Message | Enum) -> str:
        """The name of a class in its package."""
        return "_".join(element.path)

    def constant_name(self, enum: Enum, value: EnumValue) -> str:
        """The name of an enum value in its package, if it has one there too."""
        return ""

    def member_name(self, element: Field | Oneof | EnumValue) -> str:
        """The name of a member in its class."""
        return element.name

    def plan(self, file: File) -> FilePlan:
        names = Names(file, self._tables)
        module = Module(names.scope, "file.py.j2", {"names": names}, names.bindings)
        return FilePlan(self._tables.packages[file], [module], names.exports)

    def check(self, file: File, plan: FilePlan) -> None:
        defined = {each.full_name for each in plan.modules[0].bindings}
        for name in (each.full_name for each in types_of(file)):
            if name not in defined:
                raise ProtostyleError(
                    f"{self.folder / 'file.py.j2'}: it defines no class for {name}; "
                    "write `class {{ names.define(each) }}` for each of "
                    "file.all_enums() and file.all_messages()"
                )
