"""Lists and maps behave as Python's own do, and answer to Rust's names too."""

import copy
import operator
from collections.abc import MutableMapping, MutableSequence

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generated.rust.showcase import Parcel
from generated.rust.showcase.parcel import Item

INDEX = st.integers(-5, 5)
SLICE = st.builds(
    slice, st.none() | INDEX, st.none() | INDEX, st.sampled_from([None, 2, -1, -2])
)
TEXT = st.sampled_from("abcdef")
LIST_EDITS = st.one_of(
    st.tuples(st.just("append"), TEXT),
    st.tuples(st.sampled_from(["remove", "index", "count", "__contains__"]), TEXT),
    st.tuples(st.just("extend"), st.lists(TEXT, max_size=4)),
    st.tuples(st.sampled_from(["insert", "__setitem__"]), INDEX, TEXT),
    st.tuples(st.just("__setitem__"), SLICE, st.lists(TEXT, max_size=3)),
    st.tuples(st.sampled_from(["__delitem__", "__getitem__"]), INDEX | SLICE),
    st.tuples(st.just("pop"), INDEX),
    st.tuples(st.sampled_from(["reverse", "clear"])),
)


def outcome(target, method, arguments):
    try:
        return getattr(target, method)(*arguments)
    except (IndexError, ValueError) as error:
        return type(error)


@pytest.mark.parametrize(
    ("field", "element"), [("tags", str), ("items", lambda text: Item(name=text))]
)
@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(TEXT, max_size=5), st.lists(LIST_EDITS, max_size=8))
def test_a_list_does_what_a_python_list_does(field, element, start, edits):
    def convert(argument):
        if isinstance(argument, list):
            return list(map(element, argument))
        return element(argument) if isinstance(argument, str) else argument

    model = convert(start)
    parcel = Parcel(**{field: model})
    view = getattr(parcel, field)
    for method, *arguments in edits:
        arguments = list(map(convert, arguments))
        panics = method == "insert" and not 0 <= arguments[0] <= len(model)
        expected = IndexError if panics else outcome(model, method, arguments)
        assert outcome(view, method, arguments) == expected
        assert getattr(parcel, field) == model


def test_a_list_answers_to_the_names_of_vec():
    tags = Parcel().tags
    assert isinstance(tags, MutableSequence)
    assert tags.is_empty() and tags.first() is tags.last() is None
    tags.push("a")
    tags.push("b")
    assert (tags.len(), list(tags.iter()), tags.is_empty()) == (2, ["a", "b"], False)
    assert (tags.first(), tags.last(), tags.get(2)) == ("a", "b", None)
    assert tags.contains("a") and not tags.contains("c")


def test_sort():
    parcel = Parcel(tags=["b", "a"], items=[Item(quantity=1), Item(quantity=2)])
    parcel.tags.sort()
    parcel.items.sort(key=operator.attrgetter("quantity"), reverse=True)
    assert parcel.tags == ["a", "b"]
    assert [item.quantity for item in parcel.items] == [2, 1]


def test_a_string_is_not_a_list_of_letters():
    with pytest.raises(TypeError, match=r"showcase\.Parcel\.tags takes a list"):
        Parcel(tags="fragile")


def test_augmented_assignment_keeps_a_view_live():
    parcel = Parcel()
    tags, fees = parcel.tags, parcel.fees
    parcel.tags += ["a"]
    parcel.fees |= {"a": 1}
    tags.push("b")
    fees["b"] = 2
    assert (parcel.tags, parcel.fees) == (["a", "b"], {"a": 1, "b": 2})


def test_a_map_is_a_dict_in_key_order():
    fees = Parcel(fees=[("c", 3), ("a", 1)]).fees
    assert isinstance(fees, MutableMapping)
    fees.update({"b": 2}, d=4)
    del fees["c"]
    assert list(fees.items()) == [("a", 1), ("b", 2), ("d", 4)]
    assert fees == {"a": 1, "b": 2, "d": 4} != Parcel().fees
    assert 1 not in fees


def test_a_map_answers_to_the_names_of_hash_map():
    fees = Parcel().fees
    assert fees.is_empty()
    assert (fees.insert("a", 1), fees.insert("a", 2)) == (None, 1)
    assert (fees.len(), list(fees.iter())) == (1, [("a", 2)])
    assert fees.contains_key("a")
    assert (fees.remove("a"), fees.remove("a")) == (2, None)


def test_elements_and_map_values_are_live():
    parcel = Parcel(items=[Item()], pockets={"a": Parcel()})
    for item in parcel.items:
        item.quantity = 2
    parcel.pockets["a"].label = "first"
    parcel.pockets.setdefault("b", Parcel()).label = "second"
    assert parcel == Parcel(
        items=[Item(quantity=2)],
        pockets={"a": Parcel(label="first"), "b": Parcel(label="second")},
    )


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda v: v.clone()])
def test_a_copy_of_a_view_shares_nothing(clone):
    parcel = Parcel(items=[Item()], pockets={"a": Parcel()})
    before = parcel.clone()
    clone(parcel.items)[0].name = "changed"
    clone(parcel.pockets)["a"].label = "changed"
    assert parcel == before
