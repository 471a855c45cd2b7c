"""What Rust's answers in tests/lines cannot show: views, callbacks and references."""

import pickle

import pytest

from generated.rust._shared.upb import memory
from generated.rust.showcase import Parcel
from generated.rust.showcase.parcel import Item
from generated.rust.wkt import Struct


def filled():
    return Parcel(
        tags=["c", "a", "b"],
        sides=[3, 1, 2],
        items=[Item(name=name) for name in "cab"],
        fees={"a": 1, "b": 2, "c": 3},
        pockets={"a": Parcel(label="a")},
    )


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("uint64", [3, 1, 2]),
        ("string", ["c", "a", "b"]),
        ("bytes", [b"c", b"a", b"b"]),
        ("color", [2, 0, 1]),
        ("boxed_int32", [3, 0, 2]),
        ("boxed_string", ["c", "", "b"]),
    ],
)
def test_each_kind_of_list(list_of, name, values):
    c, a, b = values
    xs = list_of(name, [c, c, a, b, b, a])
    xs.dedup()
    xs.swap(0, 1)
    assert xs == [a, c, b, a]
    assert xs.swap_remove(1) == c
    xs.sort_by_key(lambda each: each != b)
    assert xs == [b, a, a]
    xs.retain(lambda each: each == a)
    assert list(xs.drain()) == [a, a] and xs == []


@pytest.mark.parametrize("method", ["retain", "sort_by_key"])
@pytest.mark.parametrize("name", ["tags", "sides", "items"])
def test_a_failing_callback_changes_no_list(name, method):
    p, answers = filled(), [False, True]
    with pytest.raises(IndexError, match="pop from empty list"):
        getattr(getattr(p, name), method)(lambda _: answers.pop())
    assert p == filled()


def test_a_failing_callback_changes_no_map():
    p = filled()
    for edit in (
        lambda: p.fees.retain(lambda _, fee: 1 / (3 - fee) > 9),
        lambda: p.fees.entry("z").or_insert_with(lambda: 1 // 0),
        lambda: p.fees.entry("a").and_modify(lambda fee: fee // 0),
    ):
        with pytest.raises(ZeroDivisionError):
            edit()
    assert p == filled()


@pytest.mark.parametrize("method", ["retain", "sort_by_key"])
def test_a_callback_may_not_resize_its_list(method):
    p = filled()
    with pytest.raises(RuntimeError, match="changed the length"):
        getattr(p.tags, method)(lambda _: p.tags.push("x"))
    assert p.tags == list("cabxxx")


def test_a_callback_may_move_the_message(monkeypatch):
    monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)
    p = filled().set_label("old")
    p.tags.sort(key=lambda tag: p.set_label(tag).label)
    p.sides.retain(lambda side: p.set_label("x") and side != 1)
    p.items.retain(lambda item: item.set_name(item.name * 2).name != "aa")
    assert (p.tags, p.sides) == (list("abc"), [3, 2])
    assert p.items == [Item(name="cc"), Item(name="bb")]


def test_a_view_goes_with_its_element():
    p = Parcel(contents=[Parcel(label=name, tags=[name]) for name in "abcd"])
    a, b, _, d = p.contents
    tags = a.tags
    p.contents.swap(0, 2)
    assert p.contents.swap_remove(0).label == "c"
    p.contents.retain(lambda each: each.label != "b")
    tags.push("x")
    b.grams = d.grams = 1
    assert Parcel.decode(p.encode_to_vec()).contents == [
        Parcel(label="d", tags=["d"], grams=1),
        Parcel(label="a", tags=["a", "x"]),
    ]


@pytest.mark.parametrize(
    "edit",
    [
        lambda p: p.sides.iter_mut(),
        lambda p: p.tags.get_mut(0),
        lambda p: p.scans.first_mut(),
        lambda p: p.offered.last_mut(),
        lambda p: p.fees.get_mut("a"),
        lambda p: p.fees.values_mut(),
        lambda p: p.fees.entry("a").and_modify(lambda _: None),
    ],
)
def test_there_is_no_reference_to_a_plain_value(edit):
    with pytest.raises(TypeError, match=r"cannot write through a reference .*; write"):
        edit(filled())


def test_a_maps_number_refuses_a_write_that_would_be_lost():
    def count_down(_, fee):
        fee -= 1
        return fee > 0

    p = filled()
    fee = p.fees.entry("a").or_insert(0)
    with pytest.raises(TypeError, match=r"m\[k\] \+= x"):
        fee += 1
    with pytest.raises(TypeError, match=r"m\[k\] \+= x"):
        p.fees.retain(count_down)
    assert p == filled() and p.set_grams(fee).grams == 1
    assert type(fee + 1) is type(pickle.loads(pickle.dumps(fee))) is int


def test_and_modify_does_not_drop_a_new_struct():
    for entries, new in [
        (filled().pockets, Parcel()),
        (Struct(fields={"a": 1}).fields, 2),
    ]:
        with pytest.raises(TypeError, match=r"write m\[k\] = v"):
            entries.entry("a").and_modify(lambda _, new=new: new)


def test_or_default_of_each_kind(kinds):
    maps = kinds.Maps()
    defaults = {"bool": False, "bytes": b"", "color": kinds.Color.Red, "unit": ()}
    defaults |= {"double": 0.0, "boxed_string": "", "leaf": kinds.Leaf()}
    for name, default in defaults.items():
        getattr(maps, f"a_{name}").entry("k").or_default()
        assert getattr(maps, f"a_{name}") == {"k": default}


def test_pythons_operators_share_structs_and_rusts_copies_do_not():
    p = filled()
    p.items.copy()[0].quantity += 1
    (p.items + p.items)[3].quantity += 2
    p.items.to_vec()[0].quantity += 4
    next(p.items.into_iter()).quantity += 8
    assert p.items[0].quantity == 3
    assert p.fees | {"a": 9} == {"a": 9, "b": 2, "c": 3}
    assert {"a": 9, "z": 0} | p.fees == {"a": 1, "b": 2, "c": 3, "z": 0}


def test_a_plain_list_is_still_extended_in_place():
    plain = alias = []
    plain += filled().tags
    assert alias == ["c", "a", "b"]


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (lambda p: p.tags.truncate(-1), ValueError),
        (lambda p: p.tags.drain(1), TypeError),
        (lambda p: p.tags.drain(range(0, 3, 2)), TypeError),
        (lambda p: p.tags.drain(slice(-1, None)), IndexError),
        (lambda p: p.sides.join(","), TypeError),
        (lambda p: p.tags + "ab", TypeError),
        (lambda p: p.fees.entry("z").or_insert("a"), TypeError),
    ],
)
def test_a_wrong_argument_changes_nothing(edit, error):
    p = filled()
    with pytest.raises(error):
        edit(p)
    assert p == filled()
