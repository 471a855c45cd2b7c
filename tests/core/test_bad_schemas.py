"""Each bad input gets one message with the cause and the fix. Odd files just work."""

import os

import pytest
from google.protobuf.compiler.plugin_pb2 import CodeGeneratorRequest
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from protostyle import limits
from protostyle.doors import cli, plugin

from tests.core.trees import names, proto, refusal, suggested
from tests.support import BIN, read_tree, run, write_files

ITEM = proto("shop", "Item")
HEAD = 'syntax = "proto3";\n'
CLEAN = HEAD + "// A cart.\nmessage Cart {\n  int32 items = 1; // How many.\n}\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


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


def test_thousands_of_errors_that_follow_from_one(project):
    fields = "".join(f"shop.Item f{n} = {n};" for n in range(1, 1001))
    files = {
        f"a{n}.proto": f'syntax = "proto3"; import "z.proto"; message A{n} {{{fields}}}'
        for n in range(3)
    }
    write_files(project, {**files, "z.proto": ITEM.replace("shop;", "shop\xa0;")})
    first, *_, count, fix = refusal(".").splitlines()
    assert first.startswith("z.proto:2:")
    assert count.startswith("... and 3,00") and count.endswith("as a result")
    assert fix.startswith("Retype that character")


def test_one_file_of_many_errors_hides_no_other(project):
    fields = "".join(f"Gone f{n} = {n};" for n in range(1, 101))
    files = {"a.proto": f"{ITEM}message A {{{fields}}}", "b.proto": "b"}
    write_files(project, files)
    lines = refusal(".").splitlines()
    assert [line[:7] for line in lines[:3]] == ["a.proto", "b.proto", "a.proto"]
    assert lines[-1] == "... and 97 more errors like these"


def test_many_missing_imports_leave_room_for_the_fix(project):
    imports = {f"shop/{n}.proto": None for n in range(100)}
    files = {f"proto/{name}": proto("shop", f"M{n}") for n, name in enumerate(imports)}
    write_files(project, {**files, "proto/all.proto": proto("shop", "All", imports)})
    assert refusal(".").splitlines()[-2:] == [
        "... and 90 more errors like these",
        "Use these include roots: -I proto",
    ]


@pytest.mark.parametrize(("files", "count"), [(4, "37"), (30, "at least 207")])
def test_one_cause_in_many_files_takes_few_lines(project, files, count):
    fields = "".join(f"Item f{n} = {n};" for n in range(1, 11))
    tree = {
        f"use{n}.proto": proto("shop", f"M{n}").replace("{ ", "{" + fields)
        for n in range(files)
    }
    write_files(project, {**tree, "item.proto": ITEM})
    *causes, rest, fix = refusal(".").splitlines()
    assert (len(causes), rest) == (3, f"... and {count} more errors like these")
    line = fix.rpartition(": ")[2]
    write_files(project, {name: text + line for name, text in tree.items()})
    assert len(names(["."])) == files + 1


def test_one_kind_of_error_leaves_room_for_another(project):
    fields = "".join(f"Gone{n} f{n} = {n};" for n in range(1, 101))
    text = f"{ITEM}message A {{{fields}}} message B {{ int32 a = 1; int32 b = 1; }}"
    write_files(project, {"a.proto": text})
    error = refusal(".")
    assert error.count("is not defined") == 10
    assert "Field number 1 has already been used" in error


@pytest.mark.parametrize(
    ("typo", "meant"),
    [
        ("shop/iten.proto", "shop/item.proto"),
        ("shop/itme.proto", "shop/item.proto"),
        ("shops/item.proto", "shop/item.proto"),
        ("shop/item.prot", "shop/item.proto"),
        ("google/protobuf/timestmp.proto", "google/protobuf/timestamp.proto"),
        ("google/api/anotations.proto", "google/api/annotations.proto"),
    ],
)
def test_a_typo_in_an_import_gets_the_line_to_write(project, typo, meant):
    cart = proto("shop", "Cart", {typo: "Item" if "shop" in typo else None})
    write_files(project, {"p/shop/item.proto": ITEM, "p/shop/cart.proto": cart})
    error = refusal("p")
    assert suggested(error, "-I") is None
    line = error.splitlines()[1].partition("is a typo, write: ")[2]
    write_files(project, {"p/shop/cart.proto": cart.replace(f'import "{typo}";', line)})
    assert line == f'import "{meant}";'
    assert "shop/cart.proto" in names(["p"])


@pytest.mark.parametrize("name", ["v1beta2/item", "v1beta1/till", "v1beta1/carts"])
def test_another_version_or_word_or_the_importer_is_no_typo(project, name):
    cart = proto("shop", "Cart", {f"{name}.proto": None})
    write_files(project, {"v1beta1/item.proto": ITEM, "v1beta1/cart.proto": cart})
    assert "typo" not in refusal(".")
