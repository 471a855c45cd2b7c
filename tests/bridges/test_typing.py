from tests.support import check_typing

PROGRAM = """\
from typing import Any

from google.protobuf.timestamp_pb2 import Timestamp
from pydantic import BaseModel

from generated.java.com.example.showcase import Parcel as Java
from generated.rust.showcase import Parcel as Rust


class Order(BaseModel):
    java: Java
    rust: Rust


values: dict[str, Any] = Java.fromDict({"label": "a"}).toDict()
label: str = Rust.from_dict(values).label + Java.fromDict(values).getLabel()
data: bytes = Rust().to_pb2().SerializeToString()
data = Java.getDefaultInstance().toPb2().SerializeToString()
label = Rust.pb2_class().DESCRIPTOR.full_name + Java.pb2Class().DESCRIPTOR.full_name
nanos: int = Rust().to_pb2(Timestamp).nanos
label = Rust().to_json(enum_names=True, proto_names=True, defaults=True)

Rust.from_dict([("label", "a")])  # wrong
Java.fromDict("{}")  # wrong
label = Rust().to_dict()  # wrong
label = Java.getDefaultInstance().toPb2(Timestamp).nanos  # wrong
rust: Rust = Java.fromDict(values)  # wrong
Rust().to_json(True)  # wrong
"""


def test_a_users_code_is_checked(tmp_path):
    check_typing(PROGRAM, tmp_path)
