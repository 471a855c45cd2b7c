"""Each bad input gets one message with the cause and the fix. Odd files just work."""

import os

import pytest
from google.protobuf.compiler.plugin_pb2 import CodeGeneratorRequest
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from protostyle import limits
from protostyle.doors import cli, plugin

from tests.support import BIN, read_tree, run, write_files

HEAD = 'syntax = "proto3";\n'
CLEAN = HEAD + "// A cart.\nmessage Cart {\n  int32 items = 1; // How many.\n}\n"


def descriptor_set(**fields):
    file = FileDescriptorProto(name="a.proto", **fields)
    return FileDescriptorSet(file=[file]).SerializeToString()


CHAIN = {f"p/{n}.proto": f'{HEAD}import "{n + 1}.proto";' for n in range(101)}
WIDE = "".join(f"string f{n} = {n};" for n in range(1, 5001))
CASES = {
    "empty set": ({"p": b""}, "empty", "protoc --include_imports"),
    "cut set": ({"p": descriptor_set()[:-2]}, "cut short", "protoc --include_imports"),
    "set without its import": (
        {"p": descriptor_set(dependency=["b.proto"])},
        "b.proto",
        "--include_imports",
    ),
    "set of a new edition": (
        {"p": descriptor_set(syntax="editions", edition=1002)},
        "2026",
        "Use edition 2024",
    ),
    "edition 2026": ({"p/a.proto": 'edition = "2026";'}, "2026", "Use edition 2024"),
    "new edition": ({"p/a.proto": 'edition = "2030";'}, "2030", "Use edition 2024"),
    "duplicate": ({"p/a.proto": CLEAN, "p/b.proto": CLEAN}, '"Cart" is alr', "Rename"),
    "unknown option": ({"p/a.proto": HEAD + "option (x) = 1;"}, "(x)", "import the"),
    "several bad files": (
        {"p/a.proto": HEAD + "a", "p/b.proto": CLEAN, "p/c.proto": HEAD + "c"},
        "p/a.proto:2:1",
        "p/c.proto:2:1",
    ),
    "CR alone": ({"p/a.proto": CLEAN.replace("\n", "\r")}, "CR alone", "LF or CRLF"),
    "UTF-16": ({"p/a.proto": CLEAN.encode("utf-16")}, "UTF-16", "save it as UTF-8"),
    "pasted": ({"p/a.proto": HEAD + "message\xa0A {}"}, "a.proto:2", "no-break space"),
    "deep nesting": (
        {"p/a.proto": HEAD + "message M {" * 5000 + "}" * 5000},
        "a.proto:2",
        "recursion limit",
    ),
    "wide message": (
        {"p/a.proto": f"{CLEAN}message Wide {{ {WIDE} }}"},
        "Wide has the most, 5,000",
        "split the message",
    ),
    "long chain": ({**CHAIN, "p/101.proto": HEAD}, "100 levels of imports", "split"),
}


@pytest.mark.parametrize(("files", "cause", "fix"), CASES.values(), ids=CASES)
def test_one_message(tmp_path, monkeypatch, capsys, files, cause, fix):
    monkeypatch.chdir(write_files(tmp_path, files))
    assert cli.main(["generate", "p", "--out=out"]) == 1
    message = capsys.readouterr().err
    assert (message.count("protostyle:"), cause in message, fix in message) == (
        (1, True, True)
    ), message
    assert not (tmp_path / "out").exists()


def test_a_file_past_the_limit_is_not_read(tmp_path, capsys):
    os.truncate(write_files(tmp_path, {"a.proto": ""}) / "a.proto", 1 << 27)
    assert cli.main(["generate", str(tmp_path), f"--out={tmp_path}"]) == 1
    assert f"limit of {limits.PROTO_FILE_BYTES:,} bytes" in capsys.readouterr().err


def test_a_set_without_comments_gets_a_note(tmp_path, capsys):
    write_files(tmp_path, {"set": descriptor_set()})
    assert cli.main(["generate", f"{tmp_path}/set", f"--out={tmp_path}"]) == 0
    assert "--include_source_info" in capsys.readouterr().err


@pytest.mark.parametrize("data", ["", "not a request"])
def test_a_request_that_is_garbage(data):
    result = run(BIN / "protoc-gen-protostyle", input=data)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("Standard input is no CodeGeneratorRequest")


def test_a_request_that_no_compiler_has_checked():
    request = CodeGeneratorRequest()
    request.proto_file.add(name="a.proto").message_type.add(name="M").field.add(
        name="f", number=1, label=1, type=1, default_value="none"
    )
    assert "none" in plugin.respond(request).error


def test_files_as_people_save_them(tmp_path):
    root = tmp_path / "my protos é:x=1"
    variants = {
        "clean": CLEAN,
        "crlf": CLEAN.replace("\n", "\r\n"),
        "bom": "\ufeff" + CLEAN,
        "tabs": CLEAN.replace("  ", "\t"),
        "utf8": CLEAN.replace("cart", "café"),
        "latin1": CLEAN.replace("cart", "café").encode("latin-1"),
    }
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    trees = {}
    for name, text in variants.items():
        folder = write_files(root / name, {"cart.proto": text})
        (folder / "loop").symlink_to(folder)
        command = [BIN / "protostyle", "generate", folder, "--style=rust"]
        result = run(
            *command, "--out", root / f"{name}.out", env=os.environ | ascii_only
        )
        assert result.returncode == 0, result.stderr
        trees[name] = read_tree(root / f"{name}.out")
    assert trees["clean"] == trees["crlf"] == trees["bom"] == trees["tabs"]
    assert trees["utf8"] == trees["latin1"] != trees["clean"]
