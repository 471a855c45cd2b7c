"""An interrupt, wherever it lands in a write, leaves a message that loses no write."""

import itertools
import sys

import pytest

from generated.java._shared.upb import memory as java_memory
from generated.java.com.example.showcase import Parcel as JavaParcel
from generated.rust._shared.upb import memory as rust_memory
from generated.rust.showcase import Parcel


@pytest.fixture(autouse=True)
def always_moving(monkeypatch):
    for memory in (java_memory, rust_memory):
        monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)


def is_interrupted(write, message, at):
    """Raise as Ctrl-C would, when the write starts or ends its call number `at`."""
    events = itertools.count()

    def interrupt(frame, event, argument):
        if event in ("call", "c_return") and next(events) == at:
            raise KeyboardInterrupt

    try:
        sys.setprofile(interrupt)
        write(message)
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


def interrupted_everywhere(make, write):
    for at in itertools.count():
        message = make()
        if not is_interrupted(write, message, at):
            assert at > 3
            return
        yield message


def parts_of(parcel):
    singles = [parcel.replaces, parcel.along_with(), *parcel.pockets.values()]
    return [*parcel.contents, *(each for each in singles if each is not None)]


def rust_parcel():
    leaf = Parcel(label="old")
    parcel = Parcel(label="old", replaces=leaf, contents=[leaf, leaf], tags=["old"])
    parcel.set_pockets({"a": leaf}).set_along_with(leaf)
    assert len(parts_of(parcel)) == 5 and parcel.tags == ["old"]
    return parcel


@pytest.mark.parametrize(
    "statement",
    [
        "m.label = 'new'",
        "m.replaces.label = 'new'",
        "m.replaces = Parcel()",
        "m.replaces = None",
        "m.set_depot('new')",
        "m.tags = ['new']",
        "m.contents = [Parcel()]",
        "m.contents.push(Parcel())",
        "m.contents.insert(0, Parcel())",
        "m.contents[0] = Parcel()",
        "del m.contents[0]",
        "m.pockets['a'] = Parcel()",
        "m.pockets = {'b': Parcel()}",
    ],
)
def test_rust_style(statement):
    code = compile(statement, "<write>", "exec")

    def write(parcel):
        exec(code, {"m": parcel, "Parcel": Parcel})

    for parcel in interrupted_everywhere(rust_parcel, write):
        parts = parts_of(parcel)
        for number, part in enumerate(parts):
            part.grams = number
        parcel.tags.push("later")
        saved = Parcel.decode(parcel.encode_to_vec())
        assert [part.grams for part in parts_of(saved)] == list(range(len(parts)))
        assert saved.tags[-1] == "later"


def test_java_style():
    def make():
        builder = JavaParcel.newBuilder().setLabel("old")
        return builder, builder.getReplacesBuilder(), builder.addContentsBuilder()

    def write(builders):
        builders[0].setLabel("new")

    for builder, single, element in interrupted_everywhere(make, write):
        single.setGrams(1)
        element.setGrams(2)
        built = builder.build()
        assert built.getReplaces().getGrams() == 1
        assert built.getContents(0).getGrams() == 2
