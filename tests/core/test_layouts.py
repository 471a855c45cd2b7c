"""A tree generates on the first try, or the error gives flags with which it does."""

import shlex
import sys

import protostyle
import pytest
from protostyle.doors import cli
from protostyle.jobs.job import Job

from tests.core.copied_trees import NEW, OLD, WITH_GONE, under
from tests.core.projects import check_every_door_refuses, generate
from tests.core.trees import names, names_as_advised, proto, refusal, suggested
from tests.support import BIN, read_tree, run, write_files

ITEM = proto("shop", "Item")
CART = proto("shop", "Cart", {"shop/item.proto": "Item"})
SHOP = {"proto/shop/item.proto": ITEM, "proto/shop/cart.proto": CART}
SHOP_NAMES = ["shop/cart.proto", "shop/item.proto"]
POD, META = "x.io/api/core/v1/types.proto", "x.io/base/meta/v1/types.proto"
APP = "x.io/api/apps/v1/types.proto"
CLUSTER = {
    "apps/v1/types.proto": proto("x.apps.v1", "App", {POD: "x.core.v1.Pod"}),
    "core/v1/types.proto": proto("x.core.v1", "Pod"),
}
WITH_META = {"core/v1/types.proto": proto("x.core.v1", "Pod", {META: "x.meta.v1.Meta"})}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "api").mkdir()
    monkeypatch.chdir(tmp_path / "api")
    return tmp_path / "api"


def test_a_prefix_gives_the_bytes_of_protoc_at_every_door(project, monkeypatch, capsys):
    write_files(project, CLUSTER)
    (project / "expected").mkdir()
    flags = [f"--plugin={BIN / 'protoc-gen-protostyle'}", "-Ix.io/api=."]
    flags += ["--protostyle_out=style=rust:expected", *CLUSTER]
    run(sys.executable, "-m", "grpc_tools.protoc", *flags, check=True)
    assert generate(".", "-I", "x.io/api=.") == 0
    assert read_tree(project / "out") == read_tree(project / "expected")

    settings = (
        'inputs = ["."]\ninclude = ["x.io/api=."]\nstyles = ["rust"]\nout = "out"'
    )
    write_files(project, {"pyproject.toml": f"[tool.protostyle]\n{settings}"})
    monkeypatch.chdir("apps")
    protostyle.generate(check=True)
    assert cli.main(["show", "Pod"]) == 0
    assert f"from {POD}:3" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("inputs", "include"),
    [
        (["apps", "core"], ["x.io/api=."]),
        (["apps/v1/types.proto"], ["x.io/api/=./"]),
        ([APP], ["x.io/api=."]),
        (["apps"], ["x.io/api/apps=apps::x.io/api/core=~/core"]),
        (["apps"], ["x.io/api/apps=apps", f"{POD}=core/v1/types.proto"]),
    ],
)
def test_ways_to_write_a_prefix(project, monkeypatch, inputs, include):
    monkeypatch.setenv("HOME", str(write_files(project, CLUSTER)))
    assert names(inputs, include) == [APP, POD]


@pytest.mark.parametrize("include", ["a:b", "x:y=z", "a:p=q"])
def test_a_list_of_roots_unless_a_folder_has_that_name(project, include):
    folders = ["a", "b", "x:y=z", "p=q"]
    write_files(project, {f"{each}/shop/item.proto": ITEM for each in folders[1:]})
    write_files(project, {"a/.keep": "", "app/cart.proto": CART})
    assert names(["app"], [include]) == ["cart.proto", "shop/item.proto"]


@pytest.mark.parametrize(
    ("include", "message"),
    [
        ("x.io=gone", "gone: no such folder to include"),
        ("proto:gone", "gone: no such folder to include"),
        ("../x=proto", "no import can start with ../x"),
        ("x.io=", "the folder of an include is empty"),
    ],
)
def test_a_bad_root(project, include, message):
    write_files(project, SHOP)
    assert message in refusal("proto", include)


