"""The command line and the plugin: the same bytes from each, and clear refusals."""

import os
import shutil
import sys
import zipfile

import pytest
from protostyle.doors import cli
from protostyle.version import VERSION

from tests.support import BIN, ROOT, read_tree, run, write_files

PROTOS = ROOT / "protos"
NAMES = sorted(p.relative_to(PROTOS).as_posix() for p in PROTOS.rglob("*.proto"))
SHOP = 'syntax = "proto3";\npackage shop;\nmessage Cart { int32 items = 1; }\n'


def protostyle(*arguments, **options):
    return run(BIN / "protostyle", *arguments, **options)


def protoc(*arguments):
    plugin = f"--plugin=protoc-gen-protostyle={BIN / 'protoc-gen-protostyle'}"
    return run(sys.executable, "-m", "grpc_tools.protoc", plugin, *arguments)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    out = tmp_path_factory.mktemp("expected")
    assert protostyle("generate", PROTOS, "--out", out).returncode == 0
    return read_tree(out)


@pytest.fixture(scope="module")
def descriptor_set(tmp_path_factory):
    path = tmp_path_factory.mktemp("set") / "schema.binpb"
    flags = ["--include_imports", "--include_source_info"]
    assert protoc(f"-I{PROTOS}", f"-o{path}", *flags, *NAMES).returncode == 0
    return path


def test_only_the_style_folders_are_written(expected):
    assert {path.split("/")[0] for path in expected} == {"java", "rust"}


def test_files_in_any_order_and_under_any_hash_seed(expected, tmp_path):
    files = [PROTOS / name for name in reversed(NAMES)]
    command = [sys.executable, "-m", "protostyle", "generate", *files, "-I", PROTOS]
    run(*command, "--out", tmp_path, env={**os.environ, "PYTHONHASHSEED": "7"})
    assert read_tree(tmp_path) == expected


def test_descriptor_set(expected, descriptor_set, tmp_path):
    protostyle("generate", descriptor_set, "--out", tmp_path)
    assert read_tree(tmp_path) == expected


def test_standard_input(expected, descriptor_set, tmp_path):
    with descriptor_set.open("rb") as stream:
        protostyle("generate", "-", "--out", tmp_path, stdin=stream)
    assert read_tree(tmp_path) == expected


def test_plugin(expected, tmp_path):
    protoc(f"-I{PROTOS}", f"--protostyle_out={tmp_path}", *NAMES)
    assert read_tree(tmp_path) == expected


def test_plugin_with_one_style(expected, tmp_path):
    style = "--protostyle_opt=style=rust"
    protoc(f"-I{PROTOS}", f"--protostyle_out={tmp_path}", style, *NAMES)
    rust = {path: text for path, text in expected.items() if path.startswith("rust/")}
    assert read_tree(tmp_path) == rust


def test_runs_add_up_to_one_run(expected, tmp_path):
    for part in (NAMES[::2], NAMES[1::2]):
        protostyle("generate", *part, "-I", PROTOS, "--out", tmp_path)
    assert read_tree(tmp_path) == expected


@pytest.mark.parametrize(
    ("folder", "argument", "module"),
    [
        (".", "api/shop.proto", "api__shop_proto.py"),
        ("api", "shop.proto", "shop_proto.py"),
        ("elsewhere", "../api/shop.proto", "shop_proto.py"),
    ],
)
def test_default_include_root(tmp_path, folder, argument, module):
    write_files(tmp_path, {"api/shop.proto": SHOP, "elsewhere/notes": ""})
    out = tmp_path / "out"
    protostyle("generate", argument, "--out", out, cwd=tmp_path / folder)
    assert (out / "rust/_protos" / module).exists()


def test_check_shows_a_diff_and_writes_nothing(tmp_path):
    write_files(tmp_path, {"api/shop.proto": SHOP})
    command = ["generate", tmp_path / "api", "--out", tmp_path / "out"]
    protostyle(*command)
    assert protostyle(*command, "--check").returncode == 0

    write_files(tmp_path, {"api/shop.proto": SHOP.replace("items", "lines")})
    before = read_tree(tmp_path)
    result = protostyle(*command, "--check")
    assert result.returncode == 1
    assert "+    def getLines(self) -> int:" in result.stdout
    assert read_tree(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["absent.proto"], 1, "absent.proto: no such file"),
        (["absent"], 1, "absent: no such file or folder"),
        (["broken.proto"], 1, "broken.proto:2:27: Missing field number"),
        (["notes/readme.txt"], 1, "notes/readme.txt: not a FileDescriptorSet"),
        (["notes"], 1, "notes: this folder holds no .proto file"),
        (["shop.proto", "-I", "notes"], 1, "shop.proto: this file is under no include"),
        (["shop.proto", "--style", "cobol"], 2, "unknown style 'cobol'"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, arguments, status, message):
    files = {
        "shop.proto": SHOP,
        "broken.proto": 'syntax = "proto3";\nmessage Cart { int32 items; }',
        "notes/readme.txt": "Not a schema at all.",
    }
    write_files(tmp_path, files)
    result = protostyle("generate", *arguments, "--out", "out", cwd=tmp_path)
    assert result.returncode == status
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("option", "message"),
    [("style=cobol", "unknown style 'cobol'"), ("fast", "unknown option 'fast'")],
)
def test_plugin_refuses_a_bad_option(tmp_path, option, message):
    result = protoc(f"-I{PROTOS}", f"--protostyle_out={option}:{tmp_path}", *NAMES)
    assert result.returncode == 1
    assert result.stderr.startswith(f"--protostyle_out: {message}")
    assert not read_tree(tmp_path)


@pytest.mark.parametrize("command", ["protostyle", "protoc-gen-protostyle"])
def test_version(command):
    assert run(BIN / command, "--version").stdout == f"{command} {VERSION}\n"


def test_help_has_examples():
    assert "protostyle generate protos --out" in protostyle("generate", "-h").stdout


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_terminal_shows_progress(tmp_path, monkeypatch, capsys, is_terminal):
    large = f'syntax = "proto3"; option go_package = "{"x" * 200_000}";'
    monkeypatch.chdir(write_files(tmp_path, {"large.proto": large}))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert cli.main(["generate", "large.proto", "--style=rust", "--out=out"]) == 0
    assert ("100%" in capsys.readouterr().err) == is_terminal


def test_the_output_imports_from_a_zip_file(tmp_path):
    archive = shutil.make_archive(tmp_path / "app", "zip", ROOT / "generated", "rust")
    script = "import rust.showcase as s; print(s.Parcel.NAME, s.__file__)"
    with zipfile.ZipFile(archive, "a") as file:
        file.writestr("__main__.py", script)
    assert run(sys.executable, archive).stdout.startswith(f"Parcel {archive}")
