"""What the lines cannot ask Java about: how its collections meet Python."""

import functools
import pickle

import pytest

from generated.java.com.example.showcase import Parcel
from generated.java.com.google.protobuf import ByteString, TextFormat
from generated.java.com.google.protobuf.util import Durations
from generated.java.java.lang import IllegalArgumentException
from generated.java.java.util import Comparator
from generated.java.java.util.stream import Collectors, Stream

FEES = Parcel.newBuilder().putFees("b", 2).putFees("a", 1).build().getFeesMap()


@pytest.mark.parametrize(
    ("comparator", "ordered"),
    [
        (ByteString.unsignedLexicographicalComparator(), [b"\x7f", b"\x7f\0", b"\x80"]),
        (Durations.comparator(), [Durations.MIN_VALUE, Durations.ZERO]),
        (Comparator.comparing(len).reversed().thenComparing(str), ["aa", "ab", "a"]),
    ],
)
def test_a_comparator_is_a_key_and_a_function_of_two(comparator, ordered):
    backwards = ordered[::-1]
    for each in (comparator, pickle.loads(pickle.dumps(comparator))):
        assert sorted(backwards, key=each) == ordered
        assert sorted(backwards, key=functools.cmp_to_key(each)) == ordered
        assert each.compare(*ordered[:2]) < 0


def test_views_show_only_their_own_elements():
    views = FEES.keySet(), FEES.values(), FEES.entrySet()
    assert list(map(repr, views)) == ["{'a', 'b'}", "[1, 2]", "{('a', 1), ('b', 2)}"]


def test_sets_take_pythons_operators():
    assert FEES.keySet() - {"a"} == {"b"}
    assert FEES.entrySet() & {("a", 1), ("b", 3), "c"} == {("a", 1)}
    assert Stream.of(1, 2, 1).collect(Collectors.toSet()) | {3} == {1, 2, 3}


def test_an_entry_pickles_without_its_map():
    entry = pickle.loads(pickle.dumps(FEES.entrySet().iterator().next()))
    assert (entry.getKey(), entry.getValue()) == ("a", 1)


def test_a_collected_list_names_the_way_to_change_it():
    with pytest.raises(TypeError, match=r"copy from list\(\)"):
        Stream.of(1).collect(Collectors.toList()).add(2)
    assert Stream.of(1, 2).collect(Collectors.toCollection(list)) == [1, 2]


def test_what_could_mean_two_things_in_java_is_refused():
    with pytest.raises(
        IllegalArgumentException, match=r"% 2\*\*32 or number % 2\*\*64"
    ):
        TextFormat.unsignedToString(-1)
    with pytest.raises(IllegalArgumentException, match=r"Stream\.of\(\*items\)"):
        Stream.of([1, 2])
