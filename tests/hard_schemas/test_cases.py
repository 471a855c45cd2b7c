"""Hard schemas, written by hand or at random, lose nothing and pass the checkers."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.hard_schemas.checks import check_everything
from tests.hard_schemas.random_schema import random_schema
from tests.hard_schemas.reference import Reference, compile_folders
from tests.hard_schemas.surface import STYLES
from tests.support import BIN, Output, run, write_files

CASES = sorted(p for p in (Path(__file__).parent / "cases").iterdir() if p.is_dir())
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:4").split(":")))
"""`SEEDS=100:200` tries others."""


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    """A package, of which each output is a sub-package."""
    folder = write_files(tmp_path_factory.mktemp("hard"), {"hard/__init__.py": ""})
    sys.path.insert(0, str(folder))
    yield folder / "hard"
    sys.path.remove(str(folder))


@pytest.fixture(scope="module")
def load(parent, tmp_path_factory):
    """Generates include roots in one run, since each run repeats the runtime."""

    def generate(name, folders):
        output = Output(parent / name)
        output.generate(*folders)
        package = f"{parent.name}.{name}"
        return SimpleNamespace(
            folder=output.folder,
            reference=Reference(
                compile_folders(folders, tmp_path_factory.mktemp(name))
            ),
            styles={style: cls(package) for style, cls in STYLES.items()},
        )

    return generate


@pytest.fixture(scope="module")
def cases(load):
    return load("cases", CASES)


@pytest.fixture(scope="module")
def load_random(load, tmp_path_factory):
    def generate(name, seed):
        protos = write_files(tmp_path_factory.mktemp("protos"), random_schema(seed, 8))
        return load(name, [protos])

    return generate


def test_no_case_is_missing(cases):
    assert len(CASES) == 38
    assert sum(len(each.fields) for each in cases.reference.messages) > 2400


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_every_field_of_a_case(cases, case, style):
    files = {path.relative_to(case).as_posix() for path in case.rglob("*.proto")}
    assert files <= cases.reference.file_names
    check_everything(cases.styles[style], cases.reference, files)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_field_of_a_random_schema(load_random, parent, seed):
    loaded = load_random(f"random_{seed}", seed)
    for style in loaded.styles.values():
        assert check_everything(style, loaded.reference) > 100
    assert sorted(os.listdir(loaded.folder)) == ["java", "rust"]


def test_black_mypy_and_pyright_accept_them(cases, load_random, parent):
    """All in one run, and without the library, which other tests check."""
    folders = [cases.folder, load_random("checked", SEEDS[0]).folder]
    files = [
        path.relative_to(parent.parent)
        for folder in folders
        for pattern in ("*/_protos/*.py", "*/_index/*/*.py", "**/*.pyi")
        for path in folder.glob(pattern)
        if not path.name.startswith("google__protobuf__")
    ]
    for command in (
        [BIN / "black", "--check", "--diff", "--fast", "-t", "py310"],
        [BIN / "mypy", "--config-file=", "--strict", f"--cache-dir={os.devnull}"],
        [BIN / "pyright", "--pythonpath", sys.executable],
    ):
        result = run(*command, *files, cwd=parent.parent)
        assert result.returncode == 0, (result.stdout + result.stderr)[:20_000]


def test_the_check_sees_a_merged_and_a_dropped_field(generate, tmp_path):
    schema = 'syntax = "proto3"; message M { int32 a = 1; int32 b = 2; }'
    protos = write_files(tmp_path / "protos", {"m.proto": schema})
    reference = Reference(compile_folders([protos], tmp_path))
    rust = STYLES["rust"](generate(protos, "rust").folder.name)
    cls = rust.messages["M"]
    assert check_everything(rust, reference) == 2
    cls.set_b.__code__ = cls.set_a.__code__
    with pytest.raises(AssertionError, match=r"M\.number2"):
        check_everything(rust, reference)
    del cls.b
    with pytest.raises(AssertionError, match=r"M in m\.proto"):
        check_everything(rust, reference)
