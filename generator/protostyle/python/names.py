"""Legal Python names, and tables that keep the names of one scope apart."""

import functools
import hashlib
import keyword
import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)

_WINDOWS_DEVICE = re.compile(r"aux|con|nul|prn|(?:com|lpt)[0-9]", re.IGNORECASE)
_LONGEST_FOLDER_NAME = 100


@functools.lru_cache(maxsize=1 << 14)
def identifier(name: str) -> str:
    """The nearest legal name, in a class body too.

    A keyword gains a trailing `_`. A leading `__`, which Python mangles or gives a
    meaning, gains an `X` in front, and a leading digit a `_`.
    """
    name = re.sub(r"[^0-9A-Za-z_]", "_", name) or "_"
    if name.startswith("__"):
        return f"X{name}"
    if name[0].isdigit():
        return f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


def folder_name(name: str) -> str:
    """The nearest name of a package that every disk can hold.

    A device name of Windows gains a trailing `_`. A very long name is cut, and ends in
    a digest of the whole.
    """
    spelled = identifier(name)
    if len(spelled) > _LONGEST_FOLDER_NAME:
        return f"{spelled[:60]}_{digest(name)}"
    return f"{spelled}_" if _WINDOWS_DEVICE.fullmatch(spelled) else spelled


def digest(text: str) -> str:
    """Ten characters that keep apart names which were shortened or simplified."""
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def is_spellable(attribute: str) -> bool:
    """Whether `x.attribute` reads that attribute, in a class body too."""
    return not keyword.iskeyword(attribute) and not attribute.startswith("__")


class NameTable:
    """The names of one scope. No two keys ever get the same one.

    Claim in order of priority; within one claim, declaration order plays no part.
    """

    def __init__(self, reserved: Iterable[str] = (), fold_case: bool = False) -> None:
        """`fold_case` is for folders, which a disk may not tell apart by case."""
        self._fold: Callable[[str], str] = str.lower if fold_case else str
        self._taken = {self._fold(name) for name in reserved}

    def __contains__(self, name: str) -> bool:
        return self._fold(name) in self._taken

    def claim(self, wish: str) -> str:
        """`identifier(wish)`, with as many trailing `_` as make it free."""
        name = identifier(wish)
        while name in self:
            name = identifier(f"{name}_")
        self._taken.add(self._fold(name))
        return name

    def claim_all(
        self, wishes: Mapping[Key, str], rank: Callable[[Key], tuple[object, ...]]
    ) -> dict[Key, str]:
        """A name for each key, in the order of `wishes`.

        Wishes that can be met as they are come first, so a field named `from_` keeps
        its name beside `from`. Among rivals, the lowest `rank` wins.
        """
        names: dict[Key, str] = {}
        ranked = sorted(wishes, key=rank)
        for spelling in (str, identifier):
            for key in ranked:
                name = spelling(wishes[key])
                if key not in names and name == identifier(name) and name not in self:
                    names[key] = self.claim(name)
        for key in ranked:
            if key not in names:
                names[key] = self.claim(wishes[key])
        return {key: names[key] for key in wishes}
