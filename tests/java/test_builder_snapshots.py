"""What is read from a builder never changes, and is not copied again and again."""

import pickle
import random

import numpy
import pytest

from generated.java._shared.upb import memory, wire
from generated.java.com.example.showcase import Parcel
from generated.java.com.google.protobuf import TextFormat

LENGTH = 20
field = Parcel.getDescriptor().findFieldByName


def parcel(label):
    return Parcel.newBuilder().setLabel(str(label)).build()


def full(length=LENGTH):
    builder = Parcel.newBuilder().setReplaces(parcel("r")).setAlongWith(parcel("a"))
    for i in range(length):
        builder.addContents(parcel(i)).addTags(str(i)).addSides(i)
        builder.putPockets(str(i), parcel(i)).putFees(str(i), i)
    return builder.build()


FULL = full()
SOURCE = FULL.toBuilder().clearContents().setReplaces(full(2)).build()
READS = [
    *(Parcel.getReplaces, Parcel.getAlongWith, Parcel.getContentsList),
    *(Parcel.getTagsList, Parcel.getSidesList, Parcel.getPocketsMap, Parcel.getFeesMap),
    lambda b: b.getContents(0),
    lambda b: b.getPocketsOrDefault("0", None),
    lambda b: b.getField(field("contents")),
    lambda b: b.getField(field("pockets")),
    lambda b: b.getRepeatedField(field("pockets"), 0),
]
WRITES = [
    lambda b, n: b.setGrams(n),
    lambda b, n: b.setLabel(str(n)),
    lambda b, n: b.setLocker(n),
    lambda b, n: b.setReplaces(FULL),
    lambda b, n: b.mergeReplaces(SOURCE),
    lambda b, n: b.mergeAlongWith(parcel(n)),
    lambda b, n: b.addContents(FULL).addTags(str(n)).addSides(n),
    lambda b, n: b.addContents(0, parcel(n)),
    lambda b, n: b.addContentsBuilder(0),
    lambda b, n: b.setContents(0, parcel(n)),
    lambda b, n: b.removeContents(0),
    lambda b, n: b.setTags(0, str(n)).setSides(0, n),
    lambda b, n: b.clearTags().clearContents().clearPockets(),
    lambda b, n: b.putPockets("0", parcel(n)).putFees("0", n),
    lambda b, n: b.putAllFees({str(n): n}).removePockets("0"),
    lambda b, n: b.putPocketsBuilderIfAbsent(str(n)),
    lambda b, n: b.mergeFrom(SOURCE),
    lambda b, n: b.mergeFrom(SOURCE.toByteArray()),
    lambda b, n: TextFormat.merge(f"replaces {{ replaces {{ grams: {n} }} }}", b),
    lambda b, n: b.clear().mergeFrom(FULL),
    lambda b, n: b.build(),
]
CHILDREN = [
    lambda b: b.getReplacesBuilder(),
    lambda b: b.getAlongWithBuilder(),
    lambda b: b.getContentsBuilder(0),
    lambda b: b.putPocketsBuilderIfAbsent("0"),
]


@pytest.mark.parametrize("always_moves", [False, True])
def test_random_reads_are_up_to_date_and_stay_as_they_were(monkeypatch, always_moves):
    if always_moves:
        monkeypatch.setattr(memory, "allowance", lambda live, nodes: 0)
    for seed in range(40):
        choose, builders, taken = random.Random(seed), [FULL.toBuilder()], []
        for step in range(60):
            builder, action = choose.choice(builders), choose.random()
            try:
                if action < 0.1:
                    builders.append(choose.choice(CHILDREN)(builder))
                elif action < 0.5:
                    choose.choice(WRITES)(builder, step)
                else:
                    now = Parcel._wrap(wire.copy_of(builder._pb))
                    for read in choose.sample(READS, 4):
                        taken.append((read(builder), read(now)))
            except IndexError:
                continue
        assert all(found == expected for found, expected in taken), seed


def test_lists_of_builders_stay_as_they_were():
    builder = FULL.toBuilder()
    first = builder.getContentsBuilder(0)
    either = builder.getContentsOrBuilderList()
    builder.getContentsBuilder(1).setLabel("changed")
    children = builder.getContentsBuilderList()
    builder.addContents(parcel("last")).removeContents(0)
    assert either == [first, *FULL.getContentsList()[1:]]
    assert children == [first, *builder.getContentsBuilderList()[:-1]]


def test_a_lazy_list_or_map_is_like_any_other():
    builder = FULL.toBuilder().setGrams(1)
    for read in READS:
        assert pickle.loads(pickle.dumps(read(builder))) == read(FULL)
        assert hash(read(builder)) == hash(read(FULL))
        assert repr(read(builder)) == repr(read(FULL))
    tags, expected = builder.getTagsList(), FULL.getTagsList()
    builder.addTags("more")
    for part in (-1, slice(2, 4), slice(None, None, -1), slice(1, None)):
        assert tags[part] == expected[part]
    assert tags.asByteStringList() == expected.asByteStringList()
    assert "more" not in tags and "19" in tags
    assert numpy.asarray(builder.getSidesList()).dtype == "float32"
    builder.putFees("?", 1)
    for key in (None, 1, b"1", "\ud800", "absent"):
        assert builder.getFeesMap().get(key) is None
    builder.addAllSides(builder.getSidesList())
    assert builder.getSidesList() == [*range(LENGTH)] * 2


@pytest.mark.parametrize(
    "step",
    [
        lambda b, i: b.getContentsList().get(i),
        lambda b, i: b.getContentsList().iterator().next(),
        lambda b, i: b.getReplaces().getContents(i),
        lambda b, i: b.setGrams(i).addTags("t").getReplaces().getContents(i),
        lambda b, i: b.getContents(0).getTags(i),
        lambda b, i: b.getPocketsMap().get(str(i)),
        lambda b, i: b.getRepeatedField(field("pockets"), i),
        lambda b, i: b.getField(field("pockets")).get(i),
        lambda b, i: b.getContentsOrBuilderList().get(i),
        lambda b, i: b.getContentsBuilderList().get(i).setGrams(1),
        lambda b, i: b.addContents(parcel(i)).getContentsList().size(),
        lambda b, i: b.getContentsBuilder(i).setGrams(b.getContentsList().size()),
        lambda b, i: b.putPockets(str(i), parcel(i)).getPocketsMap().size(),
        lambda b, i: b.setContents(i, b.getContentsList().get(i)),
    ],
)
def test_a_loop_copies_the_message_only_a_few_times(monkeypatch, step):
    length, copy_of, copied = 300, wire.copy_of, []
    inner = full(length)
    builder = inner.toBuilder().setReplaces(inner).setContents(0, inner)

    def counted(pb):
        copied.append(pb.ByteSize())
        return copy_of(pb)

    monkeypatch.setattr(wire, "copy_of", counted)
    for index in range(length):
        step(builder, index)
    assert sum(copied) < 10 * inner.getSerializedSize()
