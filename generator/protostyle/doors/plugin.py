"""`protoc-gen-protostyle`, the plugin for protoc and buf."""

import sys

from google.protobuf.compiler.plugin_pb2 import (
    CodeGeneratorRequest,
    CodeGeneratorResponse,
)
from google.protobuf.descriptor_pb2 import EDITION_2024, EDITION_PROTO2
from google.protobuf.message import DecodeError

from protostyle import limits, paths
from protostyle.errors import ProtostyleError, UsageError, explaining_os_errors
from protostyle.extern.bases import Bases
from protostyle.extern.reading import parse_options, read_bases
from protostyle.inputs import protoc
from protostyle.pipeline import Generated, generate_files
from protostyle.styles.registry import find_styles
from protostyle.version import VERSION

_USAGE = (
    "protoc-gen-protostyle is a plugin. Run `protoc --protostyle_out=OUT "
    "[--protostyle_opt=style=java] FILE...`, or `protostyle generate`."
)


def main() -> int:
    """Answer the request on standard input, and return the exit status."""
    if sys.argv[1:] == ["--version"]:
        print(f"protoc-gen-protostyle {VERSION}")
        return 0
    if sys.argv[1:] or sys.stdin.isatty():
        print(_USAGE, file=sys.stderr)
        return 0 if sys.argv[1:] in (["--help"], ["-h"]) else 2
    data = sys.stdin.buffer.read(limits.INPUT_BYTES + 1)
    if len(data) > limits.INPUT_BYTES:
        print(
            f"The request is over {limits.INPUT_BYTES:,} bytes; split it up.",
            file=sys.stderr,
        )
        return 1
    try:
        request = CodeGeneratorRequest.FromString(data)
    except DecodeError:
        request = CodeGeneratorRequest()
    if not request.proto_file:
        print(f"Standard input is no CodeGeneratorRequest. {_USAGE}", file=sys.stderr)
        return 1
    sys.stdout.buffer.write(respond(request).SerializeToString())
    return 0


def respond(request: CodeGeneratorRequest) -> CodeGeneratorResponse:
    """The generated files, or the error for the compiler to show."""
    # An error needs these too, or protoc blames missing features first.
    response = CodeGeneratorResponse(
        supported_features=CodeGeneratorResponse.FEATURE_PROTO3_OPTIONAL
        | CodeGeneratorResponse.FEATURE_SUPPORTS_EDITIONS,
        minimum_edition=EDITION_PROTO2,
        maximum_edition=EDITION_2024,
    )
    try:
        generated = _generate(request)
    except ProtostyleError as error:
        response.error = str(error)
        return response
    for notice in generated.notices:
        print(f"protostyle: note: {notice}", file=sys.stderr)
    for name, content in generated.files.items():
        response.file.add(name=name, content=content)
    return response


def _generate(request: CodeGeneratorRequest) -> Generated:
    options = _options(request.parameter)
    styles = find_styles([paths.expand_home(s, "a style") for s in options["style"]])
    folders = parse_options(options["extern"])
    try:
        with explaining_os_errors():
            bases = {s.name: Bases(read_bases(folders, s.name)) for s in styles}
            return generate_files(request.proto_file, styles, extern=bases)
    except ProtostyleError:
        raise
    except Exception:
        # A compiler has checked its request, so checking it again is left until now.
        protoc.compile_files([], request.proto_file)
        raise


def _options(parameter: str | bytes) -> dict[str, list[str]]:
    if isinstance(parameter, bytes):
        raise UsageError(f"the options {parameter!r} are not UTF-8")
    options: dict[str, list[str]] = {"style": [], "extern": []}
    for option in filter(None, parameter.split(",")):
        key, _, value = option.partition("=")
        if key not in options:
            raise UsageError(
                f"unknown option {option!r}: use style=NAME or extern=PACKAGE=DIR"
            )
        options[key].append(value)
    return options
