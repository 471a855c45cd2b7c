"""The public packages: a lazy `__init__.py`, and a stub that names everything."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from protostyle.errors import ProtostyleError, report
from protostyle.output.index import Index
from protostyle.output.render import Renderer

_ON_CLASHES = (
    "If one file is gone or has a new path, add --clean. If both define one name of "
    "the schema, rename it in one. Else generate them in one run, which renames one."
)


@dataclass
class _Package:
    source: str
    """One of the sources that need it, to name in an error."""
    targets: dict[str, str] = field(default_factory=dict)
    sources: dict[str, str] = field(default_factory=dict)
    nested_modules: set[str] = field(default_factory=set)


def package_files(
    indexes: Iterable[Index], renderer: Renderer, bases: Sequence[str]
) -> dict[str, str]:
    """The files of every package that `indexes` export into, and of their parents.

    `bases` are the outputs that this one builds on, first the one with the runtime.
    """
    packages = {"": _Package("")} | _gather(indexes)
    files: dict[str, str] = {}
    for name, package in packages.items():
        parts = name.split(".") if name else []
        folder = "".join(f"{part}/" for part in parts)
        dots = "." * (len(parts) + 1)
        files[f"{folder}__init__.py"] = renderer.shared(
            "extern_package.py.j2" if bases and not name else "package.py.j2",
            runtime=f"{bases[0]}." if bases else dots,
            bases=bases,
            stamp=renderer.stamp,
        )
        files[f"{folder}__init__.pyi"] = renderer.shared(
            "package.pyi.j2",
            imports=list(_stub_imports(package, dots)),
            names=sorted({*package.targets, *package.nested_modules}),
        )
    return files


def _gather(indexes: Iterable[Index]) -> dict[str, _Package]:
    packages: dict[str, _Package] = {}
    clashes: list[str] = []
    for index in sorted(indexes, key=lambda index: index.source):
        for name in index.packages:
            _add_with_parents(packages, name, index)
            package = packages[name]
            for export, target in index.exports.get(name, {}).items():
                if ":" not in target:
                    target = f"{index.module}:{target}"
                if package.targets.setdefault(export, target) != target:
                    rival = package.sources[export]
                    clashes.append(_clash(f"{name}.{export}", rival, index.source))
                package.sources[export] = index.source

    on_disk: dict[str, str] = {}
    for name, package in packages.items():
        parent, _, last = name.rpartition(".")
        if name and (rival := packages[parent].sources.get(last, "")):
            clashes.append(_clash(name, rival, package.source))
        if (twin := on_disk.setdefault(name.lower(), name)) != name:
            shown = f"{twin} and {name}, one folder on a disk that ignores case,"
            clashes.append(_clash(shown, packages[twin].source, package.source))
    if clashes:
        raise ProtostyleError(report(clashes, [_ON_CLASHES]))
    return packages


def _add_with_parents(packages: dict[str, _Package], name: str, index: Index) -> None:
    packages.setdefault(name, _Package(index.source))
    if name:
        parent, _, last = name.rpartition(".")
        _add_with_parents(packages, parent, index)
        # A stub names no other sub-package, or a type checker would load them all.
        if len(name) > len(index.package) and not index.is_library:
            packages[parent].nested_modules.add(last)


def _clash(name: str, first: str, second: str) -> str:
    return f"{name.lstrip('.')} is claimed by both {first} and {second}"


def _stub_imports(package: _Package, dots: str) -> Iterator[str]:
    by_module: dict[str, list[str]] = {}
    for name, target in sorted(package.targets.items()):
        module, _, attribute = target.partition(":")
        spelled = name if name == attribute else f"{attribute} as {name}"
        by_module.setdefault(module, []).append(spelled)
    for module, names in sorted(by_module.items()):
        yield f"from {dots}{module} import {', '.join(names)}"
    if package.nested_modules:
        yield f"from . import {', '.join(sorted(package.nested_modules))}"
