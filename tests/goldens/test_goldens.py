"""Committed output equals a fresh run. After a wanted change, run `make goldens`."""

import difflib

import pytest

from tests.goldens import contract
from tests.goldens.refresh import STYLES, TOPICS, fresh_files, module_path
from tests.support import BIN, ROOT, Output, check_quality, read_tree, run, write_files

each_topic = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.name)
each_style = pytest.mark.parametrize("style", STYLES)


def golden(topic, style):
    return (topic / f"{style}.py").read_text("utf-8")


def assert_same(name, committed, fresh):
    lines = committed.splitlines(True), fresh.splitlines(True)
    if diff := "".join(difflib.unified_diff(*lines, name, "a fresh run")):
        pytest.fail(f"{diff}\nIf that is wanted, run `make goldens`.", pytrace=False)


@pytest.fixture(scope="module")
def fresh():
    return fresh_files()


@pytest.fixture(scope="module")
def committed(fresh, tmp_path_factory):
    """The goldens as they are committed, with a runtime around them."""
    goldens = {module_path(t, s): golden(t, s) for t in TOPICS for s in STYLES}
    parent = tmp_path_factory.mktemp("goldens")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(parent)
        yield Output(write_files(parent / "small_goldens", {**fresh, **goldens}))


def test_generated_equals_a_fresh_run(generate):
    fresh = read_tree(generate(ROOT / "protos").folder)
    committed = read_tree(ROOT / "generated")
    assert sorted(committed) == sorted(fresh)
    for name, data in fresh.items():
        assert_same(f"generated/{name}", committed[name].decode(), data.decode())


@each_topic
@each_style
def test_small_golden_equals_a_fresh_run(fresh, topic, style):
    name = f"{topic.name}/{style}.py"
    assert_same(name, golden(topic, style), fresh[module_path(topic, style)])


@each_topic
@each_style
def test_small_golden_imports(committed, topic, style):
    package = committed.module(f"{style}.{topic.name}")
    exported = [getattr(package, name) for name in dir(package)]
    assert any(isinstance(each, type) for each in exported)


def test_black_and_the_type_checkers_accept_generated():
    check_quality(ROOT / "generated")


def test_black_and_the_type_checkers_accept_the_small_goldens(committed):
    check_quality(committed.folder)


def test_what_generated_code_relies_on_changes_only_with_the_contract_number():
    listed = contract.LISTING.read_text("utf-8").splitlines()
    assert contract.listing().splitlines() == listed, (
        "Raise CONTRACT in output/contract.py, and run `make goldens`. If only the "
        "example schemas have changed, delete the listing instead."
    )


def test_a_users_ruff_has_nothing_to_say():
    result = run(BIN / "ruff", "check", "--isolated", "--no-cache", ROOT / "generated")
    assert (result.returncode, result.stderr) == (0, ""), result.stdout


def test_each_file_says_that_it_is_generated():
    for name, data in read_tree(ROOT / "generated").items():
        assert b"@generated" in data.partition(b"\n")[0], name
