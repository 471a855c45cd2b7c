"""Filled messages, made by Google's runtime without any help from our output."""

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FieldDescriptor as Field


def message_classes(descriptor_set):
    """Dynamic classes by full name, without map entries and the well-known types."""
    pool = descriptor_pool.DescriptorPool()
    pending, classes = [], {}
    for proto in descriptor_pb2.FileDescriptorSet.FromString(descriptor_set).file:
        file = pool.AddSerializedFile(proto.SerializeToString())
        if file.package != "google.protobuf":
            pending += file.message_types_by_name.values()
    for message in pending:
        if not message.GetOptions().map_entry:
            classes[message.full_name] = message_factory.GetMessageClass(message)
            pending += message.nested_types
    return classes


def fill(message, rng):
    """Set every field, and one member of each oneof. Children are present but empty."""
    chosen = [rng.choice(list(oneof.fields)) for oneof in message.DESCRIPTOR.oneofs]
    for field in message.DESCRIPTOR.fields:
        if field.containing_oneof is None or field in chosen:
            _set(message, field, rng)
    return message


def _set(message, field, rng):
    target, child = getattr(message, field.name), field.message_type
    if child is None and field.is_repeated:
        target.extend([_scalar(field, rng), _scalar(field, rng)])
    elif child is None:
        setattr(message, field.name, _scalar(field, rng))
    elif not child.GetOptions().map_entry:
        _make_present(target.add() if field.is_repeated else target)
    elif child.fields[1].message_type:
        _make_present(target[_scalar(child.fields[0], rng)])
    else:
        target[_scalar(child.fields[0], rng)] = _scalar(child.fields[1], rng)


def _make_present(message):
    message.SetInParent()
    if message.DESCRIPTOR.full_name == "google.protobuf.Value":
        message.string_value = "a Value of no kind has no JSON"


def _scalar(field, rng):
    """Never a zero, which would not reach the wire, unless an enum has nothing else."""
    if field.enum_type:
        numbers = [value.number for value in field.enum_type.values if value.number]
        return rng.choice(numbers or [0])
    number = rng.randrange(1, 2**20)
    return {
        Field.TYPE_BOOL: True,
        Field.TYPE_STRING: f"é{number}",
        Field.TYPE_BYTES: b"\xff%d" % number,
        Field.TYPE_FLOAT: number / 4,
        Field.TYPE_DOUBLE: number / 4,
    }.get(field.type, number)
