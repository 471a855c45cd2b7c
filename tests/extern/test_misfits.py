"""What cannot be built on a base gets an error with both sides and the fix."""

import shutil

import pytest

from tests.extern.workspace import MONEY, ORDER, one_message
from tests.support import read_tree

SHOP = {"shop/order.proto": ORDER}
USE_SHOP = "from shop.gen.rust.shop import Order"


def says(text, *parts):
    assert [part for part in parts if part not in text] == [], text


def rename_stamp(workspace, prefix):
    for stamp in workspace.out("common").glob("*/_shared/stamp.py"):
        stamp.write_text(stamp.read_text().replace(f"\n{prefix}", f"\n{prefix}9"))


def test_another_contract(workspace):
    rename_stamp(workspace, "RUNTIME_")
    error = workspace.refusal("shop", SHOP, on=["common"])
    says(error, "common.gen.java", "RUNTIME_91", "RUNTIME_1;", "one version")
    error = workspace.failure(USE_SHOP)
    says(error, "ImportError", "shop.gen.rust", "common.gen.rust", "one version")


def test_grpc_needs_the_very_runtime_that_it_came_with(workspace):
    service = {"s.proto": one_message("s") + "service S { rpc Get(M) returns (M); }"}
    workspace.generate("server", service, on=["common"])
    rename_stamp(workspace, "BUILD_")
    workspace.generate("shop", SHOP, on=["common"])
    says(workspace.refusal("server", {}, on=["common"]), "gRPC", "one version")
    error = workspace.failure("from server.gen.rust.tonic import Status")
    says(error, "server.gen.rust", "common.gen.rust", "one version")


def test_a_missing_style(workspace):
    shutil.rmtree(workspace.out("common") / "java")
    error = workspace.refusal("shop", SHOP, on=["common"])
    says(error, "common.gen", "--style java too", "this with --style rust")
    workspace.generate("shop", SHOP, "--style=rust", on=["common"])
    error = workspace.failure("import shop.gen.java")
    says(error, "shop.gen.java", "common.gen.java", "not installed")


def test_a_file_that_differs_from_the_bases(workspace):
    before = read_tree(workspace.out("shop"))
    commented = {"common/money.proto": f"// Comments do not count.\n{MONEY}"}
    workspace.generate("shop", commented, on=["common"])
    changed = {"common/money.proto": MONEY.replace("int64", "sint64")}
    error = workspace.refusal("shop", changed, on=["common"])
    says(error, "common/money.proto differs", "common.gen.java", "generate the base")
    assert read_tree(workspace.out("shop")) == before


@pytest.mark.parametrize(
    "later",
    [
        {"common/money.proto": MONEY.replace("Currency", "Unit")},
        {"common/cash.proto": MONEY},
    ],
)
def test_a_base_that_has_lost_what_an_output_uses(workspace, later):
    shutil.rmtree(workspace.folder / "protos/common")
    workspace.generate("common", later, "--clean")
    error = workspace.failure(USE_SHOP)
    says(error, "shop.gen.rust does not fit common.gen.rust", "the base first")


def test_a_base_that_has_lost_what_a_class_statement_needs(workspace):
    body = "optional common.Currency c = 1;"
    schema = one_message("m", body, 'import "common/money.proto";')
    workspace.generate("user", {"m.proto": schema}, on=["common"])
    workspace.generate("common", {"common/money.proto": one_message("common")})
    says(workspace.failure("from user.gen.rust.m import M"), "does not fit", "--clean")


def test_a_file_whose_options_differ(workspace):
    managed = {"common/money.proto": MONEY.replace("com.acme.common", "com.common")}
    says(workspace.refusal("shop", managed, on=["common"]), "same file options")


def test_a_base_that_gains_a_file_of_the_output(workspace, capsys):
    date = 'import "google/type/date.proto";'
    files = {"m.proto": one_message("m", "optional google.type.Date d = 1;", date)}
    workspace.generate("dated", files, on=["common"])
    workspace.generate("common", {"day.proto": one_message("day", "", date)})
    use = "from dated.gen.rust.m import M"
    says(workspace.failure(use), "Generate dated.gen.rust again with --clean")
    error = workspace.refusal("dated", files, on=["common"])
    says(error, "google/type/date.proto", "from common.gen.java", "--clean")
    workspace.generate("dated", files, "--clean", on=["common"])
    says(capsys.readouterr().err, "note: google/type/date.proto", "common.gen.rust")
    assert workspace.run(f"{use}; print(M())") == "M { d: None }\n"


