"""Uses one style's output through its public names alone.

No naming rule is repeated here. A type is found by walking the public packages, and a
field by the declaration in its getter's docstring; the bytes then prove that claim.
"""

import inspect
import re
from importlib import import_module

from tests.hard_schemas.reference import is_map, sample_key

_DECLARATION = re.compile(r"^ *`[^`=]* \w+ = (\d+)(?: \[default = .*\])?;`$", re.M)


def public_values(package):
    """All that can be reached from a package by `dir` and attribute access."""
    found, pending = {}, [package]
    while pending:
        value = pending.pop()
        if id(value) in found:
            continue
        found[id(value)] = value
        if inspect.ismodule(value):
            pending += (getattr(value, name) for name in dir(value))
        elif isinstance(value, type):
            pending += (v for name, v in vars(value).items() if name[:2] != "__")
    return list(found.values())


def _documented_getters(cls):
    """The one getter of each field number, as a name."""
    getters = {}
    for name, member in vars(cls).items():
        # A Rust field that shares its name with a function is documented here.
        name = name.removeprefix("_get_")
        if not name.startswith("__") and not isinstance(member, type):
            for number in _DECLARATION.findall(member.__doc__ or ""):
                assert getters.setdefault(int(number), name) == name
    return getters


def _by_name(values, base, name_of):
    """The generated subclasses of `base`, of which no two stand for one type."""
    found = {}
    for value in values:
        is_subclass = isinstance(value, type) and issubclass(value, base)
        if is_subclass and "._runtime." not in value.__module__:
            assert found.setdefault(name_of(value), value) is value
    return found


class Java:
    def __init__(self, root):
        library = import_module(f"{root}.java.com.google.protobuf")
        self._json = import_module(f"{root}.java.com.google.protobuf.util").JsonFormat
        values = public_values(import_module(f"{root}.java"))
        values.remove(library.DynamicMessage)  # It stands for no type of the schema.

        def name_of(value):
            return value.getDescriptor().getFullName()

        self.messages = _by_name(values, library.Message, name_of)
        self.enums = _by_name(values, library.ProtocolMessageEnum, name_of)
        self.extensions = {
            name_of(each): each
            for each in values
            if isinstance(each, library.Extension)
        }

    def getters(self, cls):
        return _documented_getters(cls.__bases__[0])

    def check_enum(self, cls, values):
        members = [m for m in cls.__members__.values() if m.value is not None]
        declared = [value.number for value in values]
        assert [member.getNumber() for member in members] == declared
        for value in values:
            assert cls.forNumber(value.number).getNumber() == value.number

    def value(self, field, sample):
        if field.message_type:
            builder = self.messages[field.message_type.full_name].newBuilder()
            return builder.mergeFrom(sample.SerializePartialToString()).buildPartial()
        if field.enum_type:
            return self.enums[field.enum_type.full_name].forNumber(sample)
        return sample

    def write(self, cls, getter, field, value):
        builder = cls.newBuilder()
        if field.is_extension:
            method = builder.addExtension if field.is_repeated else builder.setExtension
            method(self.extensions[field.full_name], value)
        elif is_map(field):
            getattr(builder, f"put{getter[3:-3]}")(sample_key(field), value)
        elif field.is_repeated:
            getattr(builder, f"add{getter[3:-4]}")(value)
        else:
            getattr(builder, f"set{getter[3:]}")(value)
        return builder.buildPartial()

    def read(self, message, getter, field):
        if field.is_extension:
            return message.getExtension(self.extensions[field.full_name])
        return getattr(message, getter)()

    def encode(self, message):
        return bytes(message.toByteArray())

    def decode(self, cls, data):
        return cls.newBuilder().mergeFrom(data).buildPartial()

    def through_json(self, message):
        builder = message.newBuilderForType()
        self._json.parser().merge(self._json.printer().print(message), builder)
        return builder.buildPartial()


class Rust:
    def __init__(self, root):
        runtime = import_module(f"{root}.rust._runtime")
        values = public_values(import_module(f"{root}.rust"))
        self.messages = _by_name(values, runtime.Message, lambda c: c.full_name())
        self.enums = _by_name(values, runtime.Enum, lambda c: c._descriptor.full_name)
        keys = (runtime.Extension, runtime.RepeatedExtension)
        self.extensions = {repr(v)[1:-1]: v for v in values if isinstance(v, keys)}
        self._setters = {}

    def getters(self, cls):
        for name, member in vars(cls).items():
            if claim := re.match(r"\s*(?:Sets|Makes) `(\w+)`", member.__doc__ or ""):
                assert self._setters.setdefault((cls, claim[1]), name) == name
        return _documented_getters(cls)

    def check_enum(self, cls, values):
        numbers = list(dict.fromkeys(value.number for value in values))
        assert [int(variant) for variant in cls] == numbers
        for value in values:
            assert cls.from_str_name(value.name) == value.number

    def value(self, field, sample):
        if field.enum_type:
            return self.enums[field.enum_type.full_name](sample)
        if not field.message_type:
            return sample
        if field.message_type.file.name == "google/protobuf/wrappers.proto":
            return sample.number1
        cls = self.messages[field.message_type.full_name]
        return cls.decode(sample.SerializePartialToString())

    def write(self, cls, getter, field, value):
        if field.is_repeated:
            value = {sample_key(field): value} if is_map(field) else [value]
        message = cls.new()
        if field.is_extension:
            message[self.extensions[field.full_name]] = value
            return message
        getattr(message, self._setters[cls, getter])(value)
        if not self._is_method(cls, getter):
            assigned = cls.new()
            setattr(assigned, getter, value)
            assert assigned == message
            assert getattr(cls(**{getter: value}), getter) == getattr(message, getter)
        return message

    def read(self, message, getter, field):
        if field.is_extension:
            return message[self.extensions[field.full_name]]
        value = getattr(message, getter)
        return value() if self._is_method(type(message), getter) else value

    def _is_method(self, cls, getter):
        """A member of a oneof is."""
        return getattr(cls, self._setters[cls, getter]).__doc__.lstrip()[:5] == "Makes"

    def encode(self, message):
        return bytes(message.encode_to_vec())

    def decode(self, cls, data):
        return cls.decode(data)

    def through_json(self, message):
        return type(message).from_json(message.to_json())


STYLES = {"java": Java, "rust": Rust}
