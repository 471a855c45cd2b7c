"""Compares generated files with a folder on disk."""

import difflib
import os
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from protostyle import paths
from protostyle.errors import ProtostyleError
from protostyle.output.contract import MARK
from protostyle.output.index import Index
from protostyle.output.supplied import without_replaced
from protostyle.styles.base import service_module

# A private module, or a package's own file.
_OUR_PATH = re.compile(
    r"(?:_index|_protos|_runtime|_shared)/[\w/]+\.py|(?:\w+/)*__init__\.pyi?"
)
_STAGED_NAME = re.compile(r"\.\w+\.pyi?\.\d+")
_BASES = re.compile(r"^__extern__ = \[([^]]*)", re.MULTILINE)
# Every folder with a runtime has both, and no package can have either.
_MARKS_OF_A_STYLE_FOLDER = ("_shared/stamp.py", Index.of_library([]).path)


@dataclass(frozen=True)
class Change:
    """A file whose text on disk is not what it should be. `None` stands for no file."""

    path: Path
    old: str | None
    new: str | None

    @property
    def is_foreign(self) -> bool:
        """Whether a file is in the way that protostyle did not write."""
        if self.old is None or self.old.startswith(MARK):
            return False
        is_staged = _STAGED_NAME.fullmatch(self.path.name)
        # A killed run may not have got to the end of the header.
        return not (is_staged and MARK.startswith(self.old))

    def diff(self) -> str:
        """As `diff -u` shows it; a whole file takes one line."""
        if self.old is None:
            return f"missing: {self.path}\n"
        if self.new is None:
            return f"left over: {self.path}\n"
        old, new = self.old.splitlines(True), self.new.splitlines(True)
        names = f"{self.path} (on disk)", f"{self.path} (generated)"
        return "".join(difflib.unified_diff(old, new, *names))


def staged_path(path: Path) -> Path:
    """Where a file's next text waits: hidden, and with no `.py` to import it by."""
    return path.with_name(f".{path.name}.{os.getpid()}")


def is_style_folder(folder: Path) -> bool:
    """Whether a run has written a style here, as `OUT/<style>/`."""
    marks = (os.path.isfile(folder / each) for each in _MARKS_OF_A_STYLE_FOLDER)
    return any(marks) or (os.path.isdir(folder / "_index") and bool(bases_of(folder)))


def bases_of(folder: Path) -> list[str]:
    """The outputs that a style's folder was built on, with `--extern`."""
    text = _read(folder / "__init__.py") or ""
    listed = _BASES.search(text) if text.startswith(MARK) else None
    return re.findall(r"[\w.]+", listed[1]) if listed else []


def other_styles(out: Path, styles: Container[str]) -> list[Path]:
    """The folders in `out` of styles that are not among `styles`."""
    others = (each for each in sorted(out.glob("[!.]*")) if each.name not in styles)
    return list(filter(is_style_folder, others))


def refuse_overlap(out: Path, styles: Iterable[str], files: Iterable[str]) -> None:
    """Raise if one folder would be both a package and the top of another output."""
    packages = {name.rpartition("/")[0] for name in files}.difference(styles)
    shared = [name for name in sorted(packages) if is_style_folder(out / name)]
    shared += (s for s in styles if _is_inner_package(out / s))
    if shared:
        raise ProtostyleError(
            f"{out / shared[0]}: this folder belongs to another output of protostyle, "
            "which this run would overwrite; move that one or choose another --out"
        )


def earlier_indexes(folder: Path) -> list[Index]:
    """The indexes that earlier runs left in a style's folder."""
    return list(_read_indexes(folder))


def changes(out: Path, files: Mapping[str, str]) -> list[Change]:
    """What must be written for `out` to hold `files`."""
    found = (Change(out / n, _read(out / n), text) for n, text in sorted(files.items()))
    return [change for change in found if change.old != change.new]


