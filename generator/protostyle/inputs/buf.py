"""Reads which folders are roots from a `buf.yaml` or a `buf.work.yaml`."""

import difflib
import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from protostyle import paths
from protostyle.errors import ProtostyleError
from protostyle.inputs.roots import Root

_MODULE_FILE, _WORK_FILE = "buf.yaml", "buf.work.yaml"


@dataclass(frozen=True)
class LeftOut:
    """A file in a module's folder that is no part of the module."""

    config: Path
    file: Path
    excluded: Path | None
    """The entry of `excludes` that holds it. Without one, `includes` lacks it."""


@dataclass(frozen=True)
class Workspace:
    """buf modules that may import from each other."""

    file: Path
    modules: tuple[Root, ...]
    dependencies: tuple[str, ...]
    """The modules of buf's registry that they name, but for those among them."""

    def parts_in(self, path: Path) -> Iterator[tuple[Root, Path]]:
        """Each module that has files at or under `path`, and where those are."""
        for module in self.modules:
            if module.holds(path):
                yield module, path
            else:
                tops = module.only or [module.folder]
                yield from ((module, top) for top in tops if top.is_relative_to(path))

    def left_out(self, name: str) -> LeftOut | None:
        """Why an import does not find a file that lies in one of the modules."""
        for module in self.modules:
            file = module.folder / name
            if not os.path.isfile(file) or any(m.holds(file) for m in self.modules):
                continue
            config = self.file
            if config.name == _WORK_FILE:
                above = (
                    folder / _MODULE_FILE
                    for folder in (module.folder, *module.folder.parents)
                )
                config = next(filter(os.path.isfile, above), config)
            entry = next(filter(file.is_relative_to, module.without), None)
            return LeftOut(config, file, entry)
        return None

    def build_command(self, inputs: Sequence[Path], out: str) -> str:
        """The line that has buf compile these inputs of it into a descriptor set."""
        folders = [self.file.parent, *(module.folder for module in self.modules)]
        words = [paths.spelled(self.file.parent)]
        if not any(folder.is_relative_to(i) for folder in folders for i in inputs):
            words += (f"--path={os.path.relpath(each)}" for each in inputs)
        return shlex.join(["buf", "build", *words, "-o", out])


def workspace_of(path: Path) -> Workspace | None:
    """The one that has files at or under an absolute path, looking there and above."""
    nearest = None
    for folder in paths.up_to_repository(path):
        if found := _read_workspace(folder):
            if nearest is None and any(found.parts_in(path)):
                nearest = found
            elif nearest and nearest.file.parent in (m.folder for m in found.modules):
                return _checked(found)  # It lists the nearest as one of its modules.
    return _checked(nearest)


def workspace_in(folder: Path) -> Workspace | None:
    """The one whose file is in this very folder."""
    return _checked(_read_workspace(folder))


def _checked(workspace: Workspace | None) -> Workspace | None:
    """Only one that is used needs all of its modules."""
    if workspace:
        for folder in (f for m in workspace.modules for f in (m.folder, *m.only)):
            if not paths.is_folder(folder):
                raise ProtostyleError(
                    f"{paths.spelled(workspace.file)}: there is no folder "
                    + paths.spelled(folder)
                )
    return workspace


def _read_workspace(folder: Path) -> Workspace | None:
    if os.path.lexists(file := folder / _WORK_FILE):
        work = _read(file, ["v1"], "directories")
        folders = work.folders("directories")
        if not folders:
            raise work.error("`directories` must list one or more folders")
        return _workspace(file, [_modules_in(each) for each in folders])
    if os.path.lexists(file := folder / _MODULE_FILE):
        return _workspace(file, [_modules_in(folder)])
    return None


@dataclass(frozen=True)
class _Modules:
    roots: Sequence[Root]
    names: Sequence[str] = ()
    dependencies: Sequence[str] = ()


