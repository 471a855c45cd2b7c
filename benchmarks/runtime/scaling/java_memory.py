"""Each kind of write in the Java style, over and over on one builder."""

from benchmarks.runtime.scaling.cases import Group, churn, write

_START = "b = new().addTexts('').addKids(kid(0)).addExtension(TAGS, '')"
_TEXT = "b.getText() == text"
_CHILD = "b.getChild() == big(text)"
_KID = "b.getKidsList() == [big(text)]"
_TEXTS = "b.getTextsList() == [text]"
_NOTES = "b.getNotesMap() == {0: text}"
_PARTS = "b.getPartsMap() == {0: big(text)}"
_CACHE = "b.getNotesCount() == 10 and b.getNotesOrThrow(i) == text"

_DIRECT = [
    churn("b.setTextBytes(text.encode())", _TEXT),
    churn("b.setBlob(text.encode())", "b.getBlob() == text.encode()"),
    churn("b.clearText().setText(text)", _TEXT),
    churn("b.setChild(big(text))", _CHILD),
    churn("b.mergeChild(big(text))", _CHILD),
    churn("b.setPick(big(text)).setWord(text)", "b.getWord() == text"),
    churn("b.setTexts(0, text)", _TEXTS),
    churn("b.clearTexts().addTexts(text)", _TEXTS),
    churn("b.clearTexts().addAllTexts([text])", _TEXTS),
    churn("b.setKids(0, big(text))", _KID),
    churn("b.addKids(big(text)).removeKids(0)", _KID),
    churn("b.addKids(0, big(text)).removeKids(1)", _KID),
    churn("b.clearKids().addAllKids([big(text)])", _KID),
    churn("b.putNotes(i, text).removeNotes(i - 10)", _CACHE, n=20_000),
    churn("b.putAllNotes({0: text})", _NOTES),
    churn("b.putParts(0, big(text))", _PARTS),
    churn("b.setField(TEXT, text)", _TEXT),
    churn("b.setField(CHILD, big(text))", _CHILD),
    churn("b.setField(TEXTS, [text])", _TEXTS),
    churn("b.setRepeatedField(TEXTS, 0, text)", _TEXTS),
    churn("b.clearField(KIDS).addRepeatedField(KIDS, big(text))", _KID),
    churn("b.clearField(NOTES).addRepeatedField(NOTES, entry(0, text))", _NOTES),
    churn("b.setExtension(TAG, text)", "b.getExtension(TAG) == text"),
    churn("b.setExtension(ANNEX, big(text))", "b.getExtension(ANNEX) == big(text)"),
    churn("b.setExtension(TAGS, 0, text)", "b.getExtension(TAGS) == [text]"),
    churn(
        "b.clearExtension(TAGS).addExtension(TAGS, text)",
        "b.getExtension(TAGS) == [text]",
    ),
    churn(
        "b.setUnknownFields(unknown(200, text.encode()))",
        "b.getUnknownFields() == unknown(200, text.encode())",
    ),
    churn("b.mergeFrom(big(text))", _TEXT),
    churn("b.mergeFrom(big(text).toByteArray())", _TEXT),
    churn("b.mergeFrom(io.BytesIO(big(text).toByteArray()))", _TEXT),
    churn("TextFormat.merge(f'text: {text!r}', b)", _TEXT),
    churn("from_json(f'{{text: {text!r}}}', b.clearText())", _TEXT),
    churn("b = b.build().toBuilder().setText(text)", _TEXT),
    write("b.clearChild().setChild(kid(i))", "b.getChild().getW() == i", n=100_000),
]

_KEEPING = f"""{_START}
child, element = b.getChildBuilder(), b.getKidsBuilder(0)
part, notes = b.putPartsBuilderIfAbsent(0), b.getMutableNotes()
"""
_KEPT = [
    churn("child.setText(text)", _CHILD),
    churn("child.mergeFrom(big(text))", _CHILD),
    churn("child.clear().setText(text); b.build()", _CHILD),
    churn(
        "child.getChildBuilder().setText(text)", "b.getChild().getChild() == big(text)"
    ),
    churn("element.setText(text).clearW()", _KID),
    churn("part.setText(text)", _PARTS),
    churn("notes.put(i, text); notes.remove(i - 10)", _CACHE),
    churn("b.setText(text); child.setW(i)", f"{_TEXT} and b.getChild() == kid(i)"),
    churn("b.addKidsBuilder().setText(text); b.removeKids(0)", _KID),
    churn("b.clearChild().getChildBuilder().setText(text)", _CHILD),
    write(
        "b.putNotes(0, 'x' * 10**6).removeNotes(0).build()",
        "b.getNotesCount() == 0",
        n=1000,
    ),
]

_LARGE = "large, kept = new().setW(1).setBlob(bytes(10**6)).build(), []"
_RESULTS = [
    write("kept.append(large.toBuilder().clearBlob().build())", "kept == [kid(1)] * n")
]

GROUPS = [
    Group("memory-java-writes", "java", _START, _DIRECT, n=5000),
    Group("memory-java-kept", "java", _KEEPING, _KEPT, n=5000),
    Group("memory-java-results", "java", _LARGE, _RESULTS, n=500),
]
