"""Reads and writes the files of lines. README.md has their format."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from tests.support import ROOT

_PYTHON, _ANSWER = "  py: ", "  => "
_STRING = re.compile(r'(r#".*?"#|"(?:[^"\\]|\\.)*")')


@dataclass
class Line:
    source: str
    python: str | None = None
    answer: str = "not recorded: run `make answers`"


@dataclass
class Recording:
    path: Path
    schema: Path = ROOT / "protos"
    imports: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    @property
    def language(self):
        return self.path.parent.name

    @property
    def name(self):
        return f"{self.language}/{self.path.stem}"

    def write(self, answers):
        """Puts an answer under each line, and keeps the rest of the file."""
        rows = [row for row in _rows(self.path) if not row.startswith(_ANSWER)]
        pending, written = iter(answers), []
        for row, following in zip(rows, [*rows[1:], ""], strict=True):
            written.append(row)
            if _is_code(row) and not following.startswith(_PYTHON):
                written.append(_ANSWER + next(pending))
        self.path.write_text("\n".join(written) + "\n", "utf-8")


def recordings():
    return [_read(path) for path in sorted(Path(__file__).parent.glob("*/*.txt"))]


def as_answer(value):
    """JSON text tells `1` from `1.0` and `true`, which `==` on values does not."""
    return json.dumps(value)


def respelled(source, respellings):
    """`source` with each pattern replaced outside of its string literals."""
    strings = iter(_STRING.findall(source))
    code = _STRING.sub("\0", source)
    for pattern, replacement in respellings.items():
        code = re.sub(pattern, replacement, code)
    return re.sub("\0", lambda _: next(strings), code)


def split_last(source):
    """The statements of a line, and its last expression."""
    masked = _STRING.sub(lambda string: "_" * len(string[0]), source)
    end = masked.rfind("; ") + 1
    return source[:end], source[end:].strip()


def evaluate(python, names):
    statements, expression = split_last(python)
    exec(statements, names)
    return eval(expression, names)


def _rows(path):
    return path.read_text("utf-8").removesuffix("\n").split("\n")


def _is_code(row):
    return bool(row) and not row.startswith(("//", "schema ", "import ", "use "))


def _read(path):
    recording = Recording(path)
    for row in _rows(path):
        if row.startswith("schema "):
            recording.schema = ROOT / row.removeprefix("schema ")
        elif row.startswith(("import ", "use ")):
            recording.imports.append(row)
        elif row.startswith(_PYTHON):
            recording.lines[-1].python = row.removeprefix(_PYTHON)
        elif row.startswith(_ANSWER):
            recording.lines[-1].answer = row.removeprefix(_ANSWER)
        elif _is_code(row):
            recording.lines.append(Line(row))
    return recording
