from tests.support import check_typing

PROGRAM = """
import io
from datetime import datetime, timezone
from typing import NoReturn

from generated.rust.google.cloud.tpu.v2 import AcceleratorConfig, accelerator_config
from generated.rust.prost import Message, Vec
from generated.rust.showcase import STOPS, Parcel, Priority, Waybill, parcel
from generated.rust.showcase.geo import Address
from generated.rust.showcase.parcel import Destination, Item
from generated.rust.wkt import ListValue, NullValue, Struct, Value

def unreachable(value: NoReturn) -> NoReturn:
    raise AssertionError(value)

def describe(p: Parcel) -> str:
    match p.destination:
        case Destination.Address(address):
            return address.city
        case Destination.Locker(number):
            return hex(number)
        case parcel.Destination.Depot(name):
            return name
        case Parcel.Destination.HoldUntil(priority):
            return priority.as_str_name()
        case Destination.AlongWith(other):
            return describe(other)
        case None:
            return "nowhere"
        case rest:
            unreachable(rest)

def forgets_a_case(p: Parcel) -> None:
    match p.destination:
        case Destination.Address(_) | Destination.Locker(_) | Destination.Depot(_):
            pass
        case Destination.HoldUntil(_) | None:
            pass
        case rest:
            unreachable(rest)  # wrong

def misreads_a_payload(p: Parcel) -> None:
    match p.destination:
        case Destination.Locker(number):
            number.upper()  # wrong
        case Destination.Address(address):
            address.label  # wrong

def names_every_priority(p: Parcel) -> str:
    match p.priority:
        case Priority.Unspecified | Priority.Standard | Priority.Express:
            return "known"
        case Priority.UnknownValue(number):
            return hex(number)

def forgets_a_priority(p: Parcel) -> None:
    match p.priority:
        case Priority.UnknownValue(_) | Priority.Unspecified | Priority.Standard:
            pass
        case rest:
            unreachable(rest)  # wrong

def size(message: Message) -> int:
    return message.encoded_len()

config = AcceleratorConfig.new().set_type(accelerator_config.Type.V5P).set_topology("2")
p = Parcel(label="a", items=[Item(name="x")], destination=Destination.Locker(1))
p.set_priority("PRIORITY_EXPRESS").set_or_clear_grams(None).set_sender(Address.default())
p.tags = ["a"]
p.tags += ["b"]
p.fees = {"post": 1}
p.fees |= {"tax": 2}
p.items.push(Item.new().set_quantity(2))
p.items[0].quantity += 1
p.offered.push(1)
p.destination = Destination.HoldUntil(Priority.Express)
p.destination = None
buffer = bytearray()
p.encode(buffer)
again: Parcel = Parcel.decode(buffer).clone()
again.merge(io.BytesIO(p.encode_to_vec()))
priority: Priority = p.priority()
known: list[Priority] = list(p.offered())
old: int | None = p.fees.insert("post", 3)
total: int = size(config) + p.grams_or_default() + p.tags.len() + sum(p.fees.values())
if (sender := p.sender) is not None:
    city: str = sender.city

tag: str = p.tags.remove(0)
scan: bytes = p.scans.remove(0)
item: Item = p.items.remove(0)
p.tags.remove("a")
p.items.remove(item)
p.tags.append("a")
p.tags.append(again.tags)
p.sides.remove_value(p.sides.pop(0))
p.offered.remove_value(Priority.Express)

p.items.retain(lambda each: each.quantity > 0)
p.items.sort_by_key(lambda each: each.name)
for each in p.items.iter_mut():
    each.quantity += 1
joined: str = p.tags.join(",")
both: list[str] = p.tags + again.tags + list(p.tags.drain(range(1)))
fee: int = p.fees.entry("a").and_modify(lambda old: old + 1).or_insert(1)
fees: dict[str, int] = p.fees | {"a": 1}
p.pockets.entry("a").or_default().label = "b"
p.priority_by_leg.entry(1).or_insert(2)

p.set_sent_at(datetime.now(timezone.utc)).set_scans(["a", b"b"])
p.sent_at = datetime.now(timezone.utc)
p.scans.push("a")
p.scans[0] = "a"
p.scans += ["a"]
scan = p.scans.join(b",")
json = Struct(fields={"a": 1, "b": [None, "c"], "d": NullValue, "e": Struct()})
json.fields["a"] = {"b": 1.5}
json.fields.insert("a", None)
json.fields.entry("a").or_insert(True).to_python()
json.fields |= {"a": "b"}
ListValue(values=[1, "a"]).values.push(NullValue.NullValue)
Value().set_struct_value({"a": 1}).set_list_value([1]).set_null_value(NullValue)
Value(kind=Value.Kind.StructValue({"a": 1}))

p.sides.iter_mut()  # wrong
p.tags.get_mut(0)  # wrong
p.fees.get_mut("a")  # wrong
p.fees.values_mut()  # wrong
p.sides.join(",")  # wrong
p.fees.entry("a").or_insert("b")  # wrong
p.set_sent_at("2024-02-29T00:00:00Z")  # wrong
p.scans.push(1)  # wrong
Value().set_struct_value([1])  # wrong

def drop_the_first(flags: Vec[bool], numbers: Vec[int]) -> None:
    flags.remove(0)  # wrong
    numbers.remove(0)  # wrong

p.sides.remove(0)  # wrong
p.sides.remove(0.5)  # wrong
p.offered.remove(0)  # wrong
p.offered.remove(Priority.Express)  # wrong
Waybill()[STOPS].remove(0)  # wrong
p.tags.remove(b"a")  # wrong
p.tags.remove_value(0)  # wrong
p.tags.push(again.tags)  # wrong
p.set_grams("heavy")  # wrong
p.set_sender(None)  # wrong
p.label = 1  # wrong
p.lable = "a"  # wrong
p.tags = [1]  # wrong
p.items.push(p)  # wrong
p.fees.insert(1, 1)  # wrong
p.destination = 5  # wrong
Parcel(grams="heavy")  # wrong
Parcel.decode("text")  # wrong
Destination.Locker("one")  # wrong
again.sender.city  # wrong
again.grams + 1  # wrong
again.address().city  # wrong
again.items.first().name  # wrong
again.pockets.get("a").label  # wrong
Priority.from_i32(1).as_str_name()  # wrong
"""


def test_checkers_accept_ported_code_and_refuse_mistakes(tmp_path):
    check_typing(PROGRAM, tmp_path)
