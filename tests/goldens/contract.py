"""Lists what generated code relies on in its runtime."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

from protostyle.output.contract import CONTRACT

from tests.support import ROOT

LISTING = Path(__file__).parent / "contracts" / f"{CONTRACT}.txt"


def listing():
    """Each name of the runtime that `generated/` uses, with its parameters."""
    lines = set()
    for style in ("java", "rust"):
        for path in (ROOT / "generated" / style / "_protos").glob("*_proto*.py"):
            lines.update(f"{style} {line}" for line in _uses(style, path))
        for path in (ROOT / "generated" / style / "_index").glob("*/*.py"):
            names = (n for n in ast.walk(_parsed(path)) if isinstance(n, ast.Name))
            lines.update(f"{style} index {n.id}" for n in names if n.id.isupper())
    return "".join(f"{line}\n" for line in sorted(lines))


def _parsed(path):
    return ast.parse(path.read_text("utf-8"))


def _uses(style, path):
    module = import_module(f"generated.{style}._protos.{path.stem}")
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    classes += (each.Builder for each in classes[:] if "Builder" in vars(each))
    classes.append(type(module._FILE))
    bases = {base for each in classes for base in each.__mro__ if _is_runtime(base)}
    for node in ast.walk(_parsed(path)):
        match node:
            case ast.Attribute(ast.Name(alias), name) if _is_runtime_module(
                owner := getattr(module, alias, None)
            ):
                where = owner.__name__.removeprefix(f"generated.{style}.")
                yield f"{where}.{name}{_parameters(getattr(owner, name, None))}"
            case ast.Attribute(ast.Name("_FILE"), name):
                yield f"File.{name}{_parameters(getattr(module._FILE, name))}"
            case ast.Attribute(_, name) | ast.Name(name, ast.Store()) if name[0] == "_":
                for base in bases:
                    if name in vars(base) and not name.endswith("__"):
                        yield f"member {name}{_parameters(vars(base)[name])}"
                if any(name in inspect.get_annotations(base) for base in bases):
                    yield f"member {name}"


def _is_runtime(cls):
    return "._runtime" in cls.__module__ or "._shared" in cls.__module__


def _is_runtime_module(value):
    return inspect.ismodule(value) and (
        "._runtime" in value.__name__ or "._shared" in value.__name__
    )


def _parameters(value):
    if isinstance(value, type):
        value = value.__init__
    value = getattr(value, "__func__", value)
    if not inspect.isfunction(value):
        return ""
    parameters = inspect.signature(value).parameters.values()
    # The name of a positional parameter is no part of the contract.
    shown = (
        (each.name if each.kind is each.KEYWORD_ONLY else each.kind.name.lower()[:3])
        + "?" * (each.default is not each.empty)
        for each in parameters
    )
    return f"({', '.join(shown)})"
