"""The hooks, set up as the manual says and run by the real pre-commit."""

import os

from tests.corpus.test_installed import clone, new_venv, succeed  # noqa: F401
from tests.support import ROOT, run, write_files
from tests.test_docs import blocks

SETTINGS = '[tool.protostyle]\ninputs = ["protos"]\nstyles = ["rust"]\nout = "gen"\n'
CART = 'syntax = "proto3"; message Cart { int32 items = 1; }'


def test_the_hooks_regenerate_and_check(clone, tmp_path):  # noqa: F811
    (config,) = blocks(ROOT / "docs/generating.md", "yaml")
    commit = succeed("git", "rev-parse", "HEAD", cwd=clone).strip()
    config = config.replace("PATH_OR_URL", str(clone)).replace("COMMIT", commit)
    files = {
        ".pre-commit-config.yaml": config + "      - id: protostyle\n",
        "pyproject.toml": SETTINGS,
        "protos/cart.proto": CART,
        "protos/till.proto": 'syntax = "proto3"; message Till {}',
    }
    project = write_files(tmp_path / "project", files)
    pre_commit = new_venv(tmp_path / "venv", "pre-commit") / "pre-commit"
    env = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / "cache")}
    succeed("git", "init", cwd=project)

    def hook(name):
        succeed("git", "add", ".", cwd=project)
        return run(pre_commit, "run", name, cwd=project, env=env)

    assert "missing: gen/rust/_protos/cart_proto.py" in hook("protostyle-check").stdout
    assert hook("protostyle").returncode == 0
    assert hook("protostyle-check").returncode == 0

    (project / "protos/till.proto").unlink()
    stale = hook("protostyle-check")
    assert stale.returncode == 1
    assert "left over: gen/rust/_protos/till_proto.py" in stale.stdout
    assert "files were modified by this hook" in hook("protostyle").stdout
    assert hook("protostyle-check").returncode == 0