def leftovers(
    out: Path, styles: Iterable[str], files: Mapping[str, str]
) -> list[Change]:
    """Removals of our files in the styles' folders that are not among `files`."""
    # By identity, since a disk that ignores case may spell a wanted file otherwise.
    wanted = {_identity(out / name) for name in files if (out / name).exists()}
    ours = (
        path
        for style in styles
        for path in _files_under(out / style)
        if _OUR_PATH.fullmatch(path.relative_to(out / style).as_posix())
        or _STAGED_NAME.fullmatch(path.name)
    )
    unwanted = (p for p in ours if not p.is_symlink() and _identity(p) not in wanted)
    return _removals(unwanted)


def abandoned(out: Path, styles: Iterable[str]) -> list[Change]:
    """Removals of the staged files that a killed run left in the styles' folders."""
    return _removals(
        path
        for style in styles
        for path in _files_under(out / style, skip_unreadable=True)
        if _STAGED_NAME.fullmatch(path.name) and not path.is_symlink()
    )


def moved(
    style: str, earlier: Iterable[Index], files: Mapping[str, str]
) -> list[Index]:
    """The earlier indexes whose source is now generated into another package."""
    return [
        index
        for index in earlier
        if f"{style}/{index.module.replace('.', '/')}.py" in files
        and f"{style}/{index.path}" not in files
    ]


def replaced(
    out: Path, style: str, earlier: Sequence[Index], files: Mapping[str, str]
) -> list[Change]:
    """Removals of the supplied files of which the user now has a copy."""
    if not any(index.supplied for index in earlier):
        return []
    new = [
        Index.parse(text)
        for path, text in files.items()
        if path.startswith(f"{style}/_index/") and not path.endswith("/__init__.py")
    ]
    kept = without_replaced([*earlier, *new])
    removals: list[Change] = []
    for index in (each for each in earlier if each.supplied and each not in kept):
        modules = index.module, service_module(index.source)
        names = (f"{style}/{each.replace('.', '/')}.py" for each in modules)
        removals += _removals(out / name for name in names if name not in files)
        removals += remains_of(index, out, style, files)
    return removals


def remains_of(
    index: Index, out: Path, style: str, files: Mapping[str, str]
) -> list[Change]:
    """Removals of an index, and of the packages that nothing else needs."""
    folders = {
        folder
        for package in map(PurePosixPath, (p.replace(".", "/") for p in index.packages))
        for folder in (package, *package.parents)
    }
    inits = (
        each / name for each in folders for name in ("__init__.py", "__init__.pyi")
    )
    names = (str(style / each) for each in (PurePosixPath(index.path), *inits))
    return _removals(out / name for name in names if name not in files)


def _is_inner_package(folder: Path) -> bool:
    """Only a package below the top of its output takes `lazy_exports` from outside."""
    text = _read(folder / "__init__.py") or ""
    is_ours = text.startswith(MARK) and "lazy_exports" in text
    return is_ours and "\nfrom ._shared" not in text


def _files_under(top: Path, skip_unreadable: bool = False) -> Iterator[Path]:
    """The files in the folders that a run may have made, short of other outputs."""

    def on_error(error: OSError) -> None:
        if not skip_unreadable:
            raise error

    if not paths.is_folder(top):
        return
    for parent, folders, names in os.walk(top, onerror=on_error):
        folders[:] = [
            name
            for name in folders
            if name.isidentifier() and name != "__pycache__"
            if not is_style_folder(Path(parent, name))
        ]
        yield from (Path(parent, name) for name in names)


def _removals(unwanted: Iterable[Path]) -> list[Change]:
    found = (Change(path, _read(path), None) for path in sorted(unwanted))
    return [each for each in found if each.old is not None and not each.is_foreign]


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _read_indexes(folder: Path) -> Iterator[Index]:
    for path in sorted(_files_under(folder / "_index")):
        if not path.relative_to(folder).match("_index/*/[!.]*.py"):
            continue
        text = _read(path) or ""
        if path.name != "__init__.py" and text.startswith(MARK):
            try:
                yield Index.parse(text)
            except (SyntaxError, TypeError, ValueError):
                raise ProtostyleError(
                    f"{path}: this index is damaged; generate again with --clean"
                ) from None


def _read(path: Path) -> str | None:
    """In text mode, so that a checkout with CRLF line ends counts as up to date."""
    return path.read_text("utf-8-sig", "replace") if paths.exists(path) else None
