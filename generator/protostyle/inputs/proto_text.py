"""Reads a .proto file ahead of protoc, and refuses one that it would misread.

What is made out here finds the imports and explains errors; protoc does the parsing.
"""

import codecs
import functools
import re
from collections.abc import Iterator
from pathlib import Path

from protostyle import limits, paths
from protostyle.errors import ProtostyleError

_STRING = rb""""[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
_COMMENT = rb"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
_STRING_OR_COMMENT = re.compile(b"%b|%b" % (_STRING, _COMMENT))
_IMPORT = re.compile(
    rb"import\s*(?:(public|weak|option)\s*)?((?:(?:%b)\s*)+);|%b" % (_STRING, _STRING)
)
# A statement or the start of a block. Other text after a CR is a valid comment.
_CODE_AFTER_CR = re.compile(
    rb"\r(?![ \t]*//)(?:[^\r\n]*;|[ \t]*(?:message|enum|service|oneof|extend)\s+\S)"
)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_BLOCK_OR_FIELD = re.compile(
    r"\b(?:(message|enum|service|extend)\s+([\w.]+)\s*\{|(\w+)\s*=\s*\d)|[{}]"
)


class ProtoText:
    """One file on disk."""

    def __init__(self, path: Path) -> None:
        self.text = _checked_text(Path(paths.spelled(path)))
        status = path.stat()
        self.identity = (status.st_dev, status.st_ino) if status.st_ino else path
        """The same for all paths that lead to the file."""
        self.imports = dict(_imports(self.text))
        """Whether each is needed, which one for options alone may not be."""

    @functools.cached_property
    def package(self) -> str:
        found = _PACKAGE.search(self._code)
        return found[1] if found else ""

    @functools.cached_property
    def definitions(self) -> frozenset[str]:
        """The full names of its top-level types, services and extensions."""
        names = []
        blocks: list[str] = []
        for token in _BLOCK_OR_FIELD.finditer(self._code):
            kind, name, field = token.groups()
            if token[0] == "}":
                del blocks[-1:]
            elif not field:
                names += [name] if name and kind != "extend" and not blocks else []
                blocks.append(kind)
            elif blocks == ["extend"]:
                names.append(field)
        return frozenset(f"{self.package}.{name}".lstrip(".") for name in names)

    def uses(self, other: "ProtoText") -> bool:
        """Whether it names something that the other defines."""
        parts = self.package.split(".")
        scopes = ["", *(".".join(parts[: n + 1]) + "." for n in range(len(parts)))]
        return any(
            name.startswith(scope) and name.removeprefix(scope) in self._mentions
            for name in other.definitions - self.definitions
            for scope in scopes
        )

    @functools.cached_property
    def _mentions(self) -> set[str]:
        """Each dotted name, and each start of one."""
        names = (each.split(".") for each in set(re.findall(r"\w[\w.]*", self._code)))
        return {".".join(each[: n + 1]) for each in names for n in range(len(each))}

    @property
    def _code(self) -> str:
        return _STRING_OR_COMMENT.sub(b" ", self.text).decode(errors="replace")


def _checked_text(file: Path) -> bytes:
    limits.check(str(file), file.stat().st_size, limits.PROTO_FILE_BYTES, "bytes")
    text = file.read_bytes()
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in text:
        raise ProtostyleError(
            f"{file}: protoc cannot read UTF-16, UTF-32 or NUL bytes; save it as UTF-8"
        )
    if _CODE_AFTER_CR.search(text):
        for token in _STRING_OR_COMMENT.finditer(text):
            if token[0].startswith(b"//") and _CODE_AFTER_CR.search(token[0]):
                line = len(text[: token.start() + 1].splitlines())
                raise ProtostyleError(
                    f"{file}:{line}: this line ends in CR alone, so its comment would "
                    "hide what follows; save the file with LF or CRLF"
                )
    return text


def _imports(text: bytes) -> Iterator[tuple[str, bool]]:
    code = _STRING_OR_COMMENT.sub(lambda t: b" " if t[0][:1] == b"/" else t[0], text)
    for kind, literals in (found for found in _IMPORT.findall(code) if found[1]):
        name = b"".join(each[1:-1] for each in re.findall(_STRING, literals))
        unescaped = name.decode("unicode_escape", "replace").encode(
            "latin-1", "replace"
        )
        yield unescaped.decode(errors="replace"), kind != b"option"
