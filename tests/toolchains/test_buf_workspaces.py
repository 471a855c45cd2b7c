"""buf finds the files that protostyle does, and takes the command that it suggests."""

import shlex

import pytest

from tests.core.buf_trees import SHOP_NAMES, TREES
from tests.core.trees import names, refusal
from tests.support import run, write_files
from tests.toolchains import installs


@pytest.mark.parametrize("files", TREES.values(), ids=TREES)
def test_buf_builds_the_same_files(tmp_path, monkeypatch, files):
    monkeypatch.chdir(write_files(tmp_path, files))
    run(installs.buf(), "build", "-o", "image.binpb", check=True)
    assert names(["image.binpb"]) == names(["."]) == SHOP_NAMES


@pytest.mark.parametrize("part", ["", "/app", "/app/shop", "/app/shop/cart.proto"])
@pytest.mark.parametrize(("tree", "file"), [("v2", ""), ("buf.work.yaml", "app/")])
def test_the_suggested_command_runs(tmp_path, monkeypatch, tree, file, part):
    """A module on disk then stands in for the registry's, so nothing is fetched."""
    files, file = TREES[tree], f"{file}buf.yaml"
    declared = {file: files[file] + "deps: [buf.build/acme/shop]"}
    write_files(tmp_path / "repo", files | declared)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "repo/lib/shop/item.proto").unlink()
    program, *arguments = shlex.split(refusal(f"repo{part}").rpartition(": ")[2])
    assert program == "buf"
    write_files(tmp_path / "repo", files)
    result = run(installs.buf(), *arguments)
    assert result.returncode == 0, result.stderr
    assert names(["schema.binpb"]) == SHOP_NAMES
