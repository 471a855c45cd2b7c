"""A message too deep for upb to parse merges by the same rules as any other."""

import pytest

from generated.java.com.example.showcase import Legacy, Parcel, Waybill

DEPTH = 150


def labelled(label):
    return Parcel.newBuilder().setLabel(label).build()


def deep_parcel():
    chain = labelled("end")
    for _ in range(DEPTH):
        chain = Parcel.newBuilder().setReplaces(chain).build()
    return chain


def test_lists_append_and_map_entries_are_replaced():
    chain = deep_parcel()
    source = Parcel.newBuilder().setReplaces(chain).addContents(labelled("second"))
    source.putPockets("both", Parcel.newBuilder().setGrams(1).build()).addTags("b")
    target = Parcel.newBuilder().setReplaces(labelled("kept")).addTags("a")
    target.addContents(labelled("first")).putPockets("both", labelled("lost"))

    merged = target.putPockets("own", labelled("own")).mergeFrom(source.build())

    assert merged.getTagsList() == ["a", "b"]
    assert merged.getContentsList() == [labelled("first"), labelled("second")]
    assert merged.getPocketsMap() == {
        "both": Parcel.newBuilder().setGrams(1).build(),
        "own": labelled("own"),
    }
    assert merged.getReplaces() == chain.toBuilder().setLabel("kept").build()


@pytest.mark.parametrize("depth", [700, 5000])
def test_levels_beyond_pythons_recursion_limit_are_merged(depth):
    def chain(fill):
        root = level = Parcel.newBuilder()
        for _ in range(depth):
            level = fill(level.getReplacesBuilder())
        return root

    source = chain(lambda level: level.addTags("b")).build()
    assert Parcel.newBuilder().mergeFrom(source).build() == source
    merged = chain(lambda level: level.addTags("a")).mergeFrom(source)
    assert merged.build() == chain(lambda level: level.addAllTags(["a", "b"])).build()


def test_extensions_are_merged_at_the_bottom():
    def nested(stop):
        waybill = Waybill.newBuilder().addExtension(Legacy.stops, stop).buildPartial()
        for _ in range(DEPTH):
            waybill = Waybill.newBuilder().setPrevious(waybill).buildPartial()
        return waybill

    bottom = nested(1).toBuilder().mergeFrom(nested(2)).buildPartial()
    for _ in range(DEPTH):
        bottom = bottom.getPrevious()
    assert bottom.getExtension(Legacy.stops) == [1, 2]


def test_the_builder_of_a_replaced_entry_keeps_its_own_value():
    target = Parcel.newBuilder()
    child = target.putPocketsBuilderIfAbsent("both").setLabel("old")
    target.mergeFrom(Parcel.newBuilder().putPockets("both", deep_parcel()).build())
    assert child.setGrams(1).getLabel() == "old"
    assert target.getPocketsOrThrow("both") == deep_parcel()
