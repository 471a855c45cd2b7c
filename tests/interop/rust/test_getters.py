"""prost's getters give the same defaults for unset fields and for unknown numbers."""

import random

import pytest

PATHS = [
    "kinds::proto3::AllKinds",
    "kinds::proto2::AllKinds",
    "kinds::proto2::Required",
]


def call(message, name):
    getter = getattr(message, f"{name}_or_default", None) or getattr(message, name)
    value = getter()
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value if isinstance(value, int) else list(value))


def differing_getters(kinds, path):
    struct, rng = kinds.find(path), random.Random(path)
    samples = [kinds.sampler.sample(struct.full_name(), rng) for _ in range(200)]
    inputs = [each.SerializePartialToString() for each in samples]
    answers = kinds.ask("getters", [(path, data.decode("latin-1")) for data in inputs])
    return {
        name
        for data, answer in zip(inputs, answers, strict=True)
        for name, theirs in answer.items()
        if call(struct.decode(data), name) != theirs
    }


@pytest.mark.parametrize("path", PATHS)
def test_getters_agree(bindings, path):
    assert differing_getters(bindings("kinds"), path) == set()


def test_a_broken_getter_is_found(bindings, monkeypatch):
    kinds = bindings("kinds")
    struct = kinds.find(PATHS[0])
    monkeypatch.setattr(
        struct, "maybe_enum_or_default", lambda self: self.maybe_enum or 0
    )
    assert differing_getters(kinds, PATHS[0]) == {"maybe_enum"}
