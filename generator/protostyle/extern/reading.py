"""Reads the outputs that `--extern` names. None of their code is run."""

import ast
import functools
import keyword
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from protostyle import paths
from protostyle.errors import ProtostyleError, UsageError
from protostyle.output import folder as output_folder
from protostyle.output.index import Index

_STAMP = re.compile(r"\b(?:RUNTIME|BUILD)_[0-9A-F_]+\b")


@dataclass(frozen=True)
class Base:
    """One style's folder of an earlier output."""

    package: str
    """Its import name, with the style's: `common.gen.java`."""
    folder: Path
    builds_on: Sequence[str]
    """Its own bases, first the one with the runtime. Empty if it has the runtime."""

    def __str__(self) -> str:
        return f"{self.package} ({self.folder})"

    @functools.cached_property
    def indexes(self) -> Sequence[Index]:
        return output_folder.earlier_indexes(self.folder)

    @functools.cached_property
    def files(self) -> Mapping[str, Index]:
        """The index of each .proto file that it holds, by name."""
        return {each.source: each for each in self.indexes if not each.is_library}

    def stamps(self) -> set[str]:
        """The names by which it knows the runtime that it has or needs."""
        path = self.folder / ("__init__.py" if self.builds_on else "_shared/stamp.py")
        return set(_STAMP.findall(path.read_text("utf-8-sig", "replace")))

    def descriptor(self, file_name: str) -> bytes:
        """What one of its modules was generated from."""
        path = self.folder / f"{self.files[file_name].module.replace('.', '/')}.py"
        try:
            ending = path.read_text("utf-8-sig").rpartition("\n_FILE = ")[2]
            match ast.parse(ending).body:
                case [ast.Expr(ast.Call(_, [ast.Constant(bytes(data)), *_])), *_]:
                    return data
        except (FileNotFoundError, SyntaxError, ValueError):
            pass
        raise ProtostyleError(f"{path}: this module is damaged; generate {self} again")


def parse_options(options: Iterable[str], start: Path = Path()) -> dict[str, Path]:
    """The folder of each package, from texts such as `common.gen=../common/gen`."""
    folders: dict[str, Path] = {}
    for option in options:
        package, _, place = option.partition("=")
        parts = package.split(".")
        if not place or not all(map(_is_module_name, parts)):
            raise UsageError(
                f"extern takes PACKAGE=DIR, an earlier output's import name and its "
                f"folder, such as common.gen=../common/gen; not {option!r}"
            )
        path = start / paths.expand_home(place, "extern")
        if folders.setdefault(package, path) != path:
            raise UsageError(
                f"extern gives {package} two folders, {folders[package]} and {path}"
            )
    return folders


def read_bases(folders: Mapping[str, Path], style: str) -> list[Base]:
    """These outputs and all that they build on, first the one with the runtime."""
    bases = [_read(package, folders[package], style) for package in sorted(folders)]
    for base in bases:
        for name in base.builds_on:
            if name not in (each.package for each in bases):
                bases.append(_read_beside(base, name.removesuffix(f".{style}"), style))
    bases.sort(key=lambda base: (bool(base.builds_on), base.package))
    for base in bases:
        if (base.builds_on or [base.package])[0] != bases[0].package:
            raise ProtostyleError(
                f"{bases[0]} and {base} have a runtime each, so no output can build on "
                "both; generate one of them with --extern on the other"
            )
    return bases


def _is_module_name(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not keyword.iskeyword(name)


def _read(package: str, out: Path, style: str) -> Base:
    folder = out / style
    if output_folder.is_style_folder(folder):
        if package.endswith(f".{style}") and out.name != style:
            raise UsageError(
                f"{package} is one style of an output; name the whole: "
                f"--extern {package.removesuffix(f'.{style}')}={out}"
            )
        return Base(f"{package}.{style}", folder, output_folder.bases_of(folder))
    if output_folder.is_style_folder(out):
        above = package.removesuffix(f".{out.name}")
        raise UsageError(
            f"{out} is one style of an output; name the whole: "
            f"--extern {above}={out.parent}"
        )
    if not (others := output_folder.other_styles(out, ())):
        fix = "generate the base first, and name the folder that was its --out"
        if output_folder.other_styles(inner := out / package.rpartition(".")[2], ()):
            fix = f"name the folder that was its --out: --extern {package}={inner}"
        raise ProtostyleError(
            f"--extern {package}={out}: there is no output of protostyle in {out}; "
            + fix
        )
    flags = " ".join(f"--style {each.name}" for each in others)
    raise ProtostyleError(
        f"this run has the style {style}, which {package} ({out}) lacks; generate that "
        f"with --style {style} too, or this with {flags}"
    )


def _read_beside(base: Base, package: str, style: str) -> Base:
    """A base's base, if both are imported from one folder, such as site-packages."""
    root = Path(os.path.abspath(base.folder))
    for _ in base.package.split("."):
        root = root.parent
    out = root.joinpath(*package.split("."))
    if not output_folder.is_style_folder(out / style):
        raise ProtostyleError(
            f"{base} builds on {package}, which is not beside it; add "
            f"--extern {package}=DIR with its folder"
        )
    return _read(package, out, style)
