"""Random messages, made by Google's runtime without any help from the Rust style."""

import math
import struct

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory
from google.protobuf.descriptor import FieldDescriptor as Field

_INTEGERS = {
    Field.CPPTYPE_INT32: (-(2**31), 2**31 - 1),
    Field.CPPTYPE_INT64: (-(2**63), 2**63 - 1),
    Field.CPPTYPE_UINT32: (0, 2**32 - 1),
    Field.CPPTYPE_UINT64: (0, 2**64 - 1),
}
_FLOATS = [0.0, -0.0, 1.0, 0.1, 1e-4, 1e-5, 1e15, 1e16, math.inf, -math.inf, math.nan]
_CHARACTERS = "ab Z0'\"\\/{}\n\r\t\0\x01\x7f\xa0\xadé\u0301\u200c\u2028日\uffff😀"


def random_float(rng, code):
    """Any bit pattern of the `struct` type `f` or `d`."""
    return struct.unpack(code, rng.randbytes(struct.calcsize(code)))[0]


class Sampler:
    def __init__(self, descriptor_set):
        self.pool = descriptor_pool.DescriptorPool()
        for file in descriptor_pb2.FileDescriptorSet.FromString(descriptor_set).file:
            self.pool.Add(file)
        self.filled = set()
        """The full name of every field that has had a value."""

    def new(self, name):
        return message_factory.GetMessageClass(self.pool.FindMessageTypeByName(name))()

    def sample(self, name, rng, for_json=False):
        """With `for_json`, well-known types keep to the values that JSON can hold."""
        message = self.new(name)
        self._fill(message, rng, 0, for_json)
        return message

    def _fill(self, message, rng, depth, for_json):
        message.SetInParent()
        if for_json and message.DESCRIPTOR.file.package == "google.protobuf":
            return self._fill_well_known(message, rng)
        fields = message.DESCRIPTOR.fields
        count = rng.randint(0, min(len(fields), max(0, 12 - 3 * depth)))
        for field in rng.sample(list(fields), count):
            self.filled.add(field.full_name)
            for child in _set(message, field, rng):
                self._fill(child, rng, depth + 1, for_json)

    def _fill_well_known(self, message, rng):
        nanos = rng.choice([0, 500_000_000, 120_000, rng.randrange(10**9)])
        match message.DESCRIPTOR.name:
            case "Timestamp":
                message.seconds = rng.randint(-62135596800, 253402300799)
                message.nanos = nanos
            case "Duration":
                sign = rng.choice([1, -1])
                message.seconds = sign * rng.choice([0, rng.randint(0, 315576000000)])
                message.nanos = sign * nanos
            case "FieldMask":
                message.paths.extend(
                    rng.sample(["a", "b_c", "d.e_f"], rng.randint(0, 3))
                )
            case "Any":
                message.Pack(self.sample("google.type.Interval", rng, for_json=True))
            case other:
                raise NotImplementedError(other)


def _set(message, field, rng):
    """Give a field a value, and yield the messages in it, which are still empty."""
    target, entry = getattr(message, field.name), field.message_type
    if not field.is_repeated:
        if entry:
            yield target
        else:
            setattr(message, field.name, _scalar(field, rng))
        return
    for _ in range(rng.randint(1, 3)):
        if entry is None:
            target.append(_scalar(field, rng))
        elif not entry.GetOptions().map_entry:
            yield target.add()
        elif entry.fields[1].message_type:
            yield target[_scalar(entry.fields[0], rng)]
        else:
            target[_scalar(entry.fields[0], rng)] = _scalar(entry.fields[1], rng)


def _scalar(field, rng):
    if field.cpp_type in _INTEGERS:
        low, high = _INTEGERS[field.cpp_type]
        return rng.choice([0, 1, low, high, rng.randint(low, high)])
    if enum := field.enum_type:
        # `test_known_gaps.py` has the unknown numbers of closed enums.
        unknown = [] if enum.is_closed else [99, -(2**31)]
        return rng.choice([value.number for value in enum.values] + unknown)
    match field.type:
        case Field.TYPE_BOOL:
            return rng.random() < 0.5
        case Field.TYPE_STRING:
            return "".join(rng.choices(_CHARACTERS, k=rng.randint(0, 5)))
        case Field.TYPE_BYTES:
            return rng.randbytes(rng.randint(0, 4))
    code = "f" if field.type == Field.TYPE_FLOAT else "d"
    return rng.choice([rng.choice(_FLOATS), random_float(rng, code)])
