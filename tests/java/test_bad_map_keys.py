"""A proto2 map key that is not UTF-8, which Java refuses to parse and upb to write."""

import pytest

SCHEMA = """
syntax = "proto2";
package keys;
option java_multiple_files = true;
message Table {
  map<string, int32> counts = 1;
  map<string, Table> parts = 2;
}
"""
# Both maps have the keys "a" and ff.
DATA = bytes.fromhex("0a050a01611001 0a050a01ff1002 12050a01611200 12050a01ff1200")
BAD = "\ufffd"


@pytest.fixture(scope="module")
def table(generate):
    return generate(SCHEMA, "java").module("java.keys").Table.parseFrom(DATA)


def counts(owner):
    return owner.getDescriptorForType().findFieldByName("counts")


def entry(builder, key):
    return builder.newBuilderForField(counts(builder)).setKey(key).build()


def test_every_reader_finds_it(table):
    for reader in (table, table.toBuilder().putCounts("a", 1)):
        assert reader.getCountsMap() == {"a": 1, BAD: 2}
        assert reader.containsCounts(BAD) and not reader.containsCounts(BAD * 2)
        assert reader.getCountsOrThrow(BAD) == reader.getCountsOrDefault(BAD, 0) == 2
        assert reader.getPartsOrThrow(BAD) == table.getDefaultInstance()
        last = reader.getRepeatedField(counts(reader), 1)
        assert (last.getKey(), last.getValue()) == (BAD, 2)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "write",
    [
        lambda b: b.putCounts(BAD, 3),
        lambda b: b.putAllCounts({"b": 3, BAD: 3}),
        lambda b: b.removeCounts(BAD),
        lambda b: b.getMutableCounts().remove(BAD),
        lambda b: b.putParts(BAD, b.getDefaultInstanceForType()),
        lambda b: b.putPartsBuilderIfAbsent(BAD),
        lambda b: b.removeParts(BAD),
        lambda b: b.addRepeatedField(counts(b), entry(b, BAD)),
        lambda b: b.setRepeatedField(counts(b), 0, entry(b, BAD)),
        lambda b: b.setRepeatedField(counts(b), 1, entry(b, "b")),
    ],
)
def test_a_write_to_it_raises_and_changes_nothing(table, write):
    builder = table.toBuilder()
    with pytest.raises(TypeError, match=r"not UTF-8.*clearX\(\).putAllX"):
        write(builder)
    assert builder.build().toByteArray() == table.toByteArray()


def test_the_way_round_works(table):
    builder = table.toBuilder()
    entries = builder.getCountsMap()
    builder.clearCounts().putAllCounts(entries)
    assert builder.putCounts(BAD, 3).getCountsMap() == {"a": 1, BAD: 3}
    assert builder.removeCounts(BAD).getCountsCount() == 1


def test_other_keys_are_written_beside_it(table):
    builder = table.toBuilder().putCounts(BAD * 2, 4).removeCounts("a")
    builder.setRepeatedField(counts(builder), 1, entry(builder, "b"))
    assert builder.getCountsMap() == {"b": 0, BAD: 2}
