"""Lists the public members of a generated class, whatever its style.

Signatures come from the source, as overloads and declarations for type checkers are
gone once a class is made.
"""

import ast
import enum
import inspect
import re
import typing
from collections.abc import Iterator, Sequence
from types import ModuleType, UnionType
from typing import TypeAlias

from protostyle.show.preview import Preview

_Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef
_INDENT = "    "
_WIDTH = 88


def outline(preview: Preview) -> list[str]:
    """The lines for the class, and for helpers inside it such as its builder."""
    return list(_Outline(preview).of_class(preview.cls, preview.cls.__qualname__))


class _Outline:
    def __init__(self, preview: Preview) -> None:
        self._sources = {
            cls: (list(_statements(node.body)), module)
            for module in preview.modules
            for cls, node in _classes(module, ast.parse(inspect.getsource(module)).body)
        }
        # A nested message or enum is only named: it can be asked for in its turn.
        self._listed = {base for cls in preview.nested_types for base in cls.__mro__}
        self._shown_under: dict[type, str] = {}

    def of_class(self, cls: type, name: str) -> Iterator[str]:
        self._listed.add(cls)
        members: dict[str, list[str]] = {}
        shared: dict[str, set[str]] = {}
        for base in reversed(cls.__mro__):
            if (owner := self._shown_under.setdefault(base, name)) == name:
                members |= self._declared(base)
            elif declared := self._declared(base):
                shared.setdefault(owner, set()).update(declared)
        if issubclass(cls, enum.Enum):
            values = cls.__members__.items()
            members |= {key: [f"{key} = {value._value_!r}"] for key, value in values}
        helpers = {}
        for key, value in vars(cls).items():
            if _is_public(key) and isinstance(value, type) and value in self._sources:
                members[key] = [f"class {key}"]
                if value not in self._listed and self._has_members(value):
                    helpers[key] = value
        yield f"class {name}"
        for lines in members.values():
            for line in lines:
                yield from _wrapped(line)
        for owner, keys in shared.items():
            yield from _wrapped(f"as on {owner}: {', '.join(sorted(keys))}")
        # Python's own bases, such as `int`, are left out.
        bases = (b for b in cls.__mro__ if b.__module__ not in ("builtins", "enum"))
        inherited = {key for base in bases for key in vars(base) if _is_public(key)}
        if rest := inherited.difference(members, *shared.values()):
            yield from _wrapped(f"inherited: {', '.join(sorted(rest))}")
        for key, helper in helpers.items():
            yield ""
            yield from self.of_class(helper, f"{name}.{key}")

    def _has_members(self, cls: type) -> bool:
        return any(map(_is_public, vars(cls)))

    def _declared(self, cls: type) -> dict[str, list[str]]:
        """The lines for each member, if the class is one of the schema's own."""
        if cls not in self._sources:
            return {}
        statements, module = self._sources[cls]
        members: dict[str, list[str]] = {}
        functions: dict[str, list[_Function]] = {}
        for statement in statements:
            match statement:
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                    functions.setdefault(name, []).append(statement)
                    members[name] = list(_signatures(functions[name], module))
                case ast.AnnAssign(ast.Name(name), annotation):
                    members[name] = [f"{name}: {_type(annotation, module)}"]
                case ast.Assign([ast.Name(name)], value):
                    members[name] = [f"{name} = {_type(value, module)}"]
        for name, value in vars(cls).items():
            if type(value) in (int, str):
                members[name] = [f"{name} = {value!r}"]
        return {n: v for n, v in members.items() if _is_public(n) or n == "__init__"}


def _wrapped(text: str) -> Iterator[str]:
    """Broken only after a comma, so that a parameter stays in one piece."""
    first, *pieces = re.split("(?<=,) ", text)
    line = _INDENT + first
    for piece in pieces:
        if len(f"{line} {piece}") > _WIDTH:
            yield line
            line = _INDENT * 2 + piece
        else:
            line += f" {piece}"
    yield line


def _is_public(name: str) -> bool:
    return not name.startswith("_")


def _statements(body: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """Of an `if`, the first branch: by custom, it is what a type checker sees."""
    for each in body:
        yield from _statements(each.body) if isinstance(each, ast.If) else [each]


def _classes(
    owner: object, body: Sequence[ast.stmt]
) -> Iterator[tuple[type, ast.ClassDef]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            cls = vars(owner).get(node.name)
            if isinstance(cls, type):
                yield cls, node
                yield from _classes(cls, node.body)


def _decorators(function: _Function) -> set[str]:
    return {ast.unparse(each).rpartition(".")[2] for each in function.decorator_list}


def _signatures(functions: Sequence[_Function], module: ModuleType) -> Iterator[str]:
    """`functions` share a name: overloads, or a property and its setter."""
    overloads = [each for each in functions if "overload" in _decorators(each)]
    for function in overloads or functions[:1]:
        decorators = _decorators(function)
        result = _type(function.returns, module) if function.returns else ""
        if decorators & {"property", "cached_property"}:
            yield function.name + f": {result}" * bool(result)
            continue
        arguments = _type(function.args, module)
        if "staticmethod" not in decorators:
            arguments = re.sub(r"^\w+(, /)?(, )?", "", arguments)
        arguments = re.sub(r"(?<=\S)=", " = ", arguments).removesuffix(", /")
        prefix = "static " * bool(decorators & {"classmethod", "staticmethod"})
        prefix += "async " * isinstance(function, ast.AsyncFunctionDef)
        yield f"{prefix}{function.name}({arguments})" + f" -> {result}" * bool(result)


def _type(node: ast.AST, module: ModuleType) -> str:
    """Source text, with the module's private spellings replaced by public names."""
    # The name of a parameter comes before a colon, and is no reference.
    reference = r"(?<![\w'])[^\W\d][\w.]*(?![\w.:])"
    return re.sub(reference, lambda m: _public_name(m[0], module), ast.unparse(node))


def _public_name(dotted: str, module: ModuleType) -> str:
    parts = dotted.split(".")
    if parts[0] not in vars(module):
        return dotted
    value: object = module
    for at, part in enumerate(parts):
        value = getattr(value, part, None)
        if isinstance(value, type):
            return ".".join([value.__qualname__, *parts[at + 1 :]])
    if isinstance(value, UnionType):
        options = typing.get_args(value)
        if all(isinstance(each, type) for each in options):
            names = (each.__qualname__ for each in options)
            return " | ".join(names).replace("NoneType", "None")
    return "..." if parts[-1].isupper() else parts[-1]
