"""How the module of one file refers to classes and to the types of fields."""

from collections.abc import Callable

from protostyle.python import literals
from protostyle.python.scope import Scope, StandardNames
from protostyle.schema.model import Element, Field, File, Kind
from protostyle.styles.base import code_module
from protostyle.styles.java.file_names import FileNames
from protostyle.styles.java.symbols import Role, Symbol


class References:
    """Spells classes and types for one module, and imports each that it spells."""

    def __init__(self, file: File, names_of: Callable[[File], FileNames]) -> None:
        self._names_of = names_of
        self.names = names_of(file)
        self.scope = Scope(code_module(file.name), self.names.defined)
        self.runtime = self.scope.internal("_runtime", "rt")
        self.python = StandardNames(self.scope)

    def cls(self, element: Element, role: Role = "type") -> str:
        name = self._names_of(element.file).classes[Symbol(element, role)]
        module = code_module(element.file_name)
        if role == "type":
            return self.scope.type(module, name, element)
        return self.scope.symbol(module, name)

    def value_type(self, field: Field) -> str:
        """The type that one value of the field is read as."""
        if field.kind is Kind.MESSAGE:
            return self.cls(field.message)
        if field.kind is Kind.ENUM:
            return self.cls(field.enum)
        if field.kind is Kind.BYTES:
            return f"{self.runtime}.ByteString"
        return self.scope.builtin(field.kind.python_type)

    def given_type(self, field: Field) -> str:
        """The type that one value of the field may be given as."""
        is_bytes = field.kind is Kind.BYTES
        return f"{self.runtime}.Bytes" if is_bytes else self.value_type(field)

    def deprecation(self, text: str) -> str:
        """The decorator that makes type checkers warn with `text`."""
        return f"{self.runtime}.deprecated({literals.string(text)})"

    def marks_of(self, element: Element) -> list[str]:
        """The decorators of an element: one if it is deprecated, else none."""
        if not element.deprecated:
            return []
        return [self.deprecation("Deprecated in the schema.")]
