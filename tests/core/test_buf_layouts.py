"""buf's files name the roots. `tests/toolchains/` holds these trees against buf."""

import pytest
from protostyle.doors import cli

from tests.core.buf_trees import CART, ITEM, SHOP_NAMES, TREES, V2
from tests.core.projects import check_every_door_refuses
from tests.core.trees import names, names_as_advised, proto, refusal
from tests.support import write_files


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "repo").mkdir()
    monkeypatch.chdir(tmp_path / "repo")
    return tmp_path / "repo"


@pytest.mark.parametrize("files", TREES.values(), ids=TREES)
def test_modules_are_the_roots_and_excludes_hold(project, monkeypatch, files):
    write_files(project, files)
    assert names(["."]) == SHOP_NAMES
    monkeypatch.chdir("..")
    assert names(["repo"]) == names(["."]) == SHOP_NAMES


@pytest.mark.parametrize("tree", ["v2", "buf.work.yaml"])
@pytest.mark.parametrize("part", ["app", "app/shop", "app/shop/cart.proto"])
def test_a_part_has_the_roots_of_the_whole(project, tree, part):
    write_files(project, TREES[tree])
    assert names([part]) == SHOP_NAMES


def test_show_and_the_settings(project, capsys):
    settings = '[tool.protostyle]\ninputs = ["."]\nstyles = ["rust"]'
    write_files(project, {**TREES["v2"], "pyproject.toml": settings})
    assert cli.main(["show", "Cart"]) == 0
    assert "from shop/cart.proto" in capsys.readouterr().out
    assert names(None, exclude=["app"]) == ["shop/item.proto"]


def test_a_named_folder_outside_the_modules_is_its_own_root(project):
    write_files(project, {**TREES["v2"], "tools/t.proto": proto("tools", "T")})
    assert names(["tools"]) == ["t.proto"]


def test_a_file_above_the_checkout_is_not_read(project):
    files = {"../buf.yaml": "{", ".git/HEAD": "", "p/item.proto": ITEM}
    write_files(project, files)
    assert names(["p"]) == ["item.proto"]


def test_a_file_that_is_no_concern_of_the_inputs(project):
    bad = {"buf.yaml": V2, "p/item.proto": ITEM, "p/template/buf.yaml": "{{ x }}"}
    write_files(project, bad)
    assert names_as_advised(refusal("p"), ["p"]) == ["item.proto"]


def test_an_excluded_file_is_not_imported_either(project):
    files = {
        "buf.yaml": "version: v1\nbuild:\n  excludes: [google]",
        "google/type/date.proto": "not a schema",
        "day.proto": proto(
            "shop", "Day", {"google/type/date.proto": "google.type.Date"}
        ),
    }
    write_files(project, files)
    assert names(["."]) == ["day.proto", "google/type/date.proto"]


def test_a_module_inside_a_tree_that_imports_it_by_another_name(project):
    cart = proto("shop", "Cart", {"lib/shop/item.proto": "Item"})
    files = {
        "cart.proto": cart,
        "lib/buf.yaml": "version: v1",
        "lib/shop/item.proto": ITEM,
    }
    write_files(project, files)
    error = refusal(".")
    assert names_as_advised(error, ["."]) == ["cart.proto", "lib/shop/item.proto"]


DEPS = "deps: [buf.build/googleapis/googleapis, 'buf.build/acme/shop:v1']\n"


@pytest.mark.parametrize(
    ("inputs", "command"),
    [
        (".", "buf build . -o schema.binpb"),
        ("shop/cart.proto", "buf build . --path=shop/cart.proto -o schema.binpb"),
    ],
)
def test_a_dependency_that_is_not_on_disk(project, capsys, inputs, command):
    write_files(project, {"buf.yaml": f"version: v1\n{DEPS}", "shop/cart.proto": CART})
    message = "buf.yaml depends on what is not on disk: buf.build/acme/shop\n"
    check_every_door_refuses(capsys, message, inputs)
    assert refusal(inputs).endswith(f": {command}")


