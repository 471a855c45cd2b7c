"""Refuses the .proto files that protoc would misread, among inputs and imports alike.

Imports are followed here, ahead of protoc, since a misread one may also make it fail
with an error that blames another file.
"""

import codecs
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from protostyle import limits, paths
from protostyle.errors import ProtostyleError
from protostyle.inputs import protoc

_STRING = rb""""[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"""
_COMMENT = rb"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
_STRING_OR_COMMENT = re.compile(b"%b|%b" % (_STRING, _COMMENT))
_IMPORT = re.compile(
    rb"import\s*(?:(?:public|weak|option)\s*)?((?:(?:%b)\s*)+);|%b" % (_STRING, _STRING)
)
# A statement or the start of a block. Other text after a CR is a valid comment.
_CODE_AFTER_CR = re.compile(
    rb"\r(?![ \t]*//)(?:[^\r\n]*;|[ \t]*(?:message|enum|service|oneof|extend)\s+\S)"
)


def check_with_imports(names: Iterable[str], roots: Sequence[Path]) -> None:
    """Check the files of these names under `roots`, and all that they import."""
    seen = set(protoc.bundled_names())
    waiting = sorted(names, reverse=True)
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            if file := find(name, roots):
                waiting += _imports(_checked_text(file))


def find(name: str, roots: Sequence[Path]) -> Path | None:
    """The file that protoc reads for this name, if there is one."""
    if not name.isprintable() or Path(name).is_absolute() or ".." in name.split("/"):
        return None  # protoc refuses such an import itself.
    return next((root / name for root in roots if paths.is_file(root / name)), None)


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


def _imports(text: bytes) -> Iterator[str]:
    code = _STRING_OR_COMMENT.sub(lambda t: b" " if t[0][:1] == b"/" else t[0], text)
    for literals in filter(None, _IMPORT.findall(code)):
        name = b"".join(each[1:-1] for each in re.findall(_STRING, literals))
        unescaped = name.decode("unicode_escape", "replace").encode(
            "latin-1", "replace"
        )
        yield unescaped.decode(errors="replace")
