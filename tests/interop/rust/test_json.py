"""The TPU types read and write the same JSON as google-cloud-tpu-v2."""

import json
import random

from google.protobuf import json_format

_MAPS = ("labels", "metadata")


def ordered(text):
    """The JSON value with the order of its keys, except in maps, which have none."""

    def pairs(items):
        if "@type" in dict(items):  # Rust holds an `Any` as a map.
            return dict(items)
        return [(k, dict(v) if k in _MAPS else v) for k, v in items]

    return json.loads(text, object_pairs_hook=pairs)


def mismatches(cloud, path, count):
    """An example for each check that ever fails."""
    struct, rng, sampler = cloud.find(path), random.Random(path), cloud.sampler
    messages, requests = [], []
    for _ in range(count):
        sample = sampler.sample(struct.full_name(), rng, for_json=True)
        message = struct.decode(sample.SerializeToString())
        # Rust gets the value from a third writer, in any spelling that JSON allows.
        neutral = json_format.MessageToJson(
            sample,
            preserving_proto_field_name=rng.random() < 0.5,
            use_integers_for_enums=rng.random() < 0.5,
            descriptor_pool=sampler.pool,
        )
        messages.append((message, neutral))
        requests += [(path, neutral), (path, message.to_json())]

    answers = iter(cloud.ask("json", requests))
    found = {}
    for message, neutral in messages:
        theirs, ours_rewritten, ours = next(answers), next(answers), message.to_json()
        checks = {
            "same text": ordered(ours) == ordered(ours_rewritten),
            "Rust reads ours": struct.from_json(ours_rewritten) == message,
            "we read Rust's": struct.from_json(theirs) == message,
            "we read other spellings": struct.from_json(neutral) == message,
        }
        for check in (name for name, passed in checks.items() if not passed):
            found.setdefault(check, (ours, ours_rewritten, theirs))
    return found


def test_random_messages_agree(bindings):
    cloud = bindings("cloud")
    assert len(cloud.structs) > 50
    found = {path: mismatches(cloud, path, 25) for path in cloud.structs}
    assert {path: each for path, each in found.items() if each} == {}


def test_type_names_agree(bindings):
    cloud = bindings("cloud")
    ours = [cloud.find(path).typename() for path in cloud.structs]
    assert ours == cloud.ask("json", [[path] for path in cloud.structs])


def test_a_broken_writer_is_found(bindings, monkeypatch):
    cloud = bindings("cloud")
    struct = cloud.find("model::AttachedDisk")
    monkeypatch.setattr(struct, "to_json", lambda self: '{"mode":"READ_ONLY"}')
    found = mismatches(cloud, "model::AttachedDisk", 25)
    assert set(found) == {"same text", "Rust reads ours"}


def test_a_broken_reader_is_found(bindings, monkeypatch):
    cloud = bindings("cloud")
    struct = cloud.find("model::AttachedDisk")
    monkeypatch.setattr(struct, "from_json", lambda text: struct())
    assert "we read Rust's" in mismatches(cloud, "model::AttachedDisk", 25)
