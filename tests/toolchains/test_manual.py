"""The manual's buf example runs. `tests/test_docs.py` runs the one for protoc."""

import os
import shutil

from tests.support import BIN, ROOT, read_tree, run
from tests.test_docs import blocks
from tests.toolchains import installs

PAGE = ROOT / "docs/protoc-and-buf.md"


def test_the_buf_example_writes_the_command_lines_bytes(tmp_path, monkeypatch):
    (settings,), (script,) = blocks(PAGE, "yaml"), blocks(PAGE, "sh")
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    (tmp_path / "buf.gen.yaml").write_text(settings)
    monkeypatch.setenv("PATH", str(installs.buf().parent), prepend=os.pathsep)
    result = run("sh", "-ec", script, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")

    run(BIN / "protostyle", "generate", "protos", "--out=cli", cwd=tmp_path, check=True)
    assert read_tree(tmp_path / "from_buf") == read_tree(tmp_path / "cli")
