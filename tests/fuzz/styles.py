"""Each style's ways to parse, and to use what was parsed. All are public API."""

import contextlib
import functools
import io
import re
from collections.abc import Mapping, Sequence


def _delimited(data):
    """With a length in front, as a varint of three bytes."""
    size = len(data)
    return bytes([size & 0x7F | 0x80, size >> 7 & 0x7F | 0x80, size >> 14]) + data


def _elements(value):
    if isinstance(value, Mapping):
        return [value[key] for key in value]
    is_list = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    return value if is_list else [value]


class Java:
    def __init__(self, output):
        self.library = library = output.module("java.com.google.protobuf")
        self.json = output.module("java.com.google.protobuf.util").JsonFormat
        invalid = library.InvalidProtocolBufferException
        illegal = output.module("java.java.lang").IllegalArgumentException
        self.refusals = {
            "binary": invalid,
            "json": invalid,
            "text": library.TextFormat.ParseException,
        }
        self.no_json_form = (invalid, illegal)
        self.uses = [str, self.print_json, self.read_fields, self.copy]

    def parse(self, sample, form, data, way):
        cls, library = sample.java_class, self.library
        if form == "binary":
            match way % 4:
                case 0:
                    return cls.parseDelimitedFrom(io.BytesIO(_delimited(data)))
                case 1:
                    return cls.parseFrom(library.CodedInputStream.newInstance(data))
                case 2:
                    return cls.newBuilder().mergeFrom(data).buildPartial()
            return cls.parseFrom(data)
        text, builder = data.decode(errors="surrogateescape"), cls.newBuilder()
        if form == "text":
            options = library.TextFormat.Parser.newBuilder()
            parser = options.setAllowUnknownFields(way % 2 == 0).build()
        else:
            parser = self.json.parser()
            parser = parser.ignoringUnknownFields() if way % 2 else parser
        parser.merge(text, builder)
        return builder.buildPartial()

    def encode(self, message):
        return message.toByteArray()

    def print_json(self, message):
        with contextlib.suppress(*self.no_json_form):
            self.json.printer().print(message).encode()

    def copy(self, message):
        hash(message.newBuilderForType().mergeFrom(message).buildPartial())
        message.findInitializationErrors()

    def read_fields(self, message):
        for getter in _java_getters(type(message)):
            for each in _elements(getter(message)):
                if isinstance(each, self.library.Message) and each.getSerializedSize():
                    self.read_fields(each)
        message.getUnknownFields().asMap()


@functools.cache
def _java_getters(cls):
    """Those of the schema's fields that take no argument, but for their synonyms."""
    or_builder = next(each for each in cls.__mro__ if "OrBuilder" in each.__name__)
    return [
        getattr(cls, name)
        for name, method in vars(or_builder).items()
        if re.match("get(?!.*OrBuilder)", name)
        and method.__code__.co_argcount == 1
        and not hasattr(cls, f"{name}Map")
    ]


class Rust:
    def __init__(self, output):
        self.prost = prost = output.module("rust.prost")
        self.refusals = {"binary": prost.DecodeError, "json": prost.DecodeError}
        self.uses = [repr, self.print_json, self.read_fields, self.copy]

    def parse(self, sample, form, data, way):
        cls = sample.rust_class
        if form == "json":
            text = data.decode(errors="surrogateescape") if way % 4 > 1 else data
            return cls.from_json(text, ignore_unknown=way % 2 == 1)
        match way % 4:
            case 0:
                return cls.decode_length_delimited(io.BytesIO(_delimited(data)))
            case 1:
                message = cls()
                message.merge(data)
                return message
        return cls.decode(data)

    def encode(self, message):
        return message.encode_to_vec()

    def print_json(self, message):
        with contextlib.suppress(self.prost.EncodeError):
            message.to_json().encode()

    def copy(self, message):
        assert message.clone() == message

    def read_fields(self, message):
        for getter in _rust_getters(type(message)):
            for each in _elements(getter(message)):
                if isinstance(each, self.prost.Message):
                    self.read_fields(each)


@functools.cache
def _rust_getters(cls):
    return [each.fget for each in vars(cls).values() if isinstance(each, property)]
