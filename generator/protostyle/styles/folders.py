"""Gives each package a folder of its own."""

from collections import defaultdict

from protostyle.python.names import NameTable, folder_name
from protostyle.styles.base import PRIVATE_FOLDERS

_Path = tuple[str, ...]


def name_folders(paths: set[_Path], classes: set[_Path]) -> dict[_Path, _Path]:
    """Folders for `paths` and their parents, apart even on a disk that ignores case.

    A folder gives way to a class of `classes` that has its path.
    """
    children: dict[_Path, set[str]] = defaultdict(set)
    for path in paths:
        for depth, name in enumerate(path):
            children[path[:depth]].add(name)
    folders: dict[_Path, _Path] = {(): ()}
    for parent in sorted(children, key=len):
        table = NameTable(() if parent else PRIVATE_FOLDERS, fold_case=True)
        wishes = {
            name: f"{name}_" if (*parent, name) in classes else folder_name(name)
            for name in children[parent]
        }
        changed = {name for name, wish in wishes.items() if wish != name}
        ranks = {name: (name in changed, name != name.lower(), name) for name in wishes}
        names = table.claim_all(wishes, ranks.__getitem__)
        for name, folder in names.items():
            folders[(*parent, name)] = (*folders[parent], folder)
    return folders
