"""The protoc that grpcio-tools embeds, and its copies of `google/protobuf/*`."""

import functools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import grpc_tools
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

from protostyle.errors import ProtostyleError
from protostyle.inputs import protoc_errors
from protostyle.inputs.protoc_errors import place_of

_GRPC_TOOLS = Path(grpc_tools.__path__[0])
_BUNDLED_ROOT = _GRPC_TOOLS / "_proto"
_OUTPUT_FLAGS = ["--include_imports", "--retain_options"]
_MOST_RETRIES = 20
_NOISE = re.compile(r".*: warning: |WARNING: |[IW]\d{4} ")


@functools.cache
def bundled_names() -> frozenset[str]:
    """The files that always come from our own compiler, whoever else has a copy."""
    paths = _BUNDLED_ROOT.rglob("*.proto")
    return frozenset(path.relative_to(_BUNDLED_ROOT).as_posix() for path in paths)


@functools.cache
def bundled_files() -> dict[str, FileDescriptorProto]:
    """Those files by name.

    They come without their comments, which describe other languages' APIs and would
    put Google's licence on every user's output.
    """
    return {file.name: file for file in _run(sorted(bundled_names()))}


@dataclass(frozen=True)
class Source:
    """A .proto file for protoc to read."""

    name: str
    place: str
    """What errors call it."""
    text: bytes


def compile_files(
    sources: Sequence[Source],
    compiled: Sequence[FileDescriptorProto],
    advice_on_copies: Callable[[], Sequence[str]] = tuple,
) -> list[FileDescriptorProto]:
    """Compile `sources` and check `compiled`; the result has them and their imports.

    protoc gets copies in a folder of their own, so that it finds no other file.
    """
    for file in compiled:
        if not is_file_name(file.name):
            raise ProtostyleError(f"{file.name!r} is no name for a .proto file")
    with tempfile.TemporaryDirectory() as scratch:
        inputs = {}
        for source in sources:
            copy = Path(scratch, source.name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(source.text)
            inputs[str(copy)] = source.name
        inputs |= {file.name: file.name for file in compiled}
        flags = ["--include_source_info", f"--proto_path={scratch}"]
        try:
            return _run([*flags, *inputs], compiled)
        except ProtostyleError as error:
            errors, is_all = _all_errors(str(error), flags, inputs, compiled)
    places = {str(Path(scratch, each.name)): each.place for each in sources}
    errors = [
        places.get(place := place_of(line), place) + line.removeprefix(place)
        for line in errors
    ]
    raise ProtostyleError(protoc_errors.explain(errors, is_all, advice_on_copies))


def is_file_name(name: object) -> bool:
    """Whether it can go on protoc's command line, and not read as a flag."""
    return isinstance(name, str) and name.isprintable() and name[:1] not in "-@"


def _all_errors(
    first: str,
    flags: Sequence[str],
    inputs: Mapping[str, str],
    compiled: Sequence[FileDescriptorProto],
) -> tuple[list[str], bool]:
    """The errors, and whether every file was checked.

    protoc stops at the first bad file, so ask again without those that it named.
    """
    errors = dict.fromkeys(first.splitlines())
    retries = 0
    while True:
        places = set(map(place_of, errors))
        rest = {p: name for p, name in inputs.items() if not places & {name, p}}
        is_all = len(rest) in (0, len(inputs))
        if is_all or retries == _MOST_RETRIES:
            return list(errors), is_all
        inputs = rest
        retries += 1
        try:
            _run([*flags, *inputs], compiled)
        except ProtostyleError as error:
            errors |= dict.fromkeys(str(error).splitlines())


def _run(
    arguments: Sequence[str], compiled: Sequence[FileDescriptorProto] = ()
) -> list[FileDescriptorProto]:
    with tempfile.TemporaryDirectory() as scratch:
        given, result, argument_file = (Path(scratch, n) for n in ("in", "out", "args"))
        flags = [f"--proto_path={_BUNDLED_ROOT}", f"--descriptor_set_out={result}"]
        if compiled:
            given.write_bytes(FileDescriptorSet(file=compiled).SerializeToString())
            flags.append(f"--descriptor_set_in={given}")
        lines = "\n".join([*flags, *_OUTPUT_FLAGS, *arguments])
        argument_file.write_bytes(os.fsencode(lines))
        # In a process of its own, as protoc prints its errors and may abort.
        run = subprocess.run(
            [sys.executable, _GRPC_TOOLS / "protoc.py", f"@{argument_file}"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if run.returncode:
            errors = [ln for ln in run.stderr.splitlines() if not _NOISE.match(ln)]
            crash = f"protoc stopped on this schema with status {run.returncode}"
            raise ProtostyleError("\n".join(errors) or crash)
        return list(FileDescriptorSet.FromString(result.read_bytes()).file)
