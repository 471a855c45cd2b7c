"""Answers the runner's requests through one style's public API.

Usage: testee.py STYLE, with the output package `suite` on the path. Only the style's
own exceptions count as a refusal; any other ends the process, which fails the run.
"""

import sys

from suite.rust.conformance import (
    ConformanceRequest,
    ConformanceResponse,
    TestCategory,
    WireFormat,
)
from suite.rust.conformance.conformance_request import Payload


class Java:
    def __init__(self):
        from suite.java.com.google import protobuf
        from suite.java.com.google.protobuf.util import JsonFormat
        from suite.java.com.google.protobuf_test_messages import (
            edition2023,
            editions,
            proto2,
            proto3,
        )
        from suite.java.java.lang import IllegalArgumentException

        self.library, self.json = protobuf, JsonFormat
        classes = [
            proto2.TestMessagesProto2.TestAllTypesProto2,
            proto3.TestMessagesProto3.TestAllTypesProto3,
            editions.proto2.TestMessagesProto2Editions.TestAllTypesProto2,
            editions.proto3.TestMessagesProto3Editions.TestAllTypesProto3,
            edition2023.TestAllTypesEdition2023,
        ]
        self.classes = {cls.getDescriptor().getFullName(): cls for cls in classes}
        invalid = protobuf.InvalidProtocolBufferException
        self.read_errors = (invalid, protobuf.TextFormat.ParseException)
        self.write_errors = (invalid, IllegalArgumentException)
        self.has_text = True

    def read(self, cls, payload, ignore_unknown):
        match payload:
            case Payload.ProtobufPayload(data):
                return cls.parseFrom(data)
            case Payload.TextPayload(text):
                return self.library.TextFormat.parse(text, cls)
            case Payload.JsonPayload(text):
                parser, builder = self.json.parser(), cls.newBuilder()
                if ignore_unknown:
                    parser = parser.ignoringUnknownFields()
                parser.merge(text, builder)
                return builder.build()

    def to_bytes(self, message):
        return message.toByteArray()

    def to_json(self, message):
        return self.json.printer().print(message)

    def to_text(self, message, with_unknown):
        if not with_unknown:
            none = self.library.UnknownFieldSet.getDefaultInstance()
            message = message.toBuilder().setUnknownFields(none).build()
        return self.library.TextFormat.printer().printToString(message)


class Rust:
    def __init__(self):
        from suite.rust import prost
        from suite.rust.protobuf_test_messages import editions, proto2, proto3

        classes = [
            proto2.TestAllTypesProto2,
            proto3.TestAllTypesProto3,
            editions.proto2.TestAllTypesProto2,
            editions.proto3.TestAllTypesProto3,
            editions.TestAllTypesEdition2023,
        ]
        self.classes = {cls.full_name(): cls for cls in classes}
        self.read_errors, self.write_errors = prost.DecodeError, prost.EncodeError
        self.has_text = False

    def read(self, cls, payload, ignore_unknown):
        match payload:
            case Payload.ProtobufPayload(data):
                return cls.decode(data)
            case Payload.JsonPayload(text):
                return cls.from_json(text, ignore_unknown=ignore_unknown)

    def to_bytes(self, message):
        return message.encode_to_vec()

    def to_json(self, message):
        return message.to_json()


def answer(style, request):
    response, wanted = ConformanceResponse(), request.requested_output_format
    if request.message_type == "conformance.FailureSet":
        return response.set_protobuf_payload(b"")
    if ".edition_unstable." in request.message_type:
        return response.set_skipped("this edition is not released")
    uses_text = wanted == WireFormat.TextFormat or request.text_payload() is not None
    if uses_text and not style.has_text:
        return response.set_skipped("this style has no text format")
    lenient = request.test_category == TestCategory.JsonIgnoreUnknownParsingTest
    try:
        cls = style.classes[request.message_type]
        message = style.read(cls, request.payload, lenient)
    except style.read_errors as error:
        return response.set_parse_error(str(error))
    try:
        if wanted == WireFormat.Protobuf:
            return response.set_protobuf_payload(style.to_bytes(message))
        if wanted == WireFormat.Json:
            return response.set_json_payload(style.to_json(message))
        text = style.to_text(message, request.print_unknown_fields)
        return response.set_text_payload(text)
    except style.write_errors as error:
        return response.set_serialize_error(str(error))


def serve(style, requests, responses):
    while prefix := requests.read(4):
        data = requests.read(int.from_bytes(prefix, "little"))
        data = answer(style, ConformanceRequest.decode(data)).encode_to_vec()
        responses.write(len(data).to_bytes(4, "little") + data)
        responses.flush()


if __name__ == "__main__":
    style = {"java": Java, "rust": Rust}[sys.argv[1]]()
    serve(style, sys.stdin.buffer, sys.stdout.buffer)
