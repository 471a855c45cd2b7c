import pickle

import pytest

from generated.rust.showcase import Parcel, Priority
from generated.rust.showcase.geo import Address
from generated.rust.showcase.parcel import Destination
from generated.rust.tensorflow import attr_value

CASES = [
    ("address", Destination.Address, Address(city="Oslo")),
    ("locker", Destination.Locker, 0),
    ("depot", Destination.Depot, "north"),
    ("hold_until", Destination.HoldUntil, Priority.Express),
    ("along_with", Destination.AlongWith, Parcel()),
]


@pytest.mark.parametrize(("member", "variant", "payload"), CASES)
def test_each_member_replaces_the_others(member, variant, payload):
    parcel = getattr(Parcel().set_locker(5), f"set_{member}")(payload)
    assert parcel == Parcel(destination=variant(payload))
    assert Parcel.decode(parcel.encode_to_vec()).destination == variant(payload)
    assert isinstance(parcel.destination, Destination)
    assert parcel.destination.value == payload
    for other, _, _ in CASES:
        assert getattr(parcel, other)() == (payload if other == member else None)
    assert pickle.loads(pickle.dumps(parcel.destination)) == variant(payload)
    assert parcel.set_destination(None).destination is None


def test_match_takes_a_variant_apart():
    def describe(parcel):
        match parcel.destination:
            case Destination.Address(Address(city=city)):
                return city
            case Destination.Locker(number):
                return number
            case None:
                return "nowhere"

    assert describe(Parcel().set_address(Address(city="Oslo"))) == "Oslo"
    assert describe(Parcel().set_locker(7)) == 7
    assert describe(Parcel()) == "nowhere"


def test_a_message_payload_is_live_until_it_is_cloned():
    parcel = Parcel().set_address(Address())
    clone = parcel.destination.clone()
    parcel.destination.value.city = "Oslo"
    assert (parcel.address().city, clone.value.city) == ("Oslo", "")


def test_a_variant_holds_what_the_field_would():
    assert Destination.HoldUntil(2).value is Priority.Express
    assert repr(attr_value.Value.F(0.1)) == "F(0.1)"
    assert attr_value.Value.I(1) != attr_value.Value.B(True)
    with pytest.raises(ValueError):
        Destination.Locker(-1)
    with pytest.raises(TypeError):
        Destination.Address(Parcel())


def test_writes_that_would_be_lost_raise():
    parcel = Parcel().set_locker(1)
    with pytest.raises(AttributeError):
        parcel.destination.value = 2
    with pytest.raises(AttributeError):
        parcel.locker = 2
    with pytest.raises(TypeError, match="a variant of Destination"):
        parcel.destination = attr_value.Value.I(1)
