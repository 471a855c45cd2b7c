"""What upb does that must never reach a user."""

import pytest

from generated.rust.showcase import Parcel, Scalars
from generated.rust.showcase.geo import Address
from generated.rust.showcase.parcel import Destination, Item

# Ways to store a parcel in a parcel, each with the way to find it again.
PLACES = {
    "setter": (lambda p, v: p.set_replaces(v), lambda p: p.replaces),
    "field": (lambda p, v: setattr(p, "replaces", v), lambda p: p.replaces),
    "list": (lambda p, v: p.set_contents([v, v]), lambda p: p.contents[1]),
    "push": (lambda p, v: p.contents.push(v), lambda p: p.contents[-1]),
    "extend": (lambda p, v: p.contents.extend([v, v]), lambda p: p.contents[-1]),
    "insert": (lambda p, v: p.contents.insert(0, v), lambda p: p.contents[0]),
    "index": (lambda p, v: p.contents.__setitem__(0, v), lambda p: p.contents[0]),
    "slice": (
        lambda p, v: p.contents.__setitem__(slice(None), [v, v]),
        lambda p: p.contents[1],
    ),
    "map": (lambda p, v: p.set_pockets({"a": v, "b": v}), lambda p: p.pockets["b"]),
    "key": (lambda p, v: p.pockets.insert("a", v), lambda p: p.pockets["a"]),
    "update": (lambda p, v: p.pockets.update(a=v, b=v), lambda p: p.pockets["b"]),
    "member": (lambda p, v: p.set_along_with(v), lambda p: p.along_with()),
    "variant": (
        lambda p, v: p.set_destination(Destination.AlongWith(v)),
        lambda p: p.along_with(),
    ),
    "clone_from": (lambda p, v: p.replaces.clone_from(v), lambda p: p.replaces),
}
each_place = pytest.mark.parametrize("place", PLACES)


def full():
    return Parcel(
        label="outer",
        replaces=Parcel(label="replaced"),
        grams=5,
        tags=["a", "b"],
        offered=[1],
        contents=[Parcel(label="first"), Parcel(label="second")],
        fees={"a": 1},
        pockets={"a": Parcel(label="pocket")},
        destination=Destination.AlongWith(Parcel(label="along")),
        insured_cents=9,
    )


@each_place
def test_a_message_stored_into_itself_is_copied(place):
    store, find = PLACES[place]
    parcel = full()
    store(parcel, parcel)
    assert find(parcel) == full()


@each_place
def test_a_message_stored_into_its_descendant_is_copied(place):
    store, find = PLACES[place]
    parcel = Parcel(contents=[full()])
    store(parcel.contents[0], parcel)
    assert find(parcel.contents[0]) == Parcel(contents=[full()])


@each_place
def test_what_is_stored_shares_nothing_with_its_source(place):
    store, find = PLACES[place]
    parcel, source = full(), Parcel(tags=["source"])
    store(parcel, source)
    source.tags.push("later")
    assert find(parcel).tags == ["source"]
    find(parcel).tags.clear()
    assert source.tags == ["source", "later"]


@pytest.mark.parametrize("place", [place for place in PLACES if place != "clone_from"])
def test_an_old_handle_keeps_the_old_value(place):
    store, find = PLACES[place]
    parcel = full()
    store(parcel, Parcel(label="old"))
    old = find(parcel)
    store(parcel, Parcel(label="new"))
    assert old.label == "old"
    old.label = "edited"
    assert find(parcel).label == "new"


@pytest.mark.parametrize("start", [full, Parcel])
@pytest.mark.parametrize(
    "replace",
    [
        lambda p: p.set_tags(["z"]).set_fees({"z": 1}).set_contents([Parcel()]),
        lambda p: p.clone_from(Parcel(tags=["z"], fees={"z": 1}, contents=[Parcel()])),
        lambda p: p.clear(),
    ],
)
@pytest.mark.parametrize("is_nested", [False, True])
def test_an_old_list_or_map_keeps_the_old_value(start, replace, is_nested):
    parcel = Parcel(replaces=start()).replaces if is_nested else start()
    tags, fees, contents = parcel.tags, parcel.fees, parcel.contents
    replace(parcel)
    assert (tags, fees, contents) == (start().tags, start().fees, start().contents)
    after = parcel.clone()
    tags.push("late")
    fees["late"] = 1
    contents.push(Parcel())
    assert parcel == after


