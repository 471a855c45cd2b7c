"""The protoc that grpcio-tools embeds, and its copies of `google/protobuf/*`."""

import functools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import grpc_tools
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

from protostyle.errors import ProtostyleError

_GRPC_TOOLS = Path(grpc_tools.__path__[0])
_BUNDLED_ROOT = _GRPC_TOOLS / "_proto"
_OUTPUT_FLAGS = ["--include_imports", "--retain_options"]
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


def compile_files(
    files: Sequence[str], roots: Sequence[str], compiled: Sequence[FileDescriptorProto]
) -> list[FileDescriptorProto]:
    """Compile `files` and check `compiled`; the result has them and their imports."""
    flags = ["--include_source_info", *(f"--proto_path={root}" for root in roots)]
    try:
        return _run([*flags, *files, *(file.name for file in compiled)], compiled)
    except ProtostyleError as error:
        if ": File not found." not in str(error):
            raise
        hint = "Name the folder that imports start from with -I."
        if compiled:
            hint = f"Make the descriptor set with --include_imports. Or: {hint}"
        raise ProtostyleError(f"{error}\n{hint}") from None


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
