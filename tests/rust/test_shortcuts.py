"""The quick paths give what the general ones would."""

import array

import pytest

from generated.rust.showcase import Parcel, Priority, Scalars
from generated.rust.showcase.parcel import Item


class Array:
    """Like numpy's: slow to iterate, and quick to list."""

    def __init__(self, listed):
        self.listed = listed

    def tolist(self):
        return self.listed

    def __iter__(self):
        raise AssertionError("read by its elements")


def test_an_array_is_read_at_once():
    parcel = Parcel(sides=Array([1.0]), offered=Array([2]))
    parcel.sides.extend(array.array("f", [2.5]))
    assert (parcel.sides, parcel.offered) == ([1.0, 2.5], [Priority.Express])


@pytest.mark.parametrize("listed", ["ab", 1.0, [["a"]]])
def test_an_array_needs_exactly_one_dimension(listed):
    parcel = Parcel(tags=["kept"])
    with pytest.raises(TypeError, match="tags takes a list of str"):
        parcel.tags = Array(listed)
    assert parcel.tags == ["kept"]


def test_a_wrong_element_leaves_a_list_of_bytes_as_it_was():
    parcel = Parcel(scans=[bytearray(b"a")])
    for edit in (parcel.set_scans, parcel.scans.extend):
        with pytest.raises(TypeError, match="scans takes a list of bytes: got int"):
            edit([b"b", 3])
    assert parcel.scans == [b"a"]


def test_a_loop_over_structs_sees_the_list_change_and_gives_views():
    parcel = Parcel(items=[Item(quantity=3)])
    for item in parcel.items:
        if item.quantity > 1:
            parcel.items.push(Item(quantity=item.quantity - 1))
        item.clear()
    assert parcel.items == [Item()] * 3


def test_a_loop_over_a_map_does_not_bring_back_a_removed_key():
    parcel = Parcel(pockets={"a": Parcel(), "b": Parcel()})
    pairs = iter(parcel.pockets.items())
    next(pairs)
    del parcel.pockets["b"]
    with pytest.raises(KeyError, match="'b' was removed during the loop"):
        next(pairs)
    assert list(parcel.pockets) == ["a"]


def test_structs_stored_without_a_snapshot_are_still_copies():
    parcel = Parcel(items=[Item(name="a"), Item(name="b")])
    first, second = parcel.items
    parcel.items = [second, first, first]
    parcel.items[1].name = "c"
    first.name = "d"
    assert [item.name for item in parcel.items] == ["b", "c", "a"]


def test_every_call_encodes_a_map_in_the_same_order():
    keys = [f"key{number}" for number in range(50)]
    parcels = [Parcel(fees=dict.fromkeys(order, 1)) for order in (keys, keys[::-1])]
    assert len({parcel.encode_to_vec() for parcel in parcels * 2}) == 1


def test_a_constructor_keeps_negative_zero():
    assert Scalars(a_double=-0.0).encode_to_vec() == b"\x09" + bytes(7) + b"\x80"
