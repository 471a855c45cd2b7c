"""`protostyle show`: its import lines work, and its members are the class's."""

import re
import sys

import pytest
from protostyle.doors import cli

from tests.support import ROOT, read_tree, run, write_files

SHOP = """
syntax = "proto3";
package shop;
option java_package = "com.acme";
message Cart {
  message Item { string name = 1; }
  repeated Item items = 1;
  oneof payer { string card = 2; }
}
message Order { message Item {} enum Type { NONE = 0; RUSH = 4; } }
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"protos/shop.proto": SHOP}))
    return tmp_path


def show(capsys, *arguments):
    assert cli.main(["show", *arguments]) == 0
    return capsys.readouterr().out


def imported_names(text, cwd):
    """Run each import line, and name the class that is shown under it."""
    pairs = re.findall(r"^(from .*)\n\nclass (\S+)", text, re.M)
    script = "".join(f"{line}\nprint({name}.__name__)\n" for line, name in pairs)
    result = run(sys.executable, "-c", script, cwd=cwd)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


@pytest.mark.parametrize(
    "name",
    [
        "AttrValue.ListValue",
        "inference.ModelConfig",
        "AcceleratorConfig.Type",
        "google.protobuf.Timestamp",
    ],
)
def test_import_lines_work(monkeypatch, capsys, name):
    monkeypatch.chdir(ROOT)
    text = show(capsys, name, "protos", "--out=generated")
    assert imported_names(text, ROOT) == [name.rpartition(".")[2]] * 2
    assert not re.search(r"\b_(rt|\w+_proto)\b", text)


def test_members_have_public_signatures(project, capsys):
    before = read_tree(project)
    text = show(capsys, "Cart", "--out=gen", "protos")
    assert read_tree(project) == before
    for line in [
        "from gen.java.com.acme import Shop",
        "class Shop.Cart.Builder",
        "    getItems(index: int) -> Shop.Cart.Item",
        "    setCard(value: str) -> Shop.Cart.Builder",
        "    ITEMS_FIELD_NUMBER = 1",
        "from gen.rust.shop import Cart",
        "    set_card(value: str) -> Cart",
    ]:
        assert line in text.splitlines()
    assert "toByteArray" in text and "encode_to_vec" in text


def test_an_enum_shows_its_values(project, capsys):
    text = show(capsys, "Type", "protos")
    assert "    RUSH = 4\n" in text and "    Rush = 4\n" in text


@pytest.mark.parametrize("extends", [[], ["--extends=java"], ["--extends=rust"]])
def test_own_styles_under_src(project, monkeypatch, capsys, extends):
    settings = (
        '[tool.protostyle]\ninputs=["protos"]\nstyles=["mine"]\nout="src/app/gen"'
    )
    write_files(project, {"pyproject.toml": settings})
    assert cli.main(["new-style", "mine", *extends]) == 0
    assert cli.main(["generate"]) == 0
    monkeypatch.chdir("protos")
    text = show(capsys, "shop.Cart")
    assert "with ../src on sys.path\nfrom app.gen.mine." in text
    assert imported_names(text, project / "src") == ["Cart"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Item", "ambiguous; say which:\n  shop.Cart.Item\n  shop.Order.Item\n"),
        ("Crat", "no message or enum Crat; did you mean:\n  shop.Cart\n"),
        ("Zebra", "no message or enum Zebra\n"),
    ],
)
def test_unclear_names_list_candidates(project, capsys, name, message):
    assert cli.main(["show", name, "protos"]) == 1
    assert capsys.readouterr().err.endswith(message)
