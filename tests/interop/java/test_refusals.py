"""Mutated payloads are refused in Java's words, with Java's unfinished message."""

import io
import random
import re

import pytest

from tests.fuzz.mutation import mutate

MESSAGES, MUTATIONS = 100, 15
# Java's fast path takes some varints whose tenth byte says that more follow.
ENDLESS = re.compile(rb"[\x80-\xff]{10}")


def refusal(protobuf, parse, source):
    try:
        parse(source)
    except protobuf.InvalidProtocolBufferException as error:
        return error
    return None


@pytest.mark.parametrize(
    "outer_class",
    [
        "kinds.proto2.Proto2",
        "kinds.proto3.Proto3",
        "kinds.edition2024.Edition2024Proto",
    ],
)
def test_same_refusals(bindings, tmp_path, outer_class):
    kinds, chance = bindings("kinds"), random.Random(outer_class)
    protobuf = kinds.find("com.google.protobuf")
    parser = kinds.find(f"{outer_class.rpartition('.')[0]}.AllKinds").parser()
    payloads = [
        mutate(bytes.fromhex(line.split(" ")[1]), chance, is_text=False)
        for line in kinds.run_java("Deterministic", outer_class, MESSAGES)
        for _ in range(MUTATIONS)
    ]
    file = tmp_path / "payloads"
    file.write_text("".join(f"{each.hex()}\n" for each in payloads))
    answers = iter(kinds.run_java("Refusals", outer_class, file))
    refused, other_words, other_messages = 0, [], []
    for data in payloads:
        for parse, source in (
            (parser.parsePartialFrom, data),
            (parser.parsePartialFrom, io.BytesIO(data)),
            (protobuf.UnknownFieldSet.parseFrom, data),
        ):
            words, _, unfinished = next(answers).partition("\t")
            error = refusal(protobuf, parse, source)
            if error is None or not words:
                continue
            refused += 1
            if error.getMessage() != words:
                if "malformed" not in error.getMessage() or not ENDLESS.search(data):
                    other_words.append((data.hex(), error.getMessage(), words))
            elif unfinished == "none":
                assert error.getUnfinishedMessage() is None
            elif unfinished != "broken":
                theirs = parser.parsePartialFrom(bytes.fromhex(unfinished))
                if str(error.getUnfinishedMessage()) != str(theirs):
                    other_messages.append(data.hex())
    assert refused > len(payloads)
    assert other_words == []
    # upb stops at a tag of more than 32 bits, which Java cuts short, and keeps a map's
    # entry that has an unknown field among the unknown fields.
    assert len(other_messages) < refused / 50, other_messages
