"""Builds and runs real Rust code: cargo for the crates, then prost-build and rustc.

Products stay in `build/interop/rust/`, and are made again only when an input changes.
"""

import functools
import hashlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

from tests.support import ROOT, run

BUILD = ROOT / "build" / "interop" / "rust"
HERE = Path(__file__).parent
DRIVERS = HERE / "drivers"

_CARGO_OPTIONS = ["--locked", "--quiet", f"--manifest-path={HERE / 'Cargo.toml'}"]


def descriptor_set(root):
    """The bytes that describe every .proto file under `root`, and their imports."""
    files = sorted(root.rglob("*.proto"))

    def build(folder):
        _succeed(
            *(sys.executable, "-m", "grpc_tools.protoc", f"-I{root}", *files),
            *("--include_imports", f"--descriptor_set_out={folder / 'set.binpb'}"),
        )

    return _product(f"descriptors-{root.name}", files, [], build) / "set.binpb"


def generate(root, generator=DRIVERS / "generate.rs"):
    """The file that holds, as modules, what prost and tonic make of a folder."""
    inputs = [compile_program(generator.stem, generator), descriptor_set(root)]
    name = f"{generator.stem}-{root.name}"
    folder = _product(name, [], _stamps(inputs), lambda out: _succeed(*inputs, out))
    return folder / "lib.rs"


def cloud_model():
    """The file that holds google-cloud-tpu-v2's `model` without the crate's client."""
    source = Path(_package("google-cloud-tpu-v2")["manifest_path"]).with_name("src")

    def build(folder):
        def if_built(line):
            return line[0] if line[1] in _libraries() else ""

        text = (source / "model.rs").read_text("utf-8")
        text = re.sub(r"(?m)^extern crate (?!std;)(\w+);$", if_built, text)
        text = re.sub(r"(?m)^impl google_cloud_gax::", r"#[cfg(any())] \g<0>", text)
        shutil.copytree(source / "model", folder / "model")
        (folder / "model" / "mod.rs").write_text(text, "utf-8")
        (folder / "lib.rs").write_text("pub mod model;\n")

    return _product("cloud-model", [], [], build) / "lib.rs"


def expand(library):
    """The file that holds a library's source with its derives written out."""

    def build(folder):
        _rustc(
            *(library, "--crate-type=lib", "-Zunpretty=expanded", "--cfg=services"),
            *("-o", folder / "expanded.rs"),
            RUSTC_BOOTSTRAP="1",
        )

    name = f"expanded-{library.parent.name}"
    return _product(name, [], _stamps([library]), build) / "expanded.rs"


def compile_program(name, main, library=None, types=(), options=()):
    """A program. It may include the files that `LIBRARY` and `TYPES` name.

    The latter calls the program's own macro `types!` with the given paths. The
    library has its services only with the option `--cfg=services`.
    """

    def build(folder):
        (folder / "types.rs").write_text(f"types![{', '.join(types)}]")
        variables = {"LIBRARY": str(library), "TYPES": str(folder / "types.rs")}
        _rustc(main, *options, "-o", folder / "program", **variables)

    settings = [*_stamps([library] if library else []), *types, *options]
    return _product(f"program-{name}", [main], settings, build) / "program"


def run_program(program, *arguments, requests=()):
    """What a program prints, given requests. Both are a JSON value on each line."""
    lines = "".join(f"{json.dumps(each)}\n" for each in requests)
    printed = _succeed(program, *arguments, input=lines)
    return [json.loads(line) for line in printed.split("\n")[:-1]]


@functools.cache
def _metadata():
    host = _succeed("rustc", "--print=host-tuple").strip()
    options = ["--format-version=1", "--all-features", f"--filter-platform={host}"]
    return json.loads(_succeed("cargo", "metadata", *options, *_CARGO_OPTIONS))


def _package(name):
    return next(each for each in _metadata()["packages"] if each["name"] == name)


@functools.cache
def _libraries():
    """Builds the crates of `Cargo.toml`, and gives each one's file by its name."""
    printed = _succeed(
        *("cargo", "build", *_CARGO_OPTIONS, "--message-format=json"),
        f"--target-dir={BUILD / 'target'}",
    )
    files = {
        event["package_id"]: event["filenames"][0]
        for event in map(json.loads, printed.splitlines())
        if event["reason"] == "compiler-artifact" and "lib" in event["target"]["kind"]
    }
    graph = _metadata()["resolve"]
    root = next(node for node in graph["nodes"] if node["id"] == graph["root"])
    names = {each["pkg"]: each["name"] for each in root["deps"]}
    names[root["id"]] = "interop"
    return {names[key]: file for key, file in files.items() if key in names}


def _rustc(*arguments, **variables):
    externs = [f"--extern={name}={file}" for name, file in _libraries().items()]
    _succeed(
        *("rustc", "--edition=2024", "--cap-lints=allow", "-Cstrip=symbols"),
        *(f"-Ldependency={BUILD / 'target' / 'debug' / 'deps'}", *externs, *arguments),
        env={**os.environ, **variables},
    )


@functools.cache
def _common_inputs():
    files = [HERE / "Cargo.toml", HERE / "Cargo.lock", DRIVERS / "lib.rs", __file__]
    return [_succeed("rustc", "--version"), *(Path(f).read_bytes() for f in files)]


def _stamps(products):
    return [each.with_name("inputs.sha256").read_text() for each in products]


def _product(name, files, settings, build):
    """The folder that `build` fills, unless it has done so from the same inputs."""
    inputs = [(str(each), each.read_bytes()) for each in files]
    state = repr((_common_inputs(), inputs, settings))
    digest = hashlib.sha256(state.encode()).hexdigest()
    folder = BUILD / name
    stamp = folder / "inputs.sha256"
    if not stamp.exists() or stamp.read_text() != digest:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        build(folder)
        stamp.write_text(digest)
    return folder


def _succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stderr[-5000:] + result.stdout[-5000:]
    return result.stdout
