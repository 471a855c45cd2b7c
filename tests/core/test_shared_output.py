"""An output folder among other outputs, other runs and what a killed run left."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import protostyle
import pytest
from protostyle.doors import cli
from protostyle.output import locking

from tests.core.projects import CART, FILES, GENERATE, generate, run_with_mode
from tests.support import BIN, read_tree, run, write_files

# The command, which stops before it renames its first file, and dies or waits there.
HALTING = """
import os, pathlib, signal, sys
from protostyle.doors import cli
replace = pathlib.Path.replace
def halt(path, target):
    pathlib.Path.replace = replace
    {}
    return replace(path, target)
pathlib.Path.replace = halt
sys.exit(cli.main())
"""
KILLED = HALTING.format("os.kill(os.getpid(), signal.SIGKILL)")
PAUSED = HALTING.format("print(flush=True); sys.stdin.read()")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    assert generate("protos") == 0
    return tmp_path


@pytest.mark.parametrize(
    ("place", "style"),
    [
        ("vendor", "rust"),
        ("shop/a/b", "java"),
        ("_protos/vendor", "rust"),
        ("_index", "rust"),
        (".", "mine"),
    ],
)
def test_clean_leaves_an_output_below_it(project, place, style):
    assert cli.main(["new-style", "mine"]) == 0
    inner = project / "out/rust" / place / style
    protostyle.generate("protos/sub", styles=style, out=inner.parent)
    before = read_tree(inner)
    assert generate("protos", "--clean", "--check") == 0
    (project / "protos/sub/till.proto").unlink()
    assert generate("protos", "--clean") == 0
    assert read_tree(inner) == before
    assert not (project / "out/rust/till").exists()


@pytest.mark.parametrize("outer_first", [True, False])
def test_a_package_and_another_output_do_not_share_a_folder(project, outer_first):
    write_files(project, {"more/a.proto": CART.replace("shop", "vendor.rust")})
    runs = [("more", "out"), ("protos", "out/rust/vendor")]
    first, second = runs if outer_first else runs[::-1]
    protostyle.generate(first[0], styles="rust", out=first[1])
    before = read_tree(project)
    with pytest.raises(protostyle.ProtostyleError, match="belongs to another output"):
        protostyle.generate(second[0], styles="rust", out=second[1], clean=True)
    assert read_tree(project) == before


@pytest.mark.parametrize(
    ("closed", "flags"),
    [
        ("out/rust/till", ["--clean"]),
        ("out/rust/till", ["--clean", "--check"]),
        ("out/rust/_index/in_till", []),
    ],
)
def test_a_folder_of_the_output_that_cannot_be_read(project, closed, flags):
    (project / "protos/sub/till.proto").unlink()
    before = read_tree(project)
    result = run_with_mode(closed, 0o300, *GENERATE, "protos", *flags)
    assert result.returncode == 1
    assert f"cannot read {closed}: Permission denied" in result.stderr
    assert read_tree(project) == before


def test_a_folder_that_no_run_makes_may_be_closed(project):
    (project / "out/rust/__pycache__").mkdir()
    result = run_with_mode("out/rust/__pycache__", 0, *GENERATE, "protos", "--clean")
    assert result.returncode == 0


def test_a_failed_run_puts_back_the_very_bytes(project):
    stub = project / "out/rust/shop/__init__.pyi"
    stub.write_bytes(stub.read_bytes().replace(b"\n", b"\r\n"))
    write_files(project, {"protos/cart.proto": CART + "message More {}"})
    (project / "protos/sub/till.proto").unlink()
    before = read_tree(project)
    result = run_with_mode("out/rust/till", 0o500, *GENERATE, "protos", "--clean")
    assert "cannot write to out" in result.stderr
    assert read_tree(project) == before


@pytest.mark.parametrize("link", ["new", "new/rust", "new/rust/shop/__init__.py"])
@pytest.mark.parametrize("is_loop", [False, True])
def test_a_link_in_the_way_that_leads_nowhere(project, capsys, link, is_loop):
    path = project / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(path.name if is_loop else "nowhere")
    before = read_tree(project)
    assert generate("protos", "--out=new") == 1
    assert f"{link}: this link to" in capsys.readouterr().err
    assert path.is_symlink()
    assert read_tree(project) == before


def test_a_failed_run_leaves_no_new_folder(project):
    assert generate("absent", "--out=new/deep") == 1
    assert not (project / "new").exists()


@pytest.mark.parametrize("flag", ["--clean", "--no-clean"])
def test_the_next_run_removes_what_a_killed_one_left(project, flag):
    write_files(project, {"out/rust/.notes.py.1": "mine", "out/rust/.keep": ""})
    write_files(project, {"more/a.proto": CART.replace("shop", "more.deep")})
    before = read_tree(project)
    killed = run(sys.executable, "-c", KILLED, *GENERATE, "more")
    assert killed.returncode == -signal.SIGKILL
    empty, cut, *_ = sorted(read_tree(project).keys() - before.keys())
    write_files(project, {empty: "", cut: "# Gener"})

    assert generate("protos", flag) == 0
    assert read_tree(project) == before
    assert not (project / "out/rust/more").exists()


@pytest.mark.parametrize(
    ("first_out", "flags"),
    [
        ("out", []),
        ("out", ["--clean"]),
        ("out", ["--clean", "--check"]),
        ("out/rust/vendor", ["--clean"]),
    ],
)
def test_a_run_waits_for_one_that_is_writing(project, first_out, flags):
    if first_out == "out":
        write_files(project, {"protos/cart.proto": CART + "message More {}"})
    command = [*GENERATE, "protos", *flags]
    paused = [sys.executable, "-c", PAUSED, *GENERATE, "protos", f"--out={first_out}"]
    with subprocess.Popen(
        paused, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        first.stdout.readline()
        second = subprocess.Popen([BIN / "protostyle", *command])
        with pytest.raises(subprocess.TimeoutExpired):
            second.wait(3)
    assert (first.returncode, second.wait()) == (0, 0)
    assert generate("protos", "--clean", "--check", f"--out={first_out}") == 0


def test_runs_at_once_add_up(project):
    names = [f"m{number}.proto" for number in range(4)]
    texts = {name: CART.replace("Cart", name[:2].upper()) for name in names}
    write_files(project, texts)
    with ThreadPoolExecutor(5) as pool:
        statuses = pool.map(lambda n: generate(n, "--out=new"), ["absent", *names])
    assert list(statuses) == [1, 0, 0, 0, 0]
    assert generate(*names, "--out=new", "--clean", "--check") == 0


def test_a_failed_run_takes_the_folder_back_just_as_it_is_found(project, monkeypatch):
    out = Path("new")
    out.mkdir()
    is_dir = Path.is_dir

    def vanishing(path):
        # `Path.mkdir` asks this after the system has said that the folder exists.
        if path == out:
            monkeypatch.setattr(Path, "is_dir", is_dir)
            out.rmdir()
        return is_dir(path)

    monkeypatch.setattr(Path, "is_dir", vanishing)
    with locking.turn_to_write(out):
        assert Path.is_dir is is_dir and out.is_dir()
    assert not out.exists()
