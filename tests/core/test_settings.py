"""`[tool.protostyle]`, and `protostyle.generate`, which falls back to it."""

import re
import sys
from pathlib import Path

import protostyle
import pytest
from protostyle.doors import cli

from tests.support import BIN, ROOT, read_tree, run, write_files

SETTINGS = '[tool.protostyle]\ninputs = ["protos"]\nstyles = ["rust"]\nout = "gen"\n'
CART = 'syntax = "proto3"; package shop; message Cart { int32 items = 1; }'
TILL = 'syntax = "proto3"; import "shop/cart.proto"; message Till { shop.Cart c = 1; }'
TILL_CODE = "gen/rust/_protos/till_proto.py"


@pytest.fixture
def project(tmp_path, monkeypatch):
    files = {"protos/shop/cart.proto": CART, "protos/till.proto": TILL}
    monkeypatch.chdir(write_files(tmp_path, {"pyproject.toml": SETTINGS, **files}))
    return tmp_path


def generate(*arguments):
    return cli.main(["generate", *arguments])


def test_settings_give_what_flags_give_from_any_folder(project, monkeypatch):
    windows = "\ufeff" + SETTINGS.replace("\n", "\r\n")
    nearer = {"protos/pyproject.toml": "[project]\nname = 'uses-protostyle'"}
    write_files(project, {"pyproject.toml": windows, **nearer})
    assert generate("protos", "--style=rust", "--out=flags") == 0
    monkeypatch.chdir("protos/shop")
    assert generate("--check") == 1
    assert generate() == 0
    assert generate("--check") == 0
    assert read_tree(project / "gen") == read_tree(project / "flags")


@pytest.mark.parametrize("inputs", ["protos", "protos/shop/cart.proto"])
def test_a_named_part_keeps_its_root_and_removes_nothing(project, monkeypatch, inputs):
    write_files(project, {"pyproject.toml": SETTINGS.replace('protos"', f'{inputs}"')})
    assert generate() == 0
    before = read_tree(project)
    monkeypatch.chdir("protos/shop")
    for arguments in (["cart.proto"], []):
        assert generate(*arguments) == 0
        assert read_tree(project) == before


def test_include_starts_at_the_settings(project, monkeypatch):
    settings = SETTINGS.replace('["protos"]', '["protos/shop"]\ninclude = ["protos"]')
    write_files(project, {"pyproject.toml": settings})
    monkeypatch.chdir("protos")
    assert generate() == 0
    assert (project / "gen/rust/_protos/shop__cart_proto.py").exists()


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_settings_may_have_any_line_ends(project, end):
    write_files(project, {"pyproject.toml": SETTINGS.replace("\n", end)})
    assert generate() == 0
    assert (project / TILL_CODE).exists()


def test_broken_settings_are_not_replaced_by_those_above(project, monkeypatch, capsys):
    (project / "protos/pyproject.toml").symlink_to("nowhere")
    monkeypatch.chdir("protos")
    assert generate() == 1
    assert "pyproject.toml: this link to nowhere" in capsys.readouterr().err


def test_an_empty_include_replaces_that_of_the_settings(project):
    write_files(project, {"pyproject.toml": SETTINGS + 'include = ["absent"]'})
    assert project / TILL_CODE in map(
        Path.absolute, protostyle.generate(include=[]).written
    )


@pytest.mark.parametrize("door", ["settings", "flags", "texts", "paths"])
def test_a_tilde_is_the_home_folder(project, monkeypatch, door):
    home = write_files(
        project / "home", {"p/till.proto": TILL, "i/shop/cart.proto": CART}
    )
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    assert cli.main(["new-style", "~/mine"]) == 0
    options = {"inputs": "~/p", "include": "~/i", "styles": "~/mine", "out": "~/g"}
    if door == "settings":
        lines = [f"{k} = {v if k == 'out' else [v]!r}" for k, v in options.items()]
        write_files(
            project, {"pyproject.toml": "\n".join(["[tool.protostyle]", *lines])}
        )
        assert generate() == generate("--style=mine", "--check") == 0
        assert cli.main(["styles"]) == cli.main(["show", "Till"]) == 0
    elif door == "flags":
        flags = ["~/p", "-I~/i", "--style=~/mine", "--out=~/g"]
        assert generate(*flags) == cli.main(["show", "Till", *flags]) == 0
    else:
        kind = Path if door == "paths" else str
        protostyle.generate(**{key: kind(value) for key, value in options.items()})
    assert (home / "g/mine/_protos/till_proto.py").exists()
    assert not (project / "~").exists()


