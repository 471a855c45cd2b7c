"""`names`, through which a template defines classes and refers to them."""

from protostyle.python.scope import Scope
from protostyle.schema.declarations import keyword_of
from protostyle.schema.model import Enum, EnumValue, Field, File, Kind, Message
from protostyle.styles.base import Binding, Export, code_module
from protostyle.styles.plain.tables import Global, Member, Tables, Type


class Names:
    """Defining a class is what exports it, and naming one is what imports it."""

    def __init__(self, file: File, tables: Tables) -> None:
        self._tables = tables
        self.scope = Scope(code_module(file.name), tables.defined[file])
        self.bindings: list[Binding] = []
        self.exports: list[Export] = []

    def define(self, element: Global) -> str:
        """The name to define for a message, enum or constant of this file."""
        tables = self._tables
        if element not in tables.classes:
            raise TypeError(
                "names.define takes a message, an enum, or a value that has a "
                f"constant_name, not {element!r}"
            )
        name, public = tables.classes[element], tables.public[element]
        package = tables.packages[element.file]
        self.exports.append(Export(package, public, self.scope.module, name))
        if isinstance(element, EnumValue):
            return name
        kind = keyword_of(element)
        self.bindings.append(Binding(kind, name, element.full_name, package, public))
        return name

    def of(self, element: Type | Member) -> str:
        """The class of a type of any file, or a member's name in its class."""
        if not isinstance(element, Message | Enum):
            if element not in self._tables.members:
                raise TypeError(f"names.of takes a type or a member, not {element!r}")
            return self._tables.members[element]
        name = self._tables.classes[element]
        return self.scope.type(code_module(element.file_name), name, element)

    def value_type(self, field: Field) -> str:
        """The annotation for one value of a field."""
        if field.kind is Kind.MESSAGE:
            return self.of(field.message)
        if field.kind is Kind.ENUM:
            return self.of(field.enum)
        return self.scope.builtin(field.kind.python_type)

    def field_type(self, field: Field) -> str:
        """The annotation for what `Wrapper._get` returns."""
        value, scope = self.value_type(field), self.scope
        if field.key_kind:
            key = scope.builtin(field.key_kind.python_type)
            return f"{scope.member('collections.abc', 'Mapping')}[{key}, {value}]"
        if field.is_list:
            return f"{scope.member('collections.abc', 'Sequence')}[{value}]"
        return value