DATE = 'syntax = "proto3"; package google.type; message Date { int32 own = 1; }'
USES_DATE = proto("shop", "Day", {"google/type/date.proto": "google.type.Date"})
# The tree, the inputs, the roots given and the roots that it needs.
WRONG_ROOTS = {
    "a folder below": (SHOP, ["."], None, ["proto"]),
    "the folder above": (SHOP, ["proto/shop"], None, ["proto"]),
    "a file": (SHOP, ["proto/shop/cart.proto"], None, ["proto"]),
    "a root that is too high": (SHOP, ["proto"], ["."], ["proto", "."]),
    "a prefix": (CLUSTER, ["."], None, ["x.io/api=."]),
    "a checkout beside this one": (
        {
            **CLUSTER,
            **WITH_META,
            "../base/meta/v1/types.proto": proto("x.meta.v1", "Meta"),
        },
        ["."],
        None,
        ["x.io/api=.", "x.io/base=../base"],
    ),
    "an import of an import": (
        {
            "app/a.proto": proto("app", "A", {"shop/cart.proto": "shop.Cart"}),
            "my libs/shop/cart.proto": CART,
            "-deep/er/shop/item.proto": ITEM,
        },
        ["app/a.proto"],
        None,
        ["my libs", "./-deep/er"],
    ),
    "the one of two that is used": (
        {
            "app/a.proto": proto("app", "A", {"common.proto": "shop.Item"}),
            "app/near/common.proto": proto("other", "Item"),
            "lib/common.proto": ITEM,
        },
        ["app"],
        None,
        ["lib"],
    ),
    "a prefix on a file at the top": (
        {"item.proto": ITEM, "cart.proto": CART},
        ["."],
        None,
        ["shop=."],
    ),
    "a vendored copy": (
        {"day.proto": USES_DATE, "third_party/google/type/date.proto": DATE},
        ["."],
        None,
        ["third_party"],
    ),
    "a file under no root": (
        {**SHOP, "a.proto": proto("app", "A", {"shop/cart.proto": "shop.Cart"})},
        ["a.proto"],
        ["proto"],
        ["proto", "."],
    ),
    "one file under two roots": (SHOP, ["."], [".", "proto"], ["proto"]),
}


@pytest.mark.parametrize(
    ("files", "inputs", "given", "needed"), WRONG_ROOTS.values(), ids=WRONG_ROOTS
)
def test_the_error_ends_in_the_roots_that_work(project, files, inputs, given, needed):
    write_files(project, files)
    error = refusal(inputs, given)
    roots = suggested(error.splitlines()[-1], "-I")
    assert [each for each in roots if each in needed] == needed, error
    assert {*roots} <= {*needed, "."}
    assert names(inputs, roots)


def test_every_door_gives_the_flag_and_the_command_takes_it(project, capsys):
    write_files(project, SHOP)
    check_every_door_refuses(capsys, "Use these include roots: -I proto", ".")
    assert generate(".", *shlex.split(refusal(".").rpartition(": ")[2])) == 0
    assert (project / "out/rust/_protos/shop__cart_proto.py").exists()


def test_the_settings_get_a_line_to_paste(project, monkeypatch):
    settings = '[tool.protostyle]\ninputs = ["."]\n'
    write_files(project, {**SHOP, "pyproject.toml": settings})
    monkeypatch.chdir("proto/shop")
    error = refusal(None)
    assert names_as_advised(error, None) == SHOP_NAMES
    line = error.rpartition("pyproject.toml: ")[2]
    write_files(project, {"pyproject.toml": settings + line})
    assert names(None) == SHOP_NAMES


def test_a_file_that_only_looks_alike_is_not_offered(project):
    write_files(project, CLUSTER | WITH_META)
    error = refusal(".")
    assert f"No file nearby fits {META}." in error
    assert suggested(error, "-I") == ["x.io/api=."]


def test_one_file_under_two_roots_is_called_one_file(project):
    write_files(project, SHOP)
    error = refusal(".", [".", "proto"])
    assert "proto/shop/item.proto: this is one file" in error
    assert "Drop the root -I .," in error
    assert "Rename" not in error


def test_one_file_that_is_imported_by_two_names(project):
    till = proto("shop", "Till", {"proto/shop/item.proto": "Item"})
    write_files(project, {**SHOP, "till.proto": till})
    error = refusal(".", ["proto", "."])
    assert "this is one file" in error
    assert "by that name alone" in error


