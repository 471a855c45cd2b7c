"""Chooses the share of googleapis to try, and reports it with what each step cost."""

import os
import random
import tarfile

import pytest

from tests.support import ROOT, run

_FILES_IN_ARCHIVE = 2951


@pytest.fixture(scope="session")
def report(pytestconfig):
    """Prints a line at once, whether the test passes or not."""
    capture = pytestconfig.pluginmanager.getplugin("capturemanager")

    def show(line):
        with capture.global_and_fixture_disabled():
            print(f"\n{line}", flush=True)

    return show


@pytest.fixture(scope="session")
def seed(report):
    """SEED, or else the commit: each commit tries a new share, a rerun the same."""
    head = ["git", "rev-parse", "HEAD"]
    seed = os.environ.get("SEED") or run(*head, cwd=ROOT, check=True).stdout[:8]
    report(f"To repeat: make large SHARE={os.environ.get('SHARE', 'all')} SEED={seed}")
    return seed


@pytest.fixture(scope="session")
def googleapis(corpus, tmp_path_factory):
    """The include root."""
    folder = tmp_path_factory.mktemp("googleapis")
    with tarfile.open(corpus / "googleapis-large.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def names(googleapis, seed):
    """The files to generate, by their import names."""
    paths = sorted(path.relative_to(googleapis) for path in googleapis.rglob("*.proto"))
    assert len(paths) == _FILES_IN_ARCHIVE
    share = os.environ.get("SHARE", "all")
    if share == "tenth":
        # Whole folders, since names meet within a package and imports stay close by.
        folders = sorted({path.parent for path in paths})
        random.Random(seed).shuffle(folders)
        rank = {folder: place for place, folder in enumerate(folders)}
        paths = sorted(paths, key=lambda path: rank[path.parent])[: len(paths) // 10]
    elif share != "all":
        pytest.fail(f"SHARE is all or tenth, not {share!r}", pytrace=False)
    return [path.as_posix() for path in paths]