def test_a_base_that_gains_grpc(workspace):
    for name, on in (("server", ["common"]), ("common", [])):
        service = one_message(name + "s") + "service S { rpc Get(M) returns (M); }"
        workspace.generate(name, {f"{name}.proto": service}, on=on)
    error = workspace.refusal("server", {}, on=["common"])
    says(error, "the gRPC library", "from common.gen.java", "--clean")


def test_a_base_cannot_build_on_its_own_output(workspace):
    before = read_tree(workspace.out("common"))
    error = workspace.refusal("common", {}, "--clean", on=["shop"])
    says(error, "shop.gen.java", "builds on common.gen.java", "drop this --extern")
    assert read_tree(workspace.out("common")) == before


def test_a_name_that_the_base_defines(workspace):
    error = workspace.refusal("copy", {"money.proto": MONEY}, on=["common"])
    says(error, "money.proto defines common.", "common/money.proto of common.gen.java")


def test_two_outputs_that_define_one_name(workspace):
    twin = 'syntax = "proto3"; package shop; message Order {}'
    workspace.generate("twin", {"twin.proto": twin}, on=["common"])
    error = workspace.refusal(
        "both", {"m.proto": one_message("m")}, on=["shop", "twin"]
    )
    says(error, "shop.Order is in both shop.gen.java", "twin.gen.java", "rename one")
    error = workspace.failure("import shop.gen.rust, twin.gen.rust")
    says(error, "shop.Order", "shop.gen.rust", "twin.gen.rust", "--extern")
    # In Java style the two are in different packages.
    error = workspace.failure("""from shop.gen.java.com.acme.shop import Order
from twin.gen.java.shop import Twin""")
    says(error, "shop.Order", "shop.gen.java", "twin.gen.java", "their base")


def test_bases_with_a_runtime_each(workspace):
    workspace.generate("apart", {"m.proto": one_message("m")})
    error = workspace.refusal(
        "both", {"n.proto": one_message("n")}, on=["shop", "apart"]
    )
    says(error, "apart.gen.java", "common.gen.java", "--extern on the other")


def test_the_base_of_a_base_must_be_found(workspace, tmp_path):
    moved = shutil.move(workspace.out("common"), tmp_path / "elsewhere")
    files = {"m.proto": one_message("m")}
    says(workspace.refusal("top", files, on=["shop"]), "add --extern common.gen=DIR")
    workspace.generate("top", files, f"--extern=common.gen={moved}", on=["shop"])


def test_a_folder_changes_its_bases_only_with_clean(workspace):
    include = f"-I{workspace.folder / 'protos/common'}"
    says(
        workspace.refusal("shop", SHOP, include), "builds on common.gen.java", "--clean"
    )
    on_base = read_tree(workspace.out("shop"))
    workspace.generate("shop", SHOP, include, "--clean")
    says(workspace.refusal("shop", SHOP, on=["common"]), "on no base", "--clean")
    workspace.generate("shop", SHOP, "--clean", on=["common"])
    assert read_tree(workspace.out("shop")) == on_base


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("common/gen", "PACKAGE=DIR"),
        ("my-lib.gen=common/gen", "PACKAGE=DIR"),
        ('x";import os=common/gen', "PACKAGE=DIR"),
        ("common.gen=common", "no output of protostyle in common"),
        ("common.gen.java=common/gen/java", "--extern common.gen=common/gen"),
        ("common.gen=common", "--extern common.gen=common/gen"),
        ("common.gen.java=common/gen", "--extern common.gen=common/gen"),
        ("shop.gen=shop/gen", "both --out and"),
    ],
)
def test_a_wrong_option(workspace, monkeypatch, option, words):
    monkeypatch.chdir(workspace.folder)
    says(workspace.refusal("shop", SHOP, f"--extern={option}"), words)
