"""Finds the .proto files in a folder: all that are not excluded, or it raises."""

import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from protostyle import paths
from protostyle.errors import Note, ProtostyleError
from protostyle.inputs import buf
from protostyle.inputs.exclusions import Exclusions, pattern_for
from protostyle.inputs.roots import Root


def is_proto_name(name: str) -> bool:
    """Whether the name ends in `.proto`, in any letter case."""
    return name.lower().endswith(".proto")


@dataclass
class FolderSearch:
    """Goes through input folders, and keeps what it meets on the way."""

    exclude: Exclusions
    note: Note
    workspaces: list[buf.Workspace] = field(default_factory=list)
    matches: list[str] = field(default_factory=list)
    """The pattern of each exclusion that was made."""

    def protos_under(self, folder: str) -> list[Path]:
        """The absolute paths of the files at any depth, with links followed."""
        top = paths.absolute(folder)
        earlier_matches = len(self.matches)
        if workspace := buf.workspace_of(top):
            found = list(self._modules(workspace, top, top, []))
        else:
            found = list(self._walk(top, top, [], None))
        if not found and len(self.matches) == earlier_matches:
            rest = f" that {paths.spelled(workspace.file)} takes" if workspace else ""
            raise ProtostyleError(f"{folder}: this folder holds no .proto file{rest}")
        return found

    def _modules(
        self, workspace: buf.Workspace, folder: Path, top: Path, above: Sequence[Path]
    ) -> Iterator[Path]:
        self.workspaces.append(workspace)
        for module, part in workspace.parts_in(folder):
            on_the_way = (part, *part.parents)[: len(part.parts) - len(folder.parts)]
            if not any(self._is_excluded(each, top) for each in on_the_way):
                yield from self._walk(part, top, above, module)

    def _walk(
        self, folder: Path, top: Path, above: Sequence[Path], module: Root | None
    ) -> Iterator[Path]:
        real = Path(os.path.realpath(folder))
        if real in above:
            return  # Its files are found under their own names.
        if above and above[0].is_relative_to(real):
            self.note(
                f"{paths.spelled(folder)} is left out, as it links to a folder that "
                "holds the input"
            )
            return
        if above and not module and (workspace := _inner_workspace(folder)):
            yield from self._modules(workspace, folder, top, above)
            return
        # Hidden entries are virtual environments, editors' locks and the like.
        for path in sorted(p for p in folder.iterdir() if not p.name.startswith(".")):
            if self._is_excluded(path, top) or (module and not module.holds(path)):
                continue
            # A broken link raises whatever its name, since it may stand for a folder.
            if paths.is_folder(shown := paths.spelled(path)):
                yield from self._walk(path, top, [*above, real], module)
            elif is_proto_name(path.name):
                if not paths.is_file(path):
                    raise ProtostyleError(f"{shown}: this is not a regular file")
                yield path

    def _is_excluded(self, path: Path, top: Path) -> bool:
        patterns = self.exclude.matching(path, top)
        self.matches += patterns
        return bool(patterns)


def _inner_workspace(folder: Path) -> buf.Workspace | None:
    try:
        return buf.workspace_in(folder)
    except ProtostyleError as error:
        flag = f"--exclude {shlex.quote(pattern_for(folder))}"
        raise ProtostyleError(
            f"{error}. To leave its folder out, add: {flag}"
        ) from None
