"""Each kind of write in the Rust style, over and over on one struct."""

from benchmarks.runtime.scaling.cases import Group, churn, write

_START = "m = Store(blob=b'', child=Store(), texts=[''], kids=[Store()])"
_TEXT = "m.text == text"
_CHILD = "m.child == big(text)"
_KID = "m.kids == [big(text)]"
_TEXTS = "m.texts == [text]"
_NOTES = "m.notes == {0: text}"
_PARTS = "m.parts == {0: big(text)}"
_CACHE = "m.notes.len() == 10 and m.notes[i] == text"

_DIRECT = [
    churn("m.set_text(text)", _TEXT),
    churn("m.text = None; m.text = text", _TEXT),
    churn("m.blob = text.encode()", "m.blob == text.encode()"),
    write("m.blob += bytes(4000)", "m.blob == bytes(4000 * n)", n=1000),
    churn("m.child = big(text)", _CHILD),
    churn("m.child.text = text", _CHILD),
    churn("m.set_pick(big(text)).set_word(text)", "m.word() == text"),
    churn("m.choice = store.Choice.Word(text)", "m.word() == text"),
    churn("m.texts = [text]", _TEXTS),
    churn("m.texts[0] = text", _TEXTS),
    churn("m.texts[:] = [text]", _TEXTS),
    churn("m.texts.pop(); m.texts.push(text)", _TEXTS),
    churn("m.texts.clear(); m.texts.extend([text])", _TEXTS),
    churn("m.texts[0] = text; m.texts.sort(); m.texts.reverse()", _TEXTS),
    churn("m.texts.push(text); m.texts.swap_remove(0)", _TEXTS),
    churn("m.texts.push(text); m.texts.retain(lambda x: x == text)", _TEXTS),
    churn("m.texts.insert(0, text); m.texts.truncate(1)", _TEXTS),
    churn("m.texts.drain(); m.texts += [text, text]; m.texts.dedup()", _TEXTS),
    churn("m.kids.push(big(text)); m.kids.swap_remove(0)", _KID),
    churn("m.kids.push(big(text)); m.kids.retain(lambda k: k.text == text)", _KID),
    churn("m.kids.drain(); m.kids.push(big(text))", _KID),
    churn("m.notes[i] = text; m.notes.retain(lambda k, v: k > i - 10)", _CACHE),
    churn("m.notes.entry(0).and_modify(lambda v: text).or_insert(text)", _NOTES),
    churn("m.parts.entry(0).or_default().text = text", _PARTS),
    churn("m.kids = [big(text)]", _KID),
    churn("m.kids[0] = big(text)", _KID),
    churn("m.kids.insert(0, big(text)); del m.kids[1]", _KID),
    churn("m.kids.clear(); m.kids.push(big(text)); m.encode_to_vec()", _KID, n=20_000),
    churn("m.notes = {0: text}", _NOTES),
    churn("m.notes.insert(i, text); m.notes.remove(i - 10)", _CACHE, n=20_000),
    churn("m.notes.clear(); m.notes.extend({0: text})", _NOTES),
    churn("m.parts[0] = big(text)", _PARTS),
    churn("m.parts.clear(); m.parts.setdefault(0, big(text))", _PARTS),
    churn("m[TAG] = text", "m[TAG] == text"),
    churn("m[ANNEX] = big(text)", "m[ANNEX] == big(text)"),
    churn("del m[TAGS]; m[TAGS].push(text)", "m[TAGS] == [text]"),
    churn("m.merge(big(text).encode_to_vec())", _TEXT),
    churn("m.clone_from(big(text))", _TEXT),
    write("m.child = None; m.child = kid(i)", "m.child.w == i", n=100_000),
    write("m.numbers = range(1000)", "m.numbers == list(range(1000))"),
]

_KEEPING = f"""{_START}; m.parts[0], m[ANNEX] = Store(), Store()
child, element, part, annex = m.child, m.kids[0], m.parts[0], m[ANNEX]
texts, kids, notes, parts, tags = m.texts, m.kids, m.notes, m.parts, m[TAGS]
"""
_KEPT = [
    churn("child.text = text", _CHILD),
    churn("child.clear(); child.merge(big(text).encode_to_vec())", _CHILD),
    churn("child.child = big(text)", "m.child.child == big(text)"),
    churn("element.text = text", _KID),
    churn("part.text = text", _PARTS),
    churn("annex.text = text", "m[ANNEX] == big(text)"),
    churn("texts[0] = text", _TEXTS),
    churn("kids.push(big(text)); kids.remove(0)", _KID),
    churn("notes[i] = text; notes.pop(i - 10, None)", _CACHE),
    churn("parts[0] = big(text)", _PARTS),
    churn("tags.clear(); tags.push(text)", "m[TAGS] == [text]"),
    churn("m.text = text; child.w = i", f"{_TEXT} and m.child.w == i"),
    churn("m = None; child.text = text", "child == big(text)"),
]

_PAIR = """a, b = "a" * 10_000, "b" * 10_000
m = Store(texts=[a, b], kids=[big(a), big(b)])
"""
_REORDERS = [
    write("m.texts.swap(0, 1)", "m.texts == [a, b]"),
    write("m.kids.swap(0, 1)", "m.kids == [big(a), big(b)]"),
    write("m.texts.sort_by_key(lambda x: x == a)", "m.texts == [b, a]"),
]

# The extension has a number that its closed enum lacks, so it is an unknown field.
_UNKNOWN = "m = Store.decode(big('x' * 10_000).encode_to_vec() + bytes([0xB0, 6, 9]))"
_READS = [write("out = m[GRADE]", "out is None")]

GROUPS = [
    Group("memory-rust-writes", "rust", _START, _DIRECT, n=5000),
    Group("memory-rust-kept", "rust", _KEEPING, _KEPT, n=5000),
    Group("memory-rust-writes", "rust", _PAIR, _REORDERS, n=5000),
    Group("memory-rust-reads", "rust", _UNKNOWN, _READS, n=5000),
]
