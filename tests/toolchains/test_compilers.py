"""The plugin writes the command line's bytes, whichever compiler calls it."""

import json
import shutil
import sys

import pytest

from tests.support import BIN, ROOT, read_tree, run, write_files
from tests.toolchains import installs

HARD_CASES = ROOT / "tests/hard_schemas/cases"
# What compilers might spell differently: comments, defaults, JSON names and options.
CLASSIC_CASES = [
    *("awkward-comments", "empty-file", "json-names", "message-set", "no-package"),
    *("proto2-defaults", "proto2-extensions", "proto2-required-groups"),
    *("proto3-optional", "runtime-rejected-descriptors", "well-known-types"),
]
MODERN_CASES = ["custom-options", "edition-2023", "edition-2024"]
DEFAULTS = {"defaults.proto": """
    syntax = "proto2";
    package defaults;
    message Digits {
      optional float third = 1 [default = 0.333333333333];
      optional float million = 2 [default = 1000000];
      optional float subnormal = 3 [default = 1e-45];
      optional float largest = 4 [default = 3.4028234e38];
      optional float beyond = 5 [default = -1e39];
      optional double sum = 6 [default = 0.30000000000000004];
      optional double two_thirds = 7 [default = 0.6666666666666666];
      optional double billion = 8 [default = 1e9];
      optional double least = 9 [default = 5e-324];
    }
"""}

# One package over two folders, which buf by default never shows the plugin whole.
SPREAD = {
    "north/cart.proto": """
        syntax = "proto3";
        package shop;
        import "google/protobuf/descriptor.proto";
        import "parts/item.proto";
        option java_multiple_files = true;
        extend google.protobuf.FieldOptions { string unit = 50002; int32 rank = 50001; }
        message Cart { parts.Item item = 1 [(unit) = "kg", (rank) = 2, lazy = true]; }
    """,
    "south/till.proto": """
        syntax = "proto3";
        package shop;
        option java_multiple_files = true;
        message Till { int32 coins = 1; }
    """,
    "parts/item.proto": """
        syntax = "proto3";
        package parts;
        message Item { string name = 1; }
    """,
}
USE_SPREAD = r"""
from out.java import shop as java
from out.rust import parts, shop as rust
cart = rust.Cart(item=parts.Item(name="fig")).encode_to_vec()
assert java.Cart.parseFrom(cart).getItem().getName() == "fig"
assert java.Till.parseFrom(b"\x08\x03").getCoins() == 3
assert rust.Till.decode(b"\x08\x03").coins == 3
"""


def succeed(*command, cwd):
    result = run(*command, cwd=cwd)
    assert result.returncode == 0, result.stderr


def protoc_command(protoc, names, out, option):
    out.mkdir(exist_ok=True)
    return [*protoc, "-I.", f"--protostyle_out={option}:{out}", *names]


def buf_command(names, out, option, **settings):
    plugin = {"local": "protoc-gen-protostyle", "out": str(out), "opt": option}
    template = json.dumps({"version": "v2", "plugins": [plugin | settings]})
    paths = [f"--path={name}" for name in names]
    return [installs.buf(), "generate", f"--template={template}", *paths]


def plugin_command(compiler, names, out, option=""):
    """The command that generates `names` when run in their include root."""
    if compiler == "buf":
        return buf_command(names, out, option)
    if compiler == "buf-all":
        return buf_command(names, out, option, strategy="all")
    install = {"protoc": installs.current_protoc, "debian": installs.debian_protoc}
    return protoc_command(install[compiler](), names, out, option)


class Schema:
    """An include root, and what the command line makes of it."""

    def __init__(self, folder, cases=(), files=None):
        self.root = write_files(folder / "protos", files or {})
        for case in cases:
            shutil.copytree(HARD_CASES / case, self.root, dirs_exist_ok=True)
        self.names = list(read_tree(self.root))
        succeed(BIN / "protostyle", "generate", "protos", "--out=out", cwd=folder)
        self.expected = read_tree(folder / "out")

    def differences(self, out):
        actual = read_tree(out)
        paths = sorted({*actual, *self.expected})
        return [path for path in paths if actual.get(path) != self.expected.get(path)]