def test_clearing_a_view_clears_it_in_its_parent():
    parcel = full()
    parcel.replaces.clear()
    assert parcel.replaces == Parcel()


@pytest.mark.parametrize(
    "name", ["replaces", "tags", "contents", "fees", "pockets", "destination"]
)
def test_self_assignment_and_swaps(name):
    parcel, empty = full(), Parcel()
    setattr(parcel, name, getattr(parcel, name))
    assert parcel == full()
    values = getattr(empty, name), getattr(parcel, name)
    setattr(parcel, name, values[0])
    setattr(empty, name, values[1])
    assert getattr(parcel, name) == getattr(Parcel(), name)
    assert getattr(empty, name) == getattr(full(), name)


def test_swapping_elements():
    parcel = full()
    contents, pockets = parcel.contents, parcel.pockets
    contents[0], contents[1] = contents[1], contents[0]
    pockets["a"], parcel.replaces = parcel.replaces, pockets["a"]
    assert [each.label for each in parcel.contents] == ["second", "first"]
    assert (pockets["a"].label, parcel.replaces.label) == ("replaced", "pocket")


def test_a_list_may_be_made_from_itself():
    parcel = full()
    parcel.tags.extend(parcel.tags)
    parcel.tags = (tag.upper() for tag in parcel.tags)
    parcel.contents = reversed(parcel.contents)
    assert parcel.tags == ["A", "B", "A", "B"]
    assert [each.label for each in parcel.contents] == ["second", "first"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda p: p.set_label(1),
        lambda p: p.set_label("\ud800"),
        lambda p: p.set_grams(2**31),
        lambda p: p.set_priority("SOON"),
        lambda p: p.set_replaces(Address()),
        lambda p: p.set_insured_cents("9"),
        lambda p: p.set_locker(-1),
        lambda p: p.set_address(Item()),
        lambda p: p.set_destination(5),
        lambda p: p.set_tags(["z", 1]),
        lambda p: p.set_offered([2, 2**31]),
        lambda p: p.set_contents([Parcel(), Item()]),
        lambda p: p.tags.extend(["z", 1]),
        lambda p: p.tags.insert(0, 1),
        lambda p: p.tags.__setitem__(slice(None), ["z", 1]),
        lambda p: p.contents.push(None),
        lambda p: p.contents.extend([Parcel(), None]),
        lambda p: p.contents.__setitem__(0, None),
        lambda p: p.set_fees({"z": 1, "y": "2"}),
        lambda p: p.fees.insert("z", "1"),
        lambda p: p.fees.update({"z": 1, 2: 2}),
        lambda p: p.set_pockets({"z": Parcel(), 1: Parcel()}),
        lambda p: p.pockets.insert("a", Item()),
        lambda p: p.pockets.insert(1, Parcel()),
        lambda p: p.clone_from(Scalars()),
    ],
)
def test_an_edit_that_raises_changes_nothing(edit):
    parcel = full()
    tags, replaces = parcel.tags, parcel.replaces
    with pytest.raises((TypeError, ValueError)):
        edit(parcel)
    assert parcel == full()
    tags.push("c")
    replaces.label = "still live"
    assert (parcel.tags[-1], parcel.replaces.label) == ("c", "still live")


def test_a_read_never_writes():
    parcel = Parcel()
    for entries in (parcel.fees, parcel.pockets):
        assert entries.get("a") is entries.remove("a") is None
        assert "a" not in entries and ("a", 0) not in entries.items()
        with pytest.raises(KeyError):
            entries["a"]
    assert parcel.get_priority_by_leg(1) is None
    assert parcel.replaces is parcel.along_with() is parcel.insured_cents is None
    assert "replaces: None" in repr(parcel)
    assert parcel.encode_to_vec() == b""


def test_nothing_reaches_a_clone():
    parcel = full()
    tags, pocket = parcel.tags, parcel.pockets["a"]
    clone, child = parcel.clone(), parcel.replaces.clone()
    tags.clear()
    pocket.label = parcel.replaces.label = "changed"
    assert (clone, child) == (full(), full().replaces)


def test_a_decoded_message_does_not_share_its_buffer():
    buffer = bytearray(Parcel(label="kept").encode_to_vec())
    parcel = Parcel.decode(memoryview(buffer))
    buffer[2:6] = b"lost"
    assert parcel.label == "kept"
