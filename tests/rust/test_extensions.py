import pytest

from generated.rust.showcase import ROUTE, STOPS, Parcel, Waybill

SCHEMA = {
    "base.proto": """syntax = "proto2"; package late;
        message Host { optional Host inner = 1; extensions 5 to 6; }""",
    "more.proto": """syntax = "proto2"; package late; import "base.proto";
        extend Host { optional int32 extra = 5 [default = 3]; }
        message Guest { extend Host { optional Host name = 6; } }""",
}


def test_an_extension_is_like_a_field():
    waybill = Waybill(number="n")
    assert (waybill[ROUTE], waybill[STOPS]) == (None, [])
    waybill[ROUTE] = "r"
    waybill[STOPS] = [1]
    waybill[STOPS].push(2)
    data = b"\x0a\x01n\xa2\x06\x01r\xa8\x06\x01\xa8\x06\x02"
    assert waybill == Waybill.decode(data) == Waybill.decode(waybill.encode_to_vec())
    assert repr(waybill).endswith('[showcase.route]: "r", [showcase.stops]: [1, 2] }')
    assert ROUTE in waybill and STOPS in waybill
    waybill[ROUTE] = None
    del waybill[STOPS]
    assert ROUTE not in waybill and STOPS not in waybill
    assert waybill == Waybill(number="n")


def test_a_wrong_value_changes_nothing():
    waybill = Waybill()
    waybill[STOPS] = [1]
    with pytest.raises(TypeError):
        waybill[STOPS] = [2, "x"]
    assert waybill[STOPS] == [1]
    with pytest.raises(TypeError, match="Waybill"):
        ROUTE.get_or_default(Parcel())


def test_an_extension_loaded_after_the_parse(generate):
    late = generate(SCHEMA, "rust").module("rust.late")
    data = b"\x0a\x04\x28\x08\x78\x01\x28\x07"
    early, untouched = late.Host.decode(data), late.Host.decode(data)
    inner = early.inner
    assert (early[late.EXTRA], inner[late.EXTRA]) == (7, 8)
    assert early == untouched
    early[late.EXTRA], inner[late.EXTRA] = 1, 2
    assert early.encode_to_vec() == b"\x0a\x04\x28\x02\x78\x01\x28\x01"


def test_defaults_and_messages(generate):
    late = generate(SCHEMA, "rust").module("rust.late")
    host, name = late.Host(), late.Guest.NAME_
    assert late.EXTRA.get_or_default(host) == 3
    name.get_or_default(host).inner = late.Host()
    assert host == late.Host()
    host[name] = host
    host[name][late.EXTRA] = 1
    assert host.encode_to_vec() == b"\x32\x02\x28\x01"
