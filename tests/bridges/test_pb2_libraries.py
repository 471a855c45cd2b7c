"""Libraries that want `google.protobuf` messages, or have their own around them."""

import proto
import protovalidate
import pytest
from google.protobuf import descriptor_pb2, duration_pb2, field_mask_pb2, timestamp_pb2
from google.protobuf.message import Message
from protovalidate._gen.buf.validate import validate_pb

from tests.support import write_files

__protobuf__ = proto.module(package="showcase")


class Scalars(proto.Message):
    an_int64 = proto.Field(proto.INT64, number=4)
    a_string = proto.Field(proto.STRING, number=14)


def test_a_copy_needs_no_class(style):
    parcel = style.parcel(label="a")
    copy = style.to_pb2(parcel)
    assert isinstance(copy, Message)
    assert type(copy) is style.pb2_class(style.showcase.Parcel)
    assert (copy.DESCRIPTOR.full_name, copy.label) == ("showcase.Parcel", "a")
    back = style.from_pb2(style.showcase.Parcel, copy)
    copy.label = "changed"
    assert style.serialize(parcel) == style.serialize(back) == b"\x0a\x01a"


def test_proto_plus_messages_cross_both_ways(style):
    theirs = Scalars(an_int64=-1, a_string="a")
    ours = style.make(style.showcase.Scalars, an_int64=-1, a_string="a")
    assert style.from_pb2(style.showcase.Scalars, theirs) == ours
    copy = style.to_pb2(ours, Scalars)
    assert type(copy) is Scalars and copy == theirs


def test_another_proto_plus_type_is_refused_by_its_full_name(style):
    expected = r"showcase\.Parcel, got showcase\.Scalars"
    with pytest.raises(TypeError, match=expected):
        style.from_pb2(style.showcase.Parcel, Scalars())
    with pytest.raises(TypeError, match=expected):
        style.to_pb2(style.parcel(), Scalars)
    with pytest.raises(TypeError, match="expected a class, got Scalars"):
        style.to_pb2(style.parcel(), Scalars())


@pytest.fixture(scope="module")
def with_rules(generate, tmp_path_factory):
    """protovalidate ships its schema only as a descriptor."""
    from grpc_tools import protoc

    files = descriptor_pb2.FileDescriptorSet()
    for module in (descriptor_pb2, duration_pb2, field_mask_pb2, timestamp_pb2):
        module.DESCRIPTOR.CopyToProto(files.file.add())
    files.file.add().ParseFromString(validate_pb.desc().proto.to_binary())
    schema = """syntax = "proto3"; package shop; option java_multiple_files = true;
        import "buf/validate/validate.proto";
        message Line { int32 count = 1 [(buf.validate.field).int32.gt = 0]; }
        message Order { repeated Line lines = 1; }"""
    folder = write_files(
        tmp_path_factory.mktemp("rules"),
        {"rules.binpb": files.SerializeToString(), "shop.proto": schema},
    )
    arguments = [f"--descriptor_set_in={folder}/rules.binpb", f"-I{folder}"]
    arguments += ["--include_imports", f"-o{folder}/shop.binpb", "shop.proto"]
    assert protoc.main(["protoc", *arguments]) == 0
    return generate(folder / "shop.binpb")


def test_protovalidate_finds_the_schemas_rules(style, with_rules):
    order = with_rules.module(f"{style.name}.shop").Order
    protovalidate.validate(style.to_pb2(style.make(order, lines=[{"count": 1}])))
    wrong = style.to_pb2(style.make(order, lines=[{"count": 1}, {}]))
    (violation,) = protovalidate.collect_violations(wrong)
    assert violation.proto.rule_id == "int32.gt"
