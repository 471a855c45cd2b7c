"""Mutated payloads are refused in prost's words, with prost's path of fields."""

import random

import pytest

from tests.fuzz.mutation import mutate

MESSAGES, MUTATIONS = 100, 20


@pytest.mark.parametrize("package", ["proto2", "proto3", "well_known"])
def test_same_refusals(bindings, package):
    kinds, chance = bindings("kinds"), random.Random(package)
    path = f"kinds::{package}::AllKinds"
    struct, refused = kinds.find(path), {}
    for _ in range(MESSAGES):
        sample = kinds.sampler.sample(struct.full_name(), chance)
        whole = sample.SerializePartialToString(deterministic=True)
        for _ in range(MUTATIONS):
            data = mutate(whole, chance, is_text=False)
            try:
                struct.decode(data)
            except kinds.find("prost::DecodeError") as error:
                refused[data] = str(error)
    answers = kinds.ask("wire", [(path, data.decode("latin-1")) for data in refused])
    differences = [
        (ours, answer["debug"][:200], data.hex())
        for (data, ours), answer in zip(refused.items(), answers, strict=True)
        if ours != answer["debug"]
    ]
    assert differences == []
    assert len(refused) > MESSAGES * MUTATIONS / 3
