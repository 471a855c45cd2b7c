"""Every input and import is read whole, or the run stops and says why."""

import os
import sys

import protostyle
import pytest
from protostyle.doors import cli

from tests.core.projects import (
    CART,
    FILES,
    GENERATE,
    check_every_door_refuses,
    generate,
    run_with_mode,
)
from tests.core.trees import names_as_advised, proto, refusal, suggested
from tests.support import read_tree, run, write_files

HEAD = 'syntax = "proto3";\n'


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    assert generate("protos") == 0
    return tmp_path


@pytest.mark.parametrize(
    ("closed", "mode", "inputs"),
    [
        ("protos/sub", 0o000, "protos"),
        ("protos/sub", 0o300, "protos"),
        ("protos/sub", 0o600, "protos"),
        ("protos/sub/till.proto", 0o000, "protos"),
        ("protos", 0o000, "protos"),
        ("protos", 0o000, "protos/sub"),
        ("protos/sub", 0o000, "protos/sub/till.proto"),
    ],
)
def test_what_cannot_be_read_stops_the_run(project, closed, mode, inputs):
    before = read_tree(project)
    for command in ([*GENERATE, "--clean"], ["show", "Cart"]):
        result = run_with_mode(closed, mode, *command, inputs)
        assert result.returncode == 1
        assert closed in result.stderr
        assert "Permission denied" in result.stderr
    assert read_tree(project) == before


@pytest.mark.parametrize("name", ["vendor", "sub/gone.proto"])
@pytest.mark.parametrize("is_loop", [False, True])
def test_a_link_that_leads_nowhere_stops_the_run(project, capsys, name, is_loop):
    link = project / "protos" / name
    target = link.name if is_loop else "nowhere"
    link.symlink_to(target)
    fault = "goes round in a loop" if is_loop else "is broken"
    for inputs in ("protos", f"protos/{name}"):
        message = f"protos/{name}: this link to {target} {fault}"
        check_every_door_refuses(capsys, message, inputs)


def test_a_broken_import_is_not_taken_from_a_later_root(project, capsys):
    write_files(project, {"app/a.proto": HEAD + 'import "cart.proto";'})
    (project / "app/cart.proto").symlink_to("nowhere")
    check_every_door_refuses(capsys, "is broken", "app/a.proto", ["app", "protos"])


def test_a_pipe_is_not_waited_for(capsys):
    os.mkfifo("protos/pipe.proto")
    check_every_door_refuses(capsys, "pipe.proto: this is not a regular", "protos")


def test_links_that_hide_nothing_are_passed_over(project, capsys):
    (project / "protos/.#cart.proto").symlink_to("an editor's lock")
    (project / "protos/sub/back").symlink_to("..")
    capsys.readouterr()
    assert generate("protos", "--clean", "--check") == 0
    assert capsys.readouterr().err == ""


def test_a_link_to_a_folder_above_the_input_gets_a_note(project):
    (project / "protos/up").symlink_to("..")
    result = protostyle.generate("protos", styles="rust", out="out", check=True)
    assert "protos/up is left out" in result.notes[0]


def test_two_dots_after_a_link_mean_what_they_mean_to_the_system(project):
    write_files(project, {"sub/other.proto": HEAD})
    (project / "link").symlink_to("protos/sub")
    assert generate("link/../sub", "--out=fresh") == 0
    assert (project / "fresh/rust/till").exists()


@pytest.mark.parametrize("inputs", ["protos", "protos/B.PROTO", "protos/B.Proto"])
def test_the_suffix_may_have_any_case(project, capsys, inputs):
    name = inputs if "." in inputs else "protos/B.PROTO"
    write_files(
        project, {name: HEAD + "option java_multiple_files=true; message Bee {}"}
    )
    protostyle.generate(inputs, out="out")
    script = "import out.java, out.rust; out.rust.Bee(); out.java.Bee.newBuilder()"
    run(sys.executable, "-c", script, check=True)
    assert cli.main(["show", "Bee", inputs, "--style=rust"]) == 0


MISREAD = {
    "CR": (CART.replace("\n", "\r"), "cart.proto:3: this line ends in CR alone"),
    "one CR": (CART.replace(".\n", ".\r"), "cart.proto:3: this line ends in CR alone"),
    "UTF-16": (CART.encode("utf-16"), "cart.proto: protoc cannot read UTF-16"),
    "no mark": (CART.encode("utf-16-be"), "cart.proto: protoc cannot read UTF-16"),
}