def test_a_dependency_that_is_on_disk_or_published(project):
    day = proto("shop", "Day", {"google/type/date.proto": "google.type.Date"})
    files = {"app/buf.yaml": f"version: v1\n{DEPS}", "app/day.proto": day}
    write_files(project, {**files, "app/cart.proto": CART, "lib/shop/item.proto": ITEM})
    assert "shop/item.proto" in names_as_advised(refusal("app"), ["app"])


@pytest.mark.parametrize(
    "text",
    [
        V2.replace("\n", "\r\n"),
        f"\ufeff---\n{V2}",
        V2.encode("utf-16"),
        V2.replace("path: lib", "path: ./lib/") + "lint: {use: [STANDARD]}\ndeps:\n",
    ],
)
def test_the_file_as_people_save_it(project, text):
    write_files(project, {**TREES["v2"], "buf.yaml": text})
    assert names(["."]) == SHOP_NAMES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "`version` must be v1beta1 or v1 or v2"),
        (V2.replace("v2", "v3"), "`version` must be"),
        (V2.replace("v2", "v1"), "version v1 has no `modules`"),
        (V2.replace("  ", "\t"), "not valid YAML in UTF-8 in line 3"),
        (V2.encode() + b"# \xe9", "not valid YAML in UTF-8"),
        ("- a", "the file must be a mapping"),
        ("version: v2\nmodules: [lib]", "a module must be a mapping, such as `path:"),
        ("version: v2\nmodules:\n  path: lib", "`modules` must be a list"),
        (V2.replace("excludes", "exclude"), "rename the key `exclude` to `excludes`"),
        (V2.replace("app/data", "data"), "data is not in its module app"),
        (V2.replace("path: lib", "path: gone"), "there is no folder gone"),
        (V2.replace("path: lib", "path: .."), ".. is outside this file's folder"),
        (V2.replace("path: lib", "path: 1.10"), "an entry is not one line of text"),
    ],
)
def test_a_bad_file_is_named(project, text, message):
    write_files(project, {**TREES["v2"], "buf.yaml": text})
    assert f"buf.yaml: {message}" in refusal(".")


def test_a_typo_is_not_put_down_to_a_dependency(project):
    config = "version: v1\ndeps: [buf.build/googleapis/googleapis]"
    files = {"shop/item.proto": ITEM, "shop/cart.proto": CART.replace("item", "iten")}
    write_files(project, {**files, "buf.yaml": config})
    error = refusal(".")
    assert error.splitlines()[1].endswith('write: import "shop/item.proto";')
    assert "depends on" not in error
    write_files(project, {"buf.yaml": f"version: v1\n{DEPS}"})
    assert "is a typo" in refusal(".").partition("buf.build/acme/shop")[0]


@pytest.mark.parametrize(
    ("configs", "change", "changed"),
    [
        (
            {"buf.yaml": "version: v2\nmodules: [{path: p, excludes: [p/shop]}]"},
            "take p/shop out of `excludes` in buf.yaml",
            {"buf.yaml": "version: v2\nmodules: [{path: p}]"},
        ),
        (
            {"buf.yaml": "version: v2\nmodules: [{path: p, includes: [p/a]}]"},
            "add p/shop to `includes` in buf.yaml",
            {"buf.yaml": "version: v2\nmodules: [{path: p, includes: [p/a, p/shop]}]"},
        ),
        (
            {
                "buf.work.yaml": "version: v1\ndirectories: [p]",
                "p/buf.yaml": f"version: v1\n{DEPS}build: {{excludes: [shop]}}",
            },
            "take shop out of `excludes` in p/buf.yaml",
            {"p/buf.yaml": "version: v1"},
        ),
    ],
)
def test_an_import_of_a_file_that_buf_leaves_out(project, configs, change, changed):
    write_files(project, {**configs, "p/a/cart.proto": CART, "p/shop/item.proto": ITEM})
    error = refusal(".")
    assert error.splitlines()[0].endswith("buf.yaml leaves out p/shop/item.proto")
    assert change in error
    both = ["a/cart.proto", "shop/item.proto"]
    assert names_as_advised(error, ["."]) == both
    write_files(project, changed)
    assert names(["."]) == both
