import copy
import pickle

import pytest

from generated.rust.prost import UnknownEnumValue
from generated.rust.showcase import Parcel, Priority, Waybill, waybill


def test_prost_helpers():
    assert Priority.try_from(2) is Priority.from_i32(2) is Priority.Express
    assert Priority.is_valid(2) and not Priority.is_valid(99)
    assert Priority.from_i32(99) is None
    with pytest.raises(UnknownEnumValue, match=r"^unknown enumeration value 99$"):
        Priority.try_from(99)
    assert Priority.Express.as_str_name() == "PRIORITY_EXPRESS"
    assert Priority.from_str_name("PRIORITY_EXPRESS") is Priority.Express
    assert Priority.from_str_name("Express") is None
    assert waybill.Payer.default() is waybill.Payer.Sender


def test_name_and_value_are_pythons_and_calling_them_is_rusts():
    variant = Priority.Express
    assert (variant.name, variant.value) == ("Express", 2)
    assert (variant.name(), variant.value()) == ("PRIORITY_EXPRESS", 2)
    assert f"{variant} {variant:?} {variant:d}" == "PRIORITY_EXPRESS Express 2"


def test_from_takes_a_number_or_a_name():
    assert Priority.from_(1) is Priority.from_("PRIORITY_STANDARD") is Priority.Standard
    with pytest.raises(ValueError, match="has no value 'SOON'"):
        Priority.from_("SOON")


@pytest.mark.parametrize("wrong", [waybill.Payer.Sender, True, 1.0])
def test_another_type_is_refused(wrong):
    with pytest.raises(TypeError, match="expected Priority"):
        Parcel(priority=wrong)


def test_an_unknown_number_is_kept_but_not_cached():
    unknown = Parcel.decode(Parcel(priority=99).encode_to_vec()).priority
    assert isinstance(unknown, Priority)
    assert (unknown.name(), unknown.value()) == (None, 99)
    assert str(unknown) == repr(unknown) == "99"
    assert unknown is not Priority.from_(99)
    assert pickle.loads(pickle.dumps(unknown)) == copy.copy(unknown) == 99


def test_a_closed_enum_refuses_an_unknown_number():
    with pytest.raises(ValueError):
        Waybill(payer=99)


def test_a_list_of_enums():
    parcel = Parcel(offered=[Priority.Standard, 99])
    parcel.push_offered(Priority.Express)
    parcel.offered.push(1)
    assert parcel.offered == [1, 99, 2, 1]
    assert list(parcel.offered()) == [1, 2, 1]
    assert parcel.offered[2] is Priority.Express


def test_a_map_of_enums():
    parcel = Parcel(priority_by_leg={1: 99})
    assert parcel.get_priority_by_leg(1) is parcel.get_priority_by_leg(2) is None
    assert parcel.insert_priority_by_leg(1, Priority.Standard) is None
    assert parcel.insert_priority_by_leg(1, Priority.Express) is Priority.Standard
    assert parcel.get_priority_by_leg(1) is Priority.Express
    assert parcel.priority_by_leg == {1: 2}


def test_the_getter_gives_the_declared_default_for_an_unknown_number(generate):
    schema = {
        "open.proto": """syntax = "proto3"; package p;
            enum Size { SMALL = 0; MEDIUM = 1; LARGE = 2; }""",
        "old.proto": """syntax = "proto2"; package p; import "open.proto";
            message Box {
              enum Closed { A = 1; B = 2; }
              required Size size = 1 [default = LARGE];
              required Size plain = 2;
              required Size in = 3 [default = MEDIUM];
              optional Size maybe = 4 [default = MEDIUM];
              required Closed closed = 5 [default = B];
            }""",
    }
    p = generate(schema, "rust").module("rust.p")
    box = p.Box.decode(bytes.fromhex("0809 1009 1809 2009 2809"))
    assert box.size == box.plain == box.in_ == box.maybe == 9
    assert box.size() is p.Size.Large and box.plain() is p.Size.Small
    assert box.in_() is box.maybe() is box.maybe_or_default() is p.Size.Medium
    assert box.closed() is p.Box.Closed.B
    assert box.set_plain(box.size).plain() is p.Size.Small
    assert box.set_size(0).size() is p.Size.Small


def arm_of(value):
    match value:
        case waybill.Payer.UnknownValue(_):
            return "another enum's"
        case Priority.UnknownValue(number):
            return number + 1000
        case Priority.Express:
            return "express"
    return "no arm"


def test_an_unknown_number_has_a_pattern():
    read = Parcel.decode(bytes([16, 9])).priority
    values = [read, Priority.Express, Priority.Unspecified, 9, waybill.Payer.from_(9)]
    arms = [1009, "express", "no arm", "no arm", "another enum's"]
    assert list(map(arm_of, values)) == arms
    assert Parcel(priority=Priority.UnknownValue(9)).priority == read
    with pytest.raises(ValueError, match=r"^2 is Priority\.Express$"):
        Priority.UnknownValue(2)


def test_a_variant_keeps_the_name_unknown_value(generate):
    schema = {"e.proto": 'syntax = "proto3"; package p; enum E { UNKNOWN_VALUE = 0; }'}
    enum = generate(schema, "rust").module("rust.p").E
    assert enum.UnknownValue is enum.from_(0)
