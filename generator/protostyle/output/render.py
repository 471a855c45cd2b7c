"""Renders a style's templates, and copies its runtime."""

import hashlib
from collections.abc import Callable, Iterator
from importlib import resources
from pathlib import Path

from protostyle.output.contract import CONTRACT, HEADER
from protostyle.output.templating import environment
from protostyle.python import layout, literals
from protostyle.python.scope import Scope
from protostyle.schema.model import Enum, File
from protostyle.styles.base import (
    TEMPLATES,
    Binding,
    Module,
    Style,
    code_module,
    service_module,
)
from protostyle.styles.faults import check_syntax

# The runtime adapts a descriptor to upb just as the generator does.
_SCHEMA_MODULES = ("float_defaults.py", "storable.py", "walk.py")


class Renderer:
    """The templates of one style, over the shared ones."""

    def __init__(self, style: type[Style], home: Callable[[str], str]) -> None:
        """`home` gives the output to import a module from, or "" for this one."""
        self._style = style
        self._home = home
        self._jinja = environment(style)
        self._jinja.globals["header"] = HEADER
        self._runtime = self._read_runtime()
        self.stamp = f"RUNTIME_{CONTRACT}{_own_runtime_digest(style)}"
        """Shared by all runtimes that generated code can use."""
        self.build = f"BUILD_{_digest(self._runtime)}"
        """Changes with any line of the runtime."""

    def shared(self, template: str, **context: object) -> str:
        """The text of one of the shared templates."""
        return layout.fit_lines(self._render(f"shared/{template}", **context))

    def module(self, module: Module, file: File, package: str) -> str:
        """The text of a module."""
        scope = module.scope
        context = {"scope": scope, "file": file, **module.context}
        body = self._render(module.template, **context).strip("\n")
        is_code_module = scope.module == code_module(file.name)
        descriptors = dict.fromkeys([file.descriptor, file.storable_descriptor])
        calls = [*_checking_calls(scope), *map(_binding_call, module.bindings)]
        pool = loaded_file = ""
        if is_code_module:
            pool = scope.internal("_shared.loading.pool")
            # The pool wants a file's imports first, even those that the code skips.
            for name in file.imports:
                scope.internal(code_module(name))
        elif calls:
            loaded_file = scope.symbol(code_module(file.name), "_FILE")
        part = "services" if scope.module == service_module(file.name) else "code"
        text = self._render(
            "shared/module.py.j2",
            loaded_file=loaded_file,
            summary=f"The {part} of {file.name}. Import from the public packages.",
            body=body,
            pool=pool,
            package=package,
            descriptors=[literals.bytes_lines(each) for each in descriptors],
            calls=calls,
            imports=scope.import_lines(self.stamp, self._home),
        )
        if self._style.formats_itself:
            return layout.fit_lines(text)
        check_syntax(text, self._style, file)
        return layout.format_fully(text)

    def runtime(self) -> dict[str, str]:
        """The style's runtime and the shared one, by path in the output."""
        stamp = self.shared("stamp.py.j2", stamp=self.stamp, build=self.build)
        return {**self._runtime, "_shared/stamp.py": stamp}

    def _read_runtime(self) -> dict[str, str]:
        folders = [("_runtime", each) for each in reversed(self._style.folders())]
        folders.append(("_shared", TEMPLATES / "shared"))
        texts = {
            f"{target}/{name}": text
            for target, folder in folders
            for name, text in _runtime_in(folder).items()
        }
        for name in _SCHEMA_MODULES:
            source = resources.files("protostyle.schema") / name
            texts[f"_shared/schema/{name}"] = source.read_text("utf-8-sig")
        return {path: f"{HEADER}\n{text}" for path, text in texts.items()}

    def _render(self, template: str, /, **context: object) -> str:
        return self._jinja.get_template(template).render(context)


def _runtime_in(folder: Path) -> dict[str, str]:
    runtime = folder / "runtime"
    return {
        path.relative_to(runtime).as_posix(): path.read_text("utf-8-sig")
        for path in sorted(runtime.rglob("[!.]*.py"), key=Path.as_posix)
    }


def _own_runtime_digest(style: type[Style]) -> str:
    """An own style's runtime has no contract number, so any change to it counts."""
    own = [_runtime_in(each) for each in style.folders() if each.parent != TEMPLATES]
    return f"_{_digest(own)}" if any(own) else ""


def _digest(texts: object) -> str:
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:10].upper()


def _checking_calls(scope: Scope) -> Iterator[str]:
    for (module, name), element in sorted(scope.foreign_types.items()):
        kind = "enum" if isinstance(element, Enum) else "message"
        names = ", ".join(map(literals.string, [name, element.full_name]))
        yield f"uses_{kind}({module}, {names})"


def _binding_call(binding: Binding) -> str:
    public_name = f"{binding.package}:{binding.qualified_name}"
    names = [binding.full_name, public_name] if binding.full_name else [public_name]
    arguments = ", ".join([binding.cls, *map(literals.string, names)])
    return f"{binding.kind}({arguments})"
