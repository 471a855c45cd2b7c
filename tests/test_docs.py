"""The manual's examples run: each page's Python blocks, in order, as one program."""

import os
import re
import shlex
import shutil
import sys

import pytest

from tests.support import BIN, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda p: p.name
)
def test_python_examples_run(page):
    result = run(sys.executable, "-c", "\n".join(blocks(page, "python")), cwd=ROOT)
    assert result.returncode == 0, result.stderr


def shell_lines(page):
    """The console blocks' commands, and one that writes each file that the page shows.

    A block shows a file if its fence names one: ```toml title="pyproject.toml"
    """
    fenced = r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```'
    for language, name, text in re.findall(
        fenced, page.read_text("utf-8"), re.M | re.S
    ):
        if name:
            yield f"mkdir -p {shlex.quote(os.path.dirname(name) or '.')}"
            yield f"printf %s {shlex.quote(text)} > {shlex.quote(name)}"
        elif language == "console":
            yield from (line[2:] for line in text.splitlines() if line.startswith("$ "))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda p: p.name
)
def test_console_examples_run(page, tmp_path):
    """They start in a folder with `protos/`, and with protoc and protostyle on PATH."""
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    lines = "".join(blocks(page, "console")).splitlines()
    protoc = f'protoc() {{ "{sys.executable}" -m grpc_tools.protoc "$@"; }}'
    script = "\n".join([protoc, *shell_lines(page)])
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    result = run("sh", "-ec", script, cwd=tmp_path, env={**os.environ, "PATH": path})
    assert result.returncode == 0, result.stderr
    for shown in (line for line in lines if not line.startswith("$ ")):
        assert shown.strip() == "..." or shown in result.stdout + result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
