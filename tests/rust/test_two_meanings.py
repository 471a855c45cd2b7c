"""A method of both `Vec` and `list` gives Rust's result, or raises and names both."""

import numpy
import pytest

from generated.rust.showcase import Parcel
from generated.rust.showcase.parcel import Item
from tests.rust.every_kind import TYPES

NUMBERS = [n for n in TYPES if not n.endswith(("string", "bytes", "leaf", "unit"))]
OTHERS = {
    "string": ["c", "a", "b"],
    "bytes": [b"\2", b"\0", b"\1"],
    "boxed_string": ["c", "a", "b"],
    "boxed_bytes": [b"\2", b"\0", b"\1"],
}


@pytest.mark.parametrize("name", NUMBERS)
def test_remove_is_ambiguous_on_numbers(list_of, name):
    field = list_of(name, [1, 0, 1])
    for argument in (0, field[0], 9):
        with pytest.raises(TypeError, match=r"pop\(i\).*remove_value\(v\)"):
            field.remove(argument)
    assert field.remove_value(1) is None
    assert field == [0, 1]
    assert (field.pop(0), field) == (0, [1])
    with pytest.raises(ValueError, match="0 is not in the list"):
        field.remove_value(0)


@pytest.mark.parametrize("name", OTHERS)
def test_remove_takes_an_index_or_a_value_elsewhere(list_of, name):
    first, second, third = OTHERS[name]
    field = list_of(name, OTHERS[name])
    for index in (3, -1):
        with pytest.raises(IndexError, match="removal index"):
            field.remove(index)
    assert (field.remove(0), field) == (first, [second, third])
    assert (field.remove(third), field) == (None, [second])
    assert (field.remove(numpy.int64(0)), field) == (second, [])


def test_a_removed_struct_is_no_longer_part_of_the_list():
    items = Parcel(items=[Item(name="a"), Item(name="b")]).items
    removed = items.remove(0)
    removed.quantity = 1
    assert (removed, items) == (Item(name="a", quantity=1), [Item(name="b")])


@pytest.mark.parametrize("index", [2, -1])
def test_insert_raises_where_rust_panics(index):
    tags = Parcel(tags=["a"]).tags
    with pytest.raises(IndexError, match=r"insert\(i, v\).*xs\[i:i\] = \[v\]"):
        tags.insert(index, "b")
    tags.insert(1, "c")
    assert tags == ["a", "c"]


def test_pop_of_nothing_names_both_spellings():
    with pytest.raises(IndexError, match=r"Python's pop\(\).*pop\(\) if xs else None"):
        Parcel().tags.pop()


@pytest.mark.parametrize(
    ("name", "values"),
    [("int32", [1, 2]), ("color", [1, 2]), ("boxed_bool", [True]), *OTHERS.items()],
)
def test_append_of_a_list_moves_its_elements(list_of, name, values):
    field = list_of(name, [])
    for source in (list_of(name, values), list(values)):
        with pytest.raises(TypeError):
            field.push(source)
        field.append(source)
        assert source == []
    field.append(values[0])
    assert field == [*values, *values, values[0]]


def test_a_failed_append_moves_nothing():
    tags, source = Parcel(tags=["a"]).tags, ["b", 1]
    with pytest.raises(TypeError, match="takes a list of str"):
        tags.append(source)
    with pytest.raises(ValueError, match="into itself"):
        tags.append(tags)
    assert (tags, source) == (["a"], ["b", 1])