@pytest.mark.parametrize("name", ["x.io/shop/item.proto", "item.proto"])
def test_an_import_that_disagrees_with_the_others(project, name):
    write_files(project, {**SHOP, "proto/a.proto": proto("shop", "A", {name: "Item"})})
    assert f"{name} may mean proto/shop/item.proto, which is" in refusal("proto")


def test_an_import_that_steps_up(project):
    write_files(
        project, {"a/cart.proto": proto("shop", "Cart", {"../i.proto": "Item"})}
    )
    assert "Write the import as a path from an include root" in refusal(".")


MERGED = ITEM + "message Cart {}"
# What is added to a tree that works, and what is then to be left out.
COPIES = {
    "a merged file": ({"proto/all.proto": MERGED}, ["./proto/all.proto"]),
    "a folder": (
        {"proto/old [1]/x/item.proto": ITEM, "proto/old [1]/y/cart.proto": CART},
        ["./proto/old [[]1]"],
    ),
    "test data": (
        {"proto/test/a.proto": CART, "proto/test/b.proto": CART},
        ["./proto/test"],
    ),
}


@pytest.mark.parametrize(("files", "patterns"), COPIES.values(), ids=COPIES)
def test_the_error_ends_in_the_copies_to_exclude(project, files, patterns):
    write_files(project, SHOP | files)
    error = refusal("proto")
    assert suggested(error.splitlines()[-1], "--exclude") == patterns
    assert names_as_advised(error, ["proto"]) == SHOP_NAMES


def test_wrong_roots_and_copies_take_one_more_try(project):
    write_files(project, {**SHOP, "dist/all.proto": MERGED})
    assert names_as_advised(refusal("."), ["."]) == SHOP_NAMES


def test_one_file_by_way_of_a_link(project):
    write_files(project, SHOP)
    (project / "proto/store").symlink_to("shop")
    error = refusal("proto")
    assert "this is one file" in error
    assert names_as_advised(error, ["proto"]) == SHOP_NAMES


@pytest.mark.parametrize(
    ("text", "kept"),
    [(proto("lib", "Other"), ["lib/shop/item.proto"]), (f"// Old.\n{ITEM}", [])],
    ids=["unrelated", "a copy"],
)
def test_two_files_of_one_name(project, text, kept):
    write_files(project, {**SHOP, "lib/shop/item.proto": text})
    error = refusal(["lib", "proto"], ["proto"])
    assert "lib/shop/item.proto: its name shop/item.proto is taken by another" in error
    assert names_as_advised(error, ["lib", "proto"], ["proto"]) == kept + SHOP_NAMES


def test_an_exact_copy_of_one_name_is_the_same_file(project):
    write_files(project, {**SHOP, "lib/shop/item.proto": ITEM})
    assert names(["lib", "proto"]) == SHOP_NAMES


CLUTTER = {"proto/shop/data/bad_test.proto": "not a schema"}


@pytest.mark.parametrize(
    "pattern",
    [
        *("data", "data/", "*_test.proto", "proto/shop/data", "./proto/*/data/"),
        *("shop/data", "**/data/*", "proto/**/bad_????.proto", "~/proto/shop/data"),
    ],
)
def test_a_pattern_that_excludes(project, monkeypatch, pattern):
    monkeypatch.setenv("HOME", str(write_files(project, SHOP | CLUTTER)))
    assert names(["proto"], exclude=[pattern]) == SHOP_NAMES


@pytest.mark.parametrize("pattern", ["dat", "./data", "proto/*.proto", "api", "proto"])
def test_a_pattern_that_matches_nothing_gets_a_note(project, capsys, pattern):
    write_files(project, {**SHOP, "proto/shop/data/a.proto": proto("data", "A")})
    assert (
        cli.main(["show", "data.A", "proto", "--style=rust", "--exclude", pattern]) == 0
    )
    assert f"--exclude {pattern} matches nothing" in capsys.readouterr().err


def test_what_is_excluded_can_be_imported_or_named_and_may_be_broken(project):
    write_files(project, SHOP)
    (project / "proto/bazel-out").symlink_to("nowhere")
    assert names(["proto"], exclude=["item.proto", "bazel-*"]) == SHOP_NAMES
    assert names(["proto/shop/item.proto"], exclude=["*"]) == ["proto/shop/item.proto"]
    assert "no .proto file that is not excluded" in refusal("proto", exclude="*")


