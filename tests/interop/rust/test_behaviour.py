"""Random messages read, print and merge as in prost, whichever side wrote the bytes."""

import functools
import inspect
import math
import random
import sys
import unicodedata
from collections.abc import Mapping, MutableSequence

import pytest

from tests.interop.rust.samples import random_float

PROTO3 = "kinds::proto3::AllKinds"
COUNTS = {
    PROTO3: 2200,
    "kinds::proto2::AllKinds": 2000,
    "kinds::proto2::Required": 300,
    "kinds::well_known::AllKinds": 500,
}


def text(data):
    return data.decode("latin-1")


@functools.cache
def field_names(struct):
    return list(inspect.signature(struct).parameters)


def rebuilt(value, way):
    """A copy that is read through public fields, and written in one of three ways."""
    if isinstance(value, Mapping):
        return {key: rebuilt(each, way) for key, each in value.items()}
    if isinstance(value, MutableSequence):
        return [rebuilt(each, way) for each in value]
    if hasattr(value, "__match_args__"):
        return type(value)(rebuilt(value.value, way))
    if not hasattr(value, "encode_to_vec"):
        return value
    struct = type(value)
    fields = {name: getattr(value, name) for name in field_names(struct)}
    fields = {k: rebuilt(v, way) for k, v in fields.items() if v is not None}
    if way == "constructor":
        return struct(**fields)
    copy = struct.new()
    for name, each in fields.items():
        if way == "assignment":
            setattr(copy, name, each)
        else:
            copy = getattr(copy, f"set_{name.rstrip('_')}")(each)
    return copy


def mismatches(bindings, path, count):
    """The first place where the texts part, for each check that ever fails."""
    struct, rng = bindings.find(path), random.Random(path)
    samples = [bindings.sampler.sample(struct.full_name(), rng) for _ in range(count)]
    inputs = [each.SerializePartialToString(deterministic=True) for each in samples]
    pairs = list(zip(inputs, inputs[1:] + inputs[:1], strict=True))
    answers = bindings.ask("wire", [(path, text(a), text(b)) for a, b in pairs])
    found = {}

    def compare(check, ours, theirs):
        if ours != theirs and check not in found:
            same = list(map(str.__eq__, ours, theirs))
            start = max(0, [*same, False].index(False) - 60)
            found[check] = {"python": ours[start:][:120], "rust": theirs[start:][:120]}

    written = []
    for (first, second), answer in zip(pairs, answers, strict=True):
        message = struct.decode(first)
        compare("debug", repr(message), answer["debug"])
        compare("pretty", f"{message:#?}", answer["pretty"])
        way = rng.choice(["constructor", "assignment", "setter"])
        written.append((path, text(rebuilt(message, way).encode_to_vec())))
        message.merge(second)
        compare("merge", repr(message), answer["merged"])

    for answer, read in zip(answers, bindings.ask("wire", written), strict=True):
        compare("Python's bytes", read["debug"], answer["debug"])
    # prost reads its own bytes too, since it loses the sign of an implicit -0.0.
    reread = bindings.ask("wire", [(path, each["bytes"]) for each in answers])
    for answer, read in zip(answers, reread, strict=True):
        message = struct.decode(answer["bytes"].encode("latin-1"))
        compare("prost's bytes", repr(message), read["debug"])
    return found


@pytest.mark.parametrize("path", COUNTS)
def test_random_messages_agree(bindings, path):
    kinds = bindings("kinds")
    assert mismatches(kinds, path, COUNTS[path]) == {}
    fields = kinds.sampler.new(kinds.find(path).full_name()).DESCRIPTOR.fields
    assert {field.full_name for field in fields} <= kinds.sampler.filled


def test_messages_with_odd_names_agree(bindings):
    names = bindings("names")
    found = {path: mismatches(names, path, 40) for path in names.structs}
    assert {path: each for path, each in found.items() if each} == {}


@pytest.mark.parametrize("schema", ["kinds", "names"])
def test_type_names_agree(bindings, schema):
    paths = bindings(schema).structs
    structs = map(bindings(schema).find, paths)
    ours = [[s.full_name(), s.NAME, s.PACKAGE, s.type_url()] for s in structs]
    assert ours == bindings(schema).ask("wire", [[path] for path in paths])


def misprinted(kinds, field, values):
    """Pairs of Python's text and Rust's, for the values on which they differ."""
    path = "kinds::proto3::Scalars"
    message = kinds.find(path)(**{field: values})
    [answer] = kinds.ask("wire", [(path, text(message.encode_to_vec()), "")])
    lines = zip(f"{message:#?}".split("\n"), answer["pretty"].split("\n"), strict=True)
    return [(ours.strip(), theirs.strip()) for ours, theirs in lines if ours != theirs]


@pytest.mark.parametrize(("field", "code"), [("floats", "f"), ("doubles", "d")])
def test_floats_print_alike(bindings, field, code):
    rng = random.Random(code)
    values = [random_float(rng, code) for _ in range(20_000)]
    # A power of two has a nearer neighbour below, and few binary places make ties.
    values += [math.ldexp(1, exponent) for exponent in range(-1074, 1024)]
    values += [rng.getrandbits(bits) / 8 for bits in (24, 53) for _ in range(1000)]
    values += [7.038530691851209e-26, 7.038531308148791e-26]
    assert misprinted(bindings("kinds"), field, values) == []


def test_characters_print_alike(bindings):
    """All that this Python's Unicode tables know; Rust's may be newer."""
    characters = map(chr, range(sys.maxunicode + 1))
    known = [c for c in characters if unicodedata.category(c) not in ("Cn", "Cs", "Co")]
    assert misprinted(bindings("kinds"), "strings", [*known, "\ue000"]) == []


@pytest.mark.parametrize(
    ("name", "broken", "checks"),
    [
        ("set_one_int32", lambda self, value: self, {"Python's bytes"}),
        ("one_bool", property(lambda self: False, lambda *_: None), {"Python's bytes"}),
        ("merge", lambda self, buf: None, {"merge"}),
        ("__format__", lambda self, spec: repr(self), {"pretty"}),
        ("__repr__", lambda self: "AllKinds", {"debug", "merge", "prost's bytes"}),
    ],
)
def test_a_broken_accessor_is_found(bindings, monkeypatch, name, broken, checks):
    kinds = bindings("kinds")
    monkeypatch.setattr(kinds.find(PROTO3), name, broken)
    assert set(mismatches(kinds, PROTO3, 150)) == checks
