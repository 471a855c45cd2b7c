"""The protoc that grpcio-tools embeds, and its copies of `google/protobuf/*`."""

import functools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import grpc_tools
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet

from protostyle.errors import ProtostyleError

NEWER_EDITION_ADVICE = (
    "Use edition 2024: protostyle supports no newer one, whichever compiler calls it."
)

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


def compile_files(
    files: Sequence[tuple[str, str]],
    roots: Sequence[str],
    compiled: Sequence[FileDescriptorProto],
) -> list[FileDescriptorProto]:
    """Compile `files` and check `compiled`; the result has them and their imports.

    A file is one of `roots` and its name there.
    """
    for file in compiled:
        if not is_file_name(file.name):
            raise ProtostyleError(f"{file.name!r} is no name for a .proto file")
    with tempfile.TemporaryDirectory() as scratch:
        spelled = {
            r: _spellable(r, Path(scratch, f"{i}_")) for i, r in enumerate(roots)
        }
        flags = ["--include_source_info"]
        flags += [f"--proto_path={root}" for root in spelled.values()]
        # The leading "./" keeps a name that starts with "-" from reading as a flag.
        inputs = {os.path.join(".", spelled[root], name): name for root, name in files}
        inputs |= {file.name: file.name for file in compiled}
        try:
            return _run([*flags, *inputs], compiled)
        except ProtostyleError as error:
            errors = _all_errors(str(error), flags, inputs, compiled)
    for root, link in spelled.items():
        errors = errors.replace(link, root)
    raise ProtostyleError("\n".join([errors, *_hints(errors, bool(compiled))]))


def is_file_name(name: object) -> bool:
    """Whether it can go on protoc's command line, and not read as a flag."""
    return isinstance(name, str) and name.isprintable() and name[:1] not in "-@"


def _spellable(root: str, link: Path) -> str:
    """The root, or a link to it if protoc would split its path."""
    if not re.search(f"[{os.pathsep}=\n]", root):
        return root
    link.symlink_to(os.path.abspath(root), target_is_directory=True)
    return str(link)


def _all_errors(
    first: str,
    flags: Sequence[str],
    inputs: Mapping[str, str],
    compiled: Sequence[FileDescriptorProto],
) -> str:
    """protoc stops at the first bad file, so ask again without those that it named."""
    errors = dict.fromkeys(first.splitlines())
    for _ in range(_MOST_RETRIES):
        places = {line.partition(":")[0] for line in errors}
        rest = {
            path: name
            for path, name in inputs.items()
            if not places & {name, os.path.normpath(path)}
        }
        if len(rest) in (0, len(inputs)):
            break
        inputs = rest
        try:
            _run([*flags, *inputs], compiled)
        except ProtostyleError as error:
            errors |= dict.fromkeys(str(error).splitlines())
    return "\n".join(errors)


def _hints(errors: str, has_descriptor_set: bool) -> Iterator[str]:
    if ": File not found." in errors:
        if has_descriptor_set:
            yield "A descriptor set needs its imports: make it with --include_imports."
        yield "Name the folder that the import's path starts from with -I."
    if "is already defined in file" in errors:
        yield "Rename one of the two, or generate them into separate --out folders."
    if re.search(r'Option ".*" unknown', errors):
        yield "Check the option's spelling, and import the file that defines it."
    if "non ascii codepoint" in errors:
        yield "Retype that character: it may be a no-break space or a curly quote."
    if re.search("later than the maximum|Unknown edition", errors):
        yield NEWER_EDITION_ADVICE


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
