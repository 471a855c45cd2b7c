"""A value is compared as the field would hold it: an f32 as an f32, as in Rust."""

import pytest

SAME = [
    ("float", 0.1, 0.10000001),
    ("float", 16777217, 16777218),
    ("boxed_float", 0.1, 0.10000001),
    ("color", "GREEN", "BLUE"),
    ("double", 0.1, 0.10000000149011612),
    ("boxed_double", 0.1, 0.10000000149011612),
]


@pytest.mark.parametrize(("name", "value", "other"), SAME)
def test_in_a_list(list_of, name, value, other):
    field = list_of(name, [0, value, value])
    assert field.contains(value) and value in field
    assert field == [0, value, value] and [0, value, value] == field
    assert (field.index(value), field.index(value, 2), field.count(value)) == (1, 2, 2)
    assert not field.contains(other) and field != [0, value, other]
    for stranger in (None, "text", 10**400):
        assert stranger not in field and field != [0, value, stranger]
    field.remove_value(value)
    assert field.eq([0, value]) and field.ne([0])


@pytest.mark.parametrize(("name", "value", "other"), SAME)
def test_in_a_map(kinds, name, value, other):
    field = getattr(kinds.Maps(**{f"a_{name}": {"k": value}}), f"a_{name}")
    assert field == {"k": value} and {"k": value} == field
    assert value in field.values() and ("k", value) in field.items()
    assert field != {"k": other} and field != {"j": value}
    assert other not in field.values() and ("k", other) not in field.items()


@pytest.mark.parametrize(("name", "value", "other"), SAME)
def test_in_a_oneof(kinds, name, value, other):
    variant = getattr(kinds.Choice.Kind, f"A{name.title().replace('_', '')}")
    stored = getattr(kinds.Choice(), f"set_a_{name}")(value).kind
    assert stored == variant(value) != variant(other)
    assert hash(stored) == hash(variant(value))


def test_the_unit_is_an_empty_struct(list_of):
    field = list_of("unit", [()])
    assert field == [()] and field.contains(())