def test_exclude_at_every_door(project, monkeypatch):
    write_files(project, SHOP | CLUTTER | {"proto/all.proto": MERGED})
    assert generate("proto", "--exclude", "data", "--exclude=all.proto") == 0
    options = {"styles": "rust", "out": project / "out", "check": True}
    protostyle.generate("proto", exclude=["data", "all.proto"], **options)

    settings = (
        '[tool.protostyle]\ninputs = ["proto"]\nexclude = ["./proto/shop/data", %s]'
    )
    write_files(project, {"pyproject.toml": settings % ""})
    monkeypatch.chdir("proto")
    added = refusal(None).rpartition("`exclude` in pyproject.toml: ")[2].strip("[]")
    write_files(project, {"pyproject.toml": settings % added})
    assert protostyle.generate(**options).notes == ()


def test_a_flag_that_excludes_removes_no_code(project):
    settings = '[tool.protostyle]\ninputs = ["proto"]\nstyles = ["rust"]\nout = "out"'
    write_files(project, {**SHOP, "pyproject.toml": settings})
    protostyle.generate()
    assert protostyle.generate(exclude="cart.proto").removed == ()


def kept_item(error, inputs, include=None):
    """Type the advice, and say which version of the schema that gives."""
    include, exclude = suggested(error, "-I") or include, suggested(error, "--exclude")
    assert names(inputs, include, exclude) == SHOP_NAMES
    job = Job.of(inputs, include, None, None, exclude=exclude)
    item = next(f for f in job.descriptors(print) if f.name == "shop/item.proto")
    return "new" if item.dependency else "old"


@pytest.mark.parametrize("source", ["proto", "src/latest/checkout", "."])
@pytest.mark.parametrize("copy", ["dist", "backup", "node_modules/pkg", "bazel-out/a"])
def test_the_source_wins_over_a_whole_copy(project, source, copy):
    write_files(project, under(source, NEW) | under(copy, OLD))
    error = refusal(".")
    assert suggested(error, "--exclude") == [f"./{copy.partition('/')[0]}"]
    assert f"shop/item.proto, and passes over {copy}/shop/item.proto." in error
    assert kept_item(error, ["."]) == "new"


MODULE = {"buf.yaml": "version: v1"}
# What is beside proto/, the inputs and the roots given.
OLD_COPIES = {
    "two": (under("dist", OLD) | under("target/classes", OLD), ["."], None),
    "the right root": (under("dist", OLD), ["."], ["proto"]),
    "both as inputs": (under("dist", OLD), ["dist", "proto"], None),
    "no input": (under("dist", OLD), ["proto/shop/cart.proto"], None),
    "buf": (under("dist", OLD | MODULE) | under("proto", MODULE), ["."], None),
    "a deleted file": (under("dist", WITH_GONE), ["."], None),
}


@pytest.mark.parametrize(
    ("files", "inputs", "given"), OLD_COPIES.values(), ids=OLD_COPIES
)
def test_an_old_copy_is_passed_over_and_named(project, files, inputs, given):
    write_files(project, under("proto", NEW) | files)
    error = refusal(inputs, given)
    assert "The copies differ" in error
    assert ("leaves out dist/shop/gone" in error) == ("dist/shop/gone.proto" in files)
    assert kept_item(error, inputs, given) == "new"


@pytest.mark.parametrize(("copy", "given"), [("api", None), ("dist", ["dist"])])
def test_roots_and_exclusions_keep_the_same_side(project, copy, given):
    write_files(project, under("proto", NEW) | under(copy, OLD))
    error = refusal(".", given)
    assert suggested(error, "--exclude") == ["./proto"]
    assert f"keeps {copy}/shop/item.proto, and passes over proto/shop/item" in error
    assert kept_item(error, ["."], given) == "old"


def test_equal_copies_get_no_warning(project):
    write_files(project, under("proto", NEW) | under("dist", NEW))
    assert "differ" not in refusal(".")


def test_a_marked_folder_that_is_mostly_no_copy_stays(project):
    own = {f"{each}.proto": proto("ci", each) for each in "AB"}
    write_files(project, SHOP | under("proto/build", {**own, "item.proto": ITEM}))
    assert suggested(refusal("proto"), "--exclude") == ["./proto/build/item.proto"]
