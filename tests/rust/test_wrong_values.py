"""A wrong value raises an error that names the field and what it takes."""

import re

import pytest

from generated.rust.showcase import Parcel
from generated.rust.showcase.parcel import Destination, Item

TAGS = "tags takes a list of str"
ITEMS = "items takes a list of showcase.Parcel.Item"
FEES = "fees takes a map from str to i64"
POCKETS = "pockets takes a map from str to showcase.Parcel"
LEGS = "priority_by_leg takes a map from i32 to showcase.Priority"


@pytest.mark.parametrize(
    ("edit", "error", "text"),
    [
        (lambda p: p.set_label(1), TypeError, "label takes str"),
        (lambda p: setattr(p, "label", None), TypeError, "label takes str"),
        (lambda p: Parcel(label=1), TypeError, "label takes str"),
        (lambda p: Item(quantity=2**31), ValueError, "Item.quantity takes i32"),
        (lambda p: Item(quantity=0.0), TypeError, "Item.quantity takes i32"),
        (lambda p: p.set_or_clear_note(1), TypeError, "note takes str"),
        (lambda p: p.set_or_clear_grams(2**31), ValueError, "grams takes i32"),
        (lambda p: p.set_priority("SOON"), ValueError, "priority takes showcase.Pri"),
        (lambda p: p.set_sender(p), TypeError, "sender takes showcase.geo.Address"),
        (lambda p: p.set_insured_cents("9"), TypeError, "insured_cents takes i32"),
        (lambda p: p.set_destination(1), TypeError, "destination takes a variant"),
        (lambda p: Destination.Locker(-1), ValueError, "locker takes u32"),
        (lambda p: Destination.Address(p), TypeError, "address takes showcase.geo"),
        (lambda p: p.set_tags(5), TypeError, TAGS),
        (lambda p: p.set_tags([1]), TypeError, TAGS),
        (lambda p: p.tags.push("\ud800"), ValueError, TAGS),
        (lambda p: p.tags.insert(0, None), TypeError, TAGS),
        (lambda p: p.tags.__setitem__(0, 1), TypeError, TAGS),
        (lambda p: p.scans.push(1), TypeError, "scans takes a list of bytes"),
        (lambda p: p.sides.push(10**400), ValueError, "sides takes a list of f32"),
        (lambda p: p.push_offered(1.5), TypeError, "offered takes a list of showcase"),
        (lambda p: p.items.push(p), TypeError, ITEMS),
        (lambda p: p.items.extend([Item(), p]), TypeError, ITEMS),
        (lambda p: p.set_fees(None), TypeError, FEES),
        (lambda p: p.set_fees([1]), TypeError, FEES),
        (lambda p: p.fees.insert(1, 1), TypeError, FEES),
        (lambda p: p.fees.update(a=2**63), ValueError, FEES),
        (lambda p: p.pockets.insert(1, p), TypeError, POCKETS),
        (lambda p: p.set_pockets({"a": Item()}), TypeError, POCKETS),
        (lambda p: p.insert_priority_by_leg(1, "SOON"), ValueError, LEGS),
    ],
)
def test_the_error_names_the_field(edit, error, text):
    with pytest.raises(error, match=re.escape(f"showcase.Parcel.{text}")) as raised:
        edit(Parcel(tags=["a"]))
    assert str(raised.value).count(" takes ") == 1
    assert "built-in operation" not in str(raised.value)


@pytest.mark.parametrize("name", ["tags", "items", "fees"])
def test_an_error_in_the_callers_iterator_is_left_as_it_is(name):
    with pytest.raises(ValueError, match=r"^invalid literal"):
        setattr(Parcel(), name, map(int, ["x"]))