def _workspace(file: Path, parts: Sequence[_Modules]) -> Workspace:
    roots = [root for part in parts for root in part.roots]
    own = {name for part in parts for name in part.names}
    wanted = (each.partition(":")[0] for part in parts for each in part.dependencies)
    return Workspace(
        file,
        tuple(sorted(roots, key=lambda root: -len(root.folder.parts))),
        tuple(dict.fromkeys(name for name in wanted if name not in own)),
    )


def _modules_in(folder: Path) -> _Modules:
    if not os.path.lexists(file := folder / _MODULE_FILE):
        return _Modules([Root(folder)])
    top = _read(file, ["v1beta1", "v1", "v2"], "modules", "build", "deps")
    is_v2 = top.values["version"] == "v2"
    if top.values.get(key := "build" if is_v2 else "modules"):
        raise top.error(f"version {top.values['version']} has no `{key}`")
    if is_v2:
        keys = ("path", "includes", "excludes")
        tables = [
            top.table(m, "a module", *keys) for m in top.listed("modules") or [{}]
        ]
        roots = [_module(each) for each in tables]
    else:
        build = top.table(top.values.get("build") or {}, "`build`", "roots", "excludes")
        without = tuple(build.folders("excludes"))
        roots = [Root(f, without=without) for f in build.folders("roots") or [folder]]
        tables = []
    names = [str(each.values.get("name")) for each in (top, *tables)]
    return _Modules(roots, names, top.texts("deps"))


def _module(table: "_Table") -> Root:
    folder = table.path(table.values.get("path") or ".")
    only = tuple(table.folders("includes"))
    without = tuple(table.folders("excludes"))
    for each in (*only, *without):
        if not each.is_relative_to(folder):
            raise table.error(
                f"{paths.spelled(each)} is not in its module {paths.spelled(folder)}; "
                "write its path from this file"
            )
    return Root(folder, only=only, without=without)


@dataclass(frozen=True)
class _Table:
    """A mapping in one of buf's files."""

    file: Path
    values: Mapping[str, Any]

    def error(self, text: str) -> ProtostyleError:
        return ProtostyleError(f"{paths.spelled(self.file)}: {text}")

    def table(self, value: object, what: str, *keys: str) -> "_Table":
        """Keys of no concern here may be anything, unless they look like `keys`."""
        if not isinstance(value, dict):
            raise self.error(f"{what} must be a mapping, such as `{keys[0]}: ...`")
        for key in (str(each) for each in value if each not in keys):
            for meant in difflib.get_close_matches(key.lower(), keys, 1, cutoff=0.8):
                raise self.error(f"rename the key `{key}` to `{meant}`")
        return _Table(self.file, value)

    def listed(self, key: str) -> list[Any]:
        value = self.values.get(key) or []
        if not isinstance(value, list):
            raise self.error(f"`{key}` must be a list, with a - before each entry")
        return value

    def texts(self, key: str) -> list[str]:
        return [self._text(each) for each in self.listed(key)]

    def folders(self, key: str) -> list[Path]:
        return [self.path(each) for each in self.listed(key)]

    def path(self, value: object) -> Path:
        path = Path(os.path.normpath(self.file.parent / self._text(value)))
        if not path.is_relative_to(self.file.parent):
            raise self.error(f"{value} is outside this file's folder")
        return path

    def _text(self, value: object) -> str:
        if not isinstance(value, str) or not value.isprintable():
            raise self.error("an entry is not one line of text; put it in quotes")
        return value


def _read(file: Path, versions: Sequence[str], *keys: str) -> _Table:
    import yaml  # Few runs need it.

    empty = _Table(file, {})
    if not paths.is_file(file):
        raise empty.error("this is not a regular file")
    try:
        document = yaml.safe_load(file.read_bytes())
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = f" in line {mark.line + 1}" if mark else ""
        problem = getattr(error, "problem", str(error).partition("\n")[0])
        raise empty.error(f"not valid YAML in UTF-8{line}: {problem}") from None
    top = empty.table(document or {}, "the file", "version", *keys)
    if top.values.get("version") not in versions:
        raise top.error(f"`version` must be {' or '.join(versions)}")
    return top