@pytest.fixture(scope="module")
def classic(tmp_path_factory):
    return Schema(tmp_path_factory.mktemp("classic"), CLASSIC_CASES, SPREAD | DEFAULTS)


@pytest.fixture(scope="module")
def modern(tmp_path_factory):
    return Schema(tmp_path_factory.mktemp("modern"), MODERN_CASES)


@pytest.fixture(scope="module")
def spread(tmp_path_factory):
    return Schema(tmp_path_factory.mktemp("spread"), files=SPREAD)


def test_debians_protoc_is_the_old_one():
    version = run(*installs.debian_protoc(), "--version").stdout
    assert version.startswith("libprotoc 3.21.")


@pytest.mark.parametrize("compiler", ["protoc", "debian", "buf-all"])
def test_one_call_on_proto2_and_proto3(compiler, classic, tmp_path):
    succeed(*plugin_command(compiler, classic.names, tmp_path), cwd=classic.root)
    assert classic.differences(tmp_path) == []


@pytest.mark.parametrize("compiler", ["protoc", "buf-all"])
def test_one_call_on_editions_and_source_options(compiler, modern, tmp_path):
    succeed(*plugin_command(compiler, modern.names, tmp_path), cwd=modern.root)
    assert modern.differences(tmp_path) == []


@pytest.mark.parametrize(
    "runs",
    [
        [("buf", list(SPREAD))],
        [("debian", ["north/cart.proto"]), ("protoc", ["south/till.proto"])],
        [("buf-all", ["south/till.proto"]), ("debian", ["north/cart.proto"])],
    ],
    ids=["buf-by-folder", "debian-then-protoc", "buf-then-debian"],
)
def test_calls_add_up_except_for_the_stubs(runs, spread, tmp_path):
    out = tmp_path / "out"
    for compiler, names in runs:
        succeed(*plugin_command(compiler, names, out), cwd=spread.root)
    stubs = ["java/shop/__init__.pyi", "rust/shop/__init__.pyi"]
    assert spread.differences(out) == stubs
    succeed(sys.executable, "-c", USE_SPREAD, cwd=tmp_path)


def test_the_command_line_on_bufs_image(modern, tmp_path):
    image, out = tmp_path / "image.binpb", tmp_path / "out"
    succeed(installs.buf(), "build", "-o", image, cwd=modern.root)
    succeed(BIN / "protostyle", "generate", image, "--out", out, cwd=tmp_path)
    assert modern.differences(out) == []


@pytest.mark.parametrize("compiler", ["protoc", "debian", "buf"])
def test_a_refusal_is_shown_and_nothing_is_written(compiler, spread, tmp_path):
    command = plugin_command(compiler, ["south/till.proto"], tmp_path, "style=cobol")
    result = run(*command, cwd=spread.root)
    assert result.returncode == 1
    assert "unknown style 'cobol'" in result.stderr.splitlines()[0]
    assert not read_tree(tmp_path)


def test_a_clash_across_bufs_calls_has_no_silent_winner(tmp_path):
    head = 'syntax = "proto3"; option java_package = "shop";'
    head += "option java_multiple_files = true;"
    files = {
        f"{side}/{side}.proto": f"{head} package {side}; message Cart {{}}"
        for side in ("north", "south")
    }
    root = write_files(tmp_path / "protos", files)
    command = plugin_command("buf", files, tmp_path / "out", "style=java")
    assert "shop/__init__.pyi" in run(*command, cwd=root, check=True).stderr
    result = run(sys.executable, "-c", "from out.java.shop import Cart", cwd=tmp_path)
    assert "ImportError: out.java.shop.Cart is claimed by" in result.stderr
    assert "north/north.proto and south/south.proto" in result.stderr