@pytest.mark.parametrize(("text", "message"), MISREAD.values(), ids=MISREAD)
@pytest.mark.parametrize("use", ["", "message M { shop.Cart cart = 1; }"])
def test_an_import_of_an_import_that_protoc_would_misread(
    project, capsys, text, message, use
):
    files = {
        "app/a.proto": HEAD + 'import "b.proto";' + use,
        "lib/b.proto": HEAD + "import /* all */ public\n'c\\141rt' \".proto\" ;",
        "protos/cart.proto": text,
    }
    write_files(project, files)
    check_every_door_refuses(capsys, message, "app", ["lib", "protos"])
    check_every_door_refuses(capsys, message, "protos")


def test_a_file_that_protoc_does_not_read_may_be_anything(project):
    unused = """// import "x.proto";\noption go_package = 'import "x.proto";';"""
    files = {"app/a.proto": f'{HEAD}import "cart.proto";{unused}'}
    files |= dict.fromkeys(["lib/x.proto", "lib/cart.proto"], MISREAD["CR"][0])
    write_files(project, files)
    assert generate("app", "-Iprotos", "-Ilib") == 0


def test_a_cr_that_hides_nothing_is_accepted(project):
    text = CART.replace("// A cart.", 'option go_package = "a://b";')
    write_files(project, {"protos/cart.proto": text})
    assert generate("protos") == 0
    write_files(project, {"protos/cart.proto": text.replace("\n", "\r")})
    assert generate("protos", "--check") == 0


def make_set(*arguments):
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "--include_source_info"]
    run(*protoc, "-oset.binpb", *arguments, check=True)


def test_an_import_of_a_descriptor_set_is_checked_too(project, capsys):
    write_files(project, {"app/a.proto": HEAD + 'import "cart.proto";'})
    make_set("-Iapp", "-Iprotos", "a.proto")
    write_files(project, {"protos/cart.proto": MISREAD["CR"][0]})
    check_every_door_refuses(capsys, "CR alone", "set.binpb", ["protos"])


def test_a_file_that_hides_one_of_a_descriptor_set_gets_a_note(project):
    make_set("-Iprotos", "cart.proto")
    write_files(project, {"protos/cart.proto": CART.replace("Cart", "Bag")})
    (note,) = protostyle.generate("set.binpb", include="protos", out="new").notes
    assert "protos/cart.proto is used in place of the descriptor set's" in note
    assert "Bag" in (project / "new/rust/shop/__init__.pyi").read_text()


def test_a_file_that_replaces_another_of_its_name_gets_a_note(project):
    write_files(project, {"other/cart.proto": CART.replace("Cart", "Bag")})
    (note,) = protostyle.generate("other", styles="rust", out="out").notes
    assert "cart.proto replaces one that defined shop.Cart" in note


POD, META = "x.io/api/core/v1/types.proto", "x.io/base/meta/v1/types.proto"
CHECKOUTS = {
    "api/.git/HEAD": "",
    "api/apps/v1/types.proto": proto("x.apps", "App", {POD: "x.core.Pod"}),
    "api/core/v1/types.proto": proto("x.core", "Pod", {META: "x.meta.Meta"}),
    "api/rbac/v1/types.proto": proto("x.rbac", "Role", {META: "x.meta.Meta"}),
    "base/meta/v1/types.proto": proto("x.meta", "Meta"),
}


@pytest.mark.parametrize(
    "inputs", [["core/v1"], ["rbac/v1"], ["core/v1/types.proto"], ["core", "rbac"]]
)
def test_advice_gives_inputs_the_names_in_use_nearby(project, monkeypatch, inputs):
    monkeypatch.chdir(write_files(project, CHECKOUTS) / "api")
    error = refusal(inputs)
    assert sorted(suggested(error, "-I")) == ["x.io/api=.", "x.io/base=../base"]
    expected = [f"x.io/api/{each[:4]}/v1/types.proto" for each in inputs]
    assert names_as_advised(error, inputs) == [*expected, META]


def test_advice_keeps_a_name_that_the_user_chose(project, monkeypatch):
    monkeypatch.chdir(write_files(project, CHECKOUTS) / "api")
    error = refusal("core/v1", "core")
    assert names_as_advised(error, ["core/v1"]) == ["v1/types.proto", META]