def test_a_name_may_start_with_a_tilde(project):
    write_files(project, {"pyproject.toml": SETTINGS.replace("gen", "./~")})
    assert generate() == generate("--out=./~", "--check") == 0
    assert (project / "~/rust").exists()


def test_a_style_that_is_dropped_gets_a_note(project):
    protostyle.generate(styles="java")
    assert protostyle.generate(styles="rust").notes == ()
    (note,) = protostyle.generate(check=True).notes
    assert f"{Path('gen/java')} is left as it is and may be stale" in note


def test_flags_win(project):
    assert generate("--style=java", "--out=other", "protos/shop/cart.proto") == 0
    assert [each.name for each in (project / "other").iterdir()] == ["java"]
    assert not (project / "other/java/_protos/till_proto.py").exists()
    assert not (project / "gen").exists()


def test_a_deleted_schema_is_stale_until_its_code_is_removed(project):
    assert generate() == 0
    (project / "protos/till.proto").unlink()
    assert generate("--check") == 1
    assert generate("--check", "--no-clean") == 0
    assert Path(TILL_CODE) in protostyle.generate().removed
    assert not (project / TILL_CODE).exists()


@pytest.mark.parametrize(
    ("settings", "arguments"),
    [(SETTINGS + "clean = false", []), (SETTINGS.replace("gen", "x"), ["--out=gen"])],
)
def test_a_folder_that_others_share_is_not_cleaned(project, settings, arguments):
    assert generate() == 0
    (project / "protos/till.proto").unlink()
    write_files(project, {"pyproject.toml": settings})
    assert generate(*arguments) == 0
    assert (project / TILL_CODE).exists()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (SETTINGS + "style = 'java'", "unknown key 'style'"),
        (
            SETTINGS + "include = 'vendor'",
            "include in [tool.protostyle] must be a list",
        ),
        (SETTINGS + "include = [1]", "must be a list of folders"),
        (SETTINGS + "clean = 'yes'", "must be true or false, not 'yes'"),
        (SETTINGS.replace('"gen"', '""'), "must be a folder"),
        (SETTINGS + "clean =", "not valid TOML"),
        (SETTINGS.encode() + b"# \xff", "not valid TOML"),
        ("[tool]\nprotostyle = 1", "must be a table"),
        (SETTINGS.encode("utf-16"), "UTF-16"),
        (SETTINGS.encode("utf-16-le"), "UTF-16"),
        (SETTINGS.encode("utf-32"), "save it as UTF-8"),
        (SETTINGS.replace('["rust"]', "[]"), "one or more names"),
        (SETTINGS.replace('["protos"]', "[]"), "one or more paths"),
        (SETTINGS.replace("gen", "~no-such-user/gen"), "no such home folder"),
        (SETTINGS.replace("tool.", "tools."), "rename [tools.protostyle]"),
        (SETTINGS.replace("tool.", ""), "rename [protostyle]"),
        (SETTINGS.replace("protostyle", "ProtoStyle"), "rename [tool.ProtoStyle]"),
    ],
)
def test_bad_settings_name_their_file(project, capsys, settings, message):
    write_files(project, {"pyproject.toml": settings})
    assert generate() == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert str(project / "pyproject.toml") in line


