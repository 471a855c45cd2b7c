"""An own style's messages stay flat in memory, and their sub-messages live."""

import pytest
from protostyle.doors import cli

from tests.support import ROOT, check_memory_stays_flat


@pytest.fixture(scope="module")
def output(generate, tmp_path_factory):
    style = tmp_path_factory.mktemp("styles") / "mine"
    assert cli.main(["new-style", str(style)]) == 0
    return generate(ROOT / "protos", style)


@pytest.mark.parametrize(
    "statement",
    ["m.label = text", "child.tags = [text]", "m.depot = text; m.locker = 1"],
)
def test_memory_stays_flat(output, statement):
    setup = f"""
import sys; sys.path.append({str(output.folder)!r})
from mine.showcase import Parcel
text, m = "x" * 1000, Parcel()
m.replaces = Parcel()
child = m.replaces
"""
    check_memory_stays_flat(setup, statement)


def test_sub_messages_stay_live_when_their_parent_moves(output, monkeypatch):
    memory = output.module("mine._shared.upb.memory")
    monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)
    Parcel = output.module("mine.showcase").Parcel
    parcel = Parcel()
    parcel.along_with = parcel.replaces = Parcel()
    parcel.contents, parcel.pockets = [Parcel()] * 2, dict.fromkeys("ab", Parcel())
    replaced = parcel.along_with
    parcel.along_with = Parcel()

    def children(of):
        return [of.replaces, of.along_with, *of.contents, *of.pockets.values()]

    held, original = children(parcel), parcel._pb
    for text in "xy":
        for number, child in enumerate([*held, replaced]):
            child.label = f"{text}{number}"
    assert parcel._pb is not original
    labels = [each.label for each in children(Parcel.from_bytes(parcel.to_bytes()))]
    assert labels == [f"y{number}" for number in range(6)]
    assert replaced.label == "y6"
