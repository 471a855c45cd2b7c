"""What a run may do to an output folder, and what it may not."""

import os
import pathlib
import sys

import pytest
from protostyle.doors import cli

from tests.support import BIN, read_tree, run, write_files

BASE = 'syntax = "proto3"; package base; message Id { int32 n = 1; }'
USER = """syntax = "proto3"; package user; import "base.proto";
    message User { base.Id id = 1; }"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder in which both files have been generated into `out`."""
    monkeypatch.chdir(write_files(tmp_path, {"base.proto": BASE, "user.proto": USER}))
    assert generate("user.proto") == 0
    return tmp_path


def generate(*arguments):
    return cli.main(["generate", "--out=out", "--style=rust", *arguments])


def import_user():
    script = "from out.rust.user import User; print(User().set_or_clear_id(None).id)"
    return run(sys.executable, "-c", script)


def test_unchanged_files_are_not_written(project):
    files = [path for path in (project / "out").rglob("*") if path.is_file()]
    for path in files:
        os.utime(path, (0, 0))
    write_files(project, {"base.proto": BASE.replace(" n ", " m ")})
    assert generate("user.proto") == 0
    assert [path.name for path in files if path.stat().st_mtime] == ["base_proto.py"]


def test_a_foreign_file_is_not_overwritten(project, capsys):
    write_files(project, {"out/rust/user/__init__.py": "mine = 1\n", "base.proto": ""})
    write_files(
        project, {"user.proto": 'syntax = "proto3"; package user; message A {}'}
    )
    before = read_tree(project)
    assert generate("user.proto", "--clean") == 1
    assert "did not write this file" in capsys.readouterr().err
    assert read_tree(project) == before


def test_clean_removes_our_leftovers_and_nothing_else(project, capfd):
    assert import_user().returncode == 0  # Leaves bytecode.
    mine = {"rust/notes.py": b"x = 1\n", "rust/_protos/mine.txt": b"", "top.py": b""}
    mine["java/old.py"] = (project / "out/rust/__init__.py").read_bytes()
    mine["rust/copy.py"] = mine["rust/user.bak/__init__.py"] = mine["java/old.py"]
    write_files(project / "out", {**mine, "rust/.__init__.py.7": mine["java/old.py"]})
    before = read_tree(project)
    assert generate("base.proto", "--check") == 0
    assert generate("base.proto", "--clean", "--check") == 1
    assert "left over: out/rust/_protos/user_proto.py" in capfd.readouterr().out
    assert read_tree(project) == before

    assert generate("base.proto", "--clean") == 0
    assert generate("base.proto", "--out=fresh") == 0
    assert read_tree(project / "out") == read_tree(project / "fresh") | mine
    assert not (project / "out/rust/user").exists()


@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize(
    ("error", "status"), [(KeyboardInterrupt(), 130), (OSError(28, "No space"), 1)]
)
def test_a_run_that_stops_leaves_the_old_output(
    project, monkeypatch, step, error, status
):
    write_files(project, {"base.proto": BASE.replace("package base", "package other")})
    before, real, calls = read_tree(project), getattr(pathlib.Path, step), []

    def fail_the_third_time(path, argument):
        calls.extend([path] * (path.parts[0] == "out"))
        if len(calls) == 3 and calls[-1] is path:
            raise error
        return real(path, argument)

    monkeypatch.setattr(pathlib.Path, step, fail_the_third_time)
    assert generate("base.proto", "--clean") == status
    assert read_tree(project) == before
    assert not (project / "out/rust/other").exists()


def test_a_folder_that_cannot_be_written(project, capsys):
    assert generate("base.proto", "--out=base.proto/out") == 1
    assert "choose another --out" in capsys.readouterr().err


def test_an_import_may_grow(project):
    write_files(project, {"base.proto": BASE + "message More {}"})
    assert generate("base.proto") == 0
    assert import_user().stdout == "None\n"


@pytest.mark.parametrize(
    "changed",
    [
        BASE.replace("Id", "Key"),
        'syntax = "proto3"; package base; enum Id { NONE = 0; }',
    ],
)
def test_a_module_that_no_longer_fits_its_import(project, changed):
    write_files(project, {"base.proto": changed})
    assert generate("base.proto") == 0
    assert "Regenerate" in import_user().stderr.splitlines()[-1]


def test_a_module_whose_import_gave_a_name_to_another_type(project):
    old, new = BASE.replace("Id", "ID"), BASE + "message ID {}"
    write_files(project, {"base.proto": old, "user.proto": USER.replace("Id", "ID")})
    assert generate("user.proto") == 0
    write_files(project, {"base.proto": new})
    assert generate("base.proto") == 0
    assert "Regenerate" in import_user().stderr.splitlines()[-1]


def test_a_module_that_was_made_for_another_runtime(project):
    stamp = project / "out/rust/_shared/stamp.py"
    stamp.write_text(stamp.read_text().replace("\nRUNTIME_", "\nRUNTIME_NEWER"))
    assert "Regenerate" in import_user().stderr.splitlines()[-1]


def test_a_file_that_moves_leaves_its_old_package(project, capsys):
    write_files(project, {"user.proto": USER.replace("package user", "package other")})
    assert generate("user.proto", "--check") == 1
    assert generate("user.proto") == 0
    assert "user.proto has left rust.user" in capsys.readouterr().err
    assert "No module named 'out.rust.user'" in import_user().stderr


def test_the_old_package_refuses_where_the_plugin_has_left_it(project):
    write_files(project, {"user.proto": USER.replace("package user", "package other")})
    plugin = f"--plugin={BIN / 'protoc-gen-protostyle'}"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", plugin]
    run(*protoc, "--protostyle_out=style=rust:out", "user.proto", check=True)
    assert "Regenerate" in import_user().stderr.splitlines()[-1]
