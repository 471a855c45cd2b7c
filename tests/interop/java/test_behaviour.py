"""Seeded sequences of calls give the same results in Java and in Python."""

import functools
import json

import pytest

from tests.interop.java import surface
from tests.interop.java.replay import first_mismatch
from tests.interop.java.values import Values

CALLS = 30
PROTO3 = "kinds.proto3.Proto3"
SEQUENCES = {
    "kinds.proto2.Proto2": 1000,
    PROTO3: 1000,
    "kinds.edition2024.Edition2024Proto": 500,
}


@pytest.fixture(scope="module")
def recorded(bindings):
    """Gives what Java did for an outer class. A sequence's position is its seed."""

    @functools.cache
    def record(outer_class):
        arguments = outer_class, SEQUENCES[outer_class], CALLS
        lines = bindings("kinds").run_java("Sequence", *arguments)
        return [json.loads(line) for line in lines]

    return record


def mismatches(kinds, outer_class, sequences):
    for seed, sequence in enumerate(sequences):
        if mismatch := first_mismatch(kinds, Values(kinds, outer_class), sequence):
            yield f"seed {seed}: {mismatch}"


@pytest.mark.parametrize("outer_class", SEQUENCES)
def test_python_does_what_java_did(bindings, recorded, outer_class):
    sequences = recorded(outer_class)
    assert [len(each["steps"]) for each in sequences] == [CALLS] * SEQUENCES[
        outer_class
    ]
    found = list(mismatches(bindings("kinds"), outer_class, sequences))
    assert not found, f"{len(found)} sequences differ, first {found[0]}"


@pytest.mark.parametrize("outer_class", SEQUENCES)
def test_it_does_so_when_every_write_moves_and_every_list_is_lazy(
    bindings, recorded, monkeypatch, outer_class
):
    kinds = bindings("kinds")
    memory = kinds.output.module("java._shared.upb.memory")
    reader = kinds.output.module("java._runtime.message.snapshot_reader")
    monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)
    monkeypatch.setattr(reader, "_FEW_SCALARS", 0)
    found = list(mismatches(kinds, outer_class, recorded(outer_class)))
    assert not found, f"{len(found)} sequences differ, first {found[0]}"


def test_the_sequences_call_every_accessor(bindings, recorded):
    classes = {each["name"]: each for each in surface.java_classes(bindings("kinds"))}
    for outer_class in SEQUENCES:
        package = outer_class.rpartition(".")[0]
        declared = {
            (name, count)
            for owner, name, count, is_static in classes[f"{package}.AllKinds.Builder"][
                "methods"
            ]
            if owner.startswith(package) and not is_static
        }
        called = {
            (method, len(forms))
            for sequence in recorded(outer_class)
            for _, method, forms, _ in sequence["steps"]
        }
        assert declared
        assert declared - called == set()


@pytest.mark.parametrize(
    ("accessor", "broken"),
    [
        ("setOneInt32", lambda self, value: self),
        ("getOneLeafBuilder", lambda self: self.getOneLeaf().toBuilder()),
        ("buildPartial", lambda self: self._message_class._wrap(self._pb)),
    ],
    ids=["a lost write", "a detached child", "a message that changes"],
)
def test_a_broken_accessor_is_found(bindings, recorded, monkeypatch, accessor, broken):
    kinds = bindings("kinds")
    monkeypatch.setattr(kinds.find("kinds.proto3.AllKinds.Builder"), accessor, broken)
    assert accessor in next(mismatches(kinds, PROTO3, recorded(PROTO3)))
