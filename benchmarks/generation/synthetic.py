"""Schemas that grow in one direction: messages, fields or files."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.schemas import Schema, whole_folder

_KINDS = ("int32", "string", "repeated double", "optional bool", "map<string, int64>")


def write(folder: Path, files: int = 1, messages: int = 1, fields: int = 6) -> Schema:
    """`fields` counts for each message, and `messages` for each file."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in range(files):
        text = "\n".join(_lines(file, messages, fields))
        (folder / f"part{file}.proto").write_text(text, "utf-8")
    return whole_folder(folder)


def _lines(file: int, messages: int, fields: int) -> Iterator[str]:
    yield 'syntax = "proto3"; package scale;'
    if file:
        yield f'import "part{file // 2}.proto";'
    for message in range(messages):
        kinds = (*_KINDS, f"File{file // 2}Message{message // 2}")
        yield f"// A message.\nmessage File{file}Message{message} {{"
        for n in range(1, fields + 1):
            yield f"  // A field.\n  {kinds[n % len(kinds)]} field_{n} = {n};"
        yield "}"