@pytest.mark.parametrize(("arguments", "key"), [([], "inputs"), (["protos"], "out")])
def test_what_is_given_nowhere_is_asked_for(project, capsys, arguments, key):
    write_files(project, {"pyproject.toml": "not even = = TOML"})
    assert generate(*arguments) == 2
    assert f"set `{key}` under [tool.protostyle]" in capsys.readouterr().err


def test_an_own_style_from_a_sub_folder(project, monkeypatch, capsys):
    assert cli.main(["new-style", "styles/mine"]) == 0
    assert "generate protos --style styles/mine" in capsys.readouterr().out
    write_files(project, {"pyproject.toml": SETTINGS.replace("rust", "styles/mine")})
    monkeypatch.chdir("protos")
    assert cli.main(["styles"]) == 0
    names = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["java", "rust", "mine"]
    assert generate() == 0
    assert (project / "gen/mine/_protos/till_proto.py").exists()
    assert generate("--style=mine", "--check") == 0


@pytest.mark.parametrize("out", ["styles", "styles/mine/gen"])
def test_a_style_is_not_generated_into_itself(project, capsys, out):
    assert cli.main(["new-style", "styles/mine"]) == 0
    before = read_tree(project)
    assert generate("--style=styles/mine", f"--out={out}") == 2
    assert "into its own folder" in capsys.readouterr().err
    assert read_tree(project) == before


def test_the_call_reports_and_prints_nothing(project, capfd):
    result = protostyle.generate(Path("protos"), styles=["rust"], out=project / "api")
    assert set(result.written) == {
        project / "api" / n for n in read_tree(project / "api")
    }
    assert protostyle.generate(out="api") == protostyle.Result((), (), ())
    assert capfd.readouterr() == ("", "")


def test_the_call_returns_the_notes(project):
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-Iprotos", "-oset.binpb"]
    run(*protoc, "shop/cart.proto", check=True)
    (note,) = protostyle.generate("set.binpb").notes
    assert "shop/cart.proto has no comments" in note


def test_a_stale_check_raises_with_the_diff(project):
    protostyle.generate()
    write_files(project, {"protos/shop/cart.proto": CART.replace("items", "lines")})
    before = read_tree(project)
    with pytest.raises(protostyle.StaleOutputError, match="gen is stale") as caught:
        protostyle.generate(check=True)
    assert "+    def lines(self) -> int:" in caught.value.diff
    assert read_tree(project) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"inputs": []}, "inputs is empty"),
        ({"inputs": "absent.proto"}, "no such file"),
        ({"styles": []}, "styles is empty"),
        ({"styles": iter(())}, "styles is empty"),
        ({"inputs": ""}, "an input is empty"),
        ({"include": [""]}, "an include is empty"),
        ({"out": "a\0b"}, "NUL"),
        ({"out": "~no-such-user/gen"}, "no such home folder"),
        ({"out": ""}, "out is empty"),
        ({"styles": Path("rust")}, "unknown style"),
    ],
)
def test_the_call_refuses_bad_options(project, options, message):
    with pytest.raises(protostyle.ProtostyleError, match=message):
        protostyle.generate(**options)


def test_importing_loads_no_dependency():
    script = "import sys, protostyle.doors.cli; print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", script, check=True).stdout.split())
    assert not loaded & {"black", "click", "google.protobuf", "grpc_tools", "jinja2"}


def test_the_pre_commit_hooks_regenerate_and_check(project):
    """pre-commit runs an entry in the repository's root, here without file names."""
    text = (ROOT / ".pre-commit-hooks.yaml").read_text()
    parts = text.split("\n- ")[1:]
    hooks = {h["id"]: h for h in (dict(re.findall(r"(\w+): (.*)", p)) for p in parts)}

    def status(name):
        hook = hooks[name]
        assert (hook["pass_filenames"], hook["always_run"]) == ("false", "true")
        program, *arguments = hook["entry"].split()
        return run(BIN / program, *arguments).returncode

    names = ["protostyle-check", "protostyle", "protostyle-check"]
    assert [status(name) for name in names] == [1, 0, 0]
