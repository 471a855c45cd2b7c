"""Each operation on the Java style's lists, maps and builders, on n elements."""

from benchmarks.runtime.scaling.cases import Group, once, read, write

_FULL = "m = Store.parseFrom(filled(n)); b = m.toBuilder(); all_ = list(range(n))"
_EMPTY = f"{_FULL}; b = new()"
_KIDS = "ws(b.getKidsList()) == all_"
_NUMBERS = "b.getNumbersList() == all_"
_TEXTS = "b.getTextsList() == list(map(str, all_))"
_NOTES = "b.getNotesMap() == m.getNotesMap()"
_PARTS = "b.getPartsMap() == m.getPartsMap()"
_MARKS = "b.getExtension(MARKS) == all_"
_SEVENS = "ws(b.getKidsList()) == [7] * n"

_LISTS = [
    read("m.getKidsList().get(i).getW()", "i"),
    read("m.getNumbersList()[i]", "i"),
    read("m.getTextsList().get(i)", "str(i)"),
    read("m.getKindsList().get(i)", "Kind.ONE"),
    read("m.getKidsList().size()", "n"),
    read("m.getKidsList().isEmpty()", "False"),
    read("m.getNumbersList().subList(i, i + 1)", "[i]"),
    read("m.getKidsList().iterator().next().getW()", "0"),
    read("m.getRepeatedField(KIDS, i).getW()", "i"),
    read("m.getField(NUMBERS).get(i)", "i"),
    read("m.getExtension(MARKS, i)", "i"),
    once("ws(m.getKidsList())", "out == all_"),
    once("m.getKidsList().contains(kid(n - 1))", "out"),
    once("m.getNumbersList().containsAll([0, n - 1])", "out"),
    once("m.getNumbersList().indexOf(n - 1)", "out == n - 1"),
    once("m.getNumbersList().lastIndexOf(0)", "out == 0"),
    once("m.getNumbersList().toArray()", "out == all_"),
    once("m.getNumbersList().forEach(all_.append)", "all_[n:] == all_[:n]"),
    once("m.getNumbersList().equals(all_)", "out"),
    once("m.getTextsList().asByteStringList()[-1]", "int(out) == n - 1"),
]
_MAPS = [
    read("m.getNotesMap().get(i)", "str(i)"),
    read("m.getNotesMap().containsKey(i)", "True"),
    read("m.getNotesMap().getOrDefault(n + i, '')", "''"),
    read("m.getNotesMap().keySet().contains(i)", "True"),
    read("m.getNotesMap().size()", "n"),
    read("m.getPartsOrThrow(i).getW()", "i"),
    read("m.getNotesOrDefault(i, '')", "str(i)"),
    read("m.containsNotes(i)", "True"),
    read("m.getRepeatedField(NOTES, i).getKey()", "i"),
    once("m.getNotesMap().containsValue(str(n - 1))", "out"),
    once("ws(m.getPartsMap().values())", "out == all_"),
    once("[e.getKey() for e in m.getNotesMap().entrySet()]", "out == all_"),
    once("m.getNotesMap().forEach(all_.__setitem__)", "all_[-1] == str(n - 1)"),
]
_BUILDER_READS = [
    read("b.getKidsList().get(i).getW()", "i"),
    read("b.getNumbersList().get(i)", "i"),
    read("b.getTextsList().get(i)", "str(i)"),
    read("b.getKidsOrBuilder(i).getW()", "i"),
    read("b.getKidsOrBuilderList().get(i).getW()", "i"),
    read("b.getKidsBuilderList().get(i).getW()", "i"),
    read("b.getKidsCount()", "n"),
    read("b.getChild().getKids(i).getW()", "i"),
    read("b.getChildOrBuilder().getKids(i).getW()", "i"),
    read("b.getChildBuilder().getKids(i).getW()", "i"),
    read("b.getNotesMap().get(i)", "str(i)"),
    read("b.getPartsMap().get(i).getW()", "i"),
    read("b.getPartsOrThrow(i).getW()", "i"),
    read("b.getNotesOrDefault(i, '')", "str(i)"),
    read("b.containsNotes(i)", "True"),
    read("b.getField(KIDS).get(i).getW()", "i"),
    read("b.getRepeatedField(KIDS, i).getW()", "i"),
    read("b.getRepeatedField(NOTES, i).getKey()", "i"),
    read("b.getRepeatedFieldCount(NOTES)", "n"),
    read("b.getExtension(MARKS, i)", "i"),
    read("b.getExtension(MARKS).get(i)", "i"),
    read("b.getExtensionCount(MARKS)", "n"),
    once("b.getAllFields()", "ws(out[KIDS]) == all_"),
    once("b.clone().build()", "out == m"),
]
_ADDING = [
    write("b.addTexts(str(i))", _TEXTS),
    write("b.addKinds(Kind.ONE)", "b.getKindsList() == m.getKindsList()"),
    write("b.addKids(i, kid(i))", _KIDS),
    write("b.addKidsBuilder().setW(i)", _KIDS),
    write("b.addKidsBuilder(i).setW(i)", _KIDS),
    write("b.addAllNumbers([i])", _NUMBERS),
    write("b.addAllKids([kid(i)])", _KIDS),
    write("b.getChildBuilder().addNumbers(i)", "b.getChild().getNumbersList() == all_"),
    write("b.addRepeatedField(KIDS, kid(i))", _KIDS),
    write("b.addRepeatedField(NOTES, entry(i, str(i)))", _NOTES),
    write("b.addExtension(MARKS, i)", _MARKS),
    write("b.putNotes(i, str(i))", _NOTES),
    write("b.putParts(i, kid(i))", _PARTS),
    write("b.putAllNotes({i: str(i)})", _NOTES),
    write("b.putPartsBuilderIfAbsent(i).setW(i)", _PARTS),
    write("b.getMutableNotes().put(i, str(i))", _NOTES),
    write("b.mergeFrom(new().addNumbers(i).build())", _NUMBERS),
    write("b.mergeFrom(new().addKids(kid(i)).build().toByteArray())", _KIDS),
    write(
        "b.mergeChild(new().addNumbers(i).build())",
        "b.getChild().getNumbersList() == all_",
    ),
    write(
        "b.mergeUnknownFields(unknown(200 + i, b''))",
        "b.getUnknownFields().asMap().size() == n",
    ),
    once("b.addAllKids(m.getKidsList())", _KIDS),
    once("b.putAllParts(m.getPartsMap())", _PARTS),
    once("b.setField(KIDS, m.getKidsList())", _KIDS),
    once("b.setExtension(MARKS, all_)", _MARKS),
    once("b.setChild(m)", "b.getChild() == m"),
    once("b.mergeFrom(m).build()", "out == m"),
]
_CHANGING = [
    write("b.setNumbers(i, 7)", "b.getNumbersList() == [7] * n"),
    write("b.setTexts(i, 'x')", "b.getTextsList() == ['x'] * n"),
    write("b.setKids(i, kid(7))", _SEVENS),
    write("b.setKids(i, b.getKids(i).toBuilder().setW(7))", _SEVENS),
    write("b.getKidsBuilder(i).setW(7)", _SEVENS),
    write("b.getRepeatedFieldBuilder(KIDS, i).setField(W, 7)", _SEVENS),
    write("b.setRepeatedField(KIDS, i, kid(7))", _SEVENS),
    write("b.setExtension(MARKS, i, 7)", "b.getExtension(MARKS) == [7] * n"),
    write("b.putParts(i, kid(7))", "ws(b.getPartsMap().values()) == [7] * n"),
    write("b.removeKids(n - 1 - i)", "b.getKidsCount() == 0"),
    write("b.removeNotes(i)", "b.getNotesCount() == 0"),
    write("b.removeParts(i)", "b.getPartsCount() == 0"),
    write("b.getMutableNotes().remove(i)", "b.getNotesCount() == 0"),
    once("b.addKids(0, kid(7))", "ws(b.getKidsList()) == [7, *all_]"),
    once("b.removeKids(0)", "ws(b.getKidsList()) == all_[1:]"),
    once("b.clearKids().clearNotes()", "b.getKidsCount() == b.getNotesCount() == 0"),
    once("b.clearField(KIDS)", "b.getKidsCount() == 0"),
    once("b.clearExtension(MARKS)", "b.getExtensionCount(MARKS) == 0"),
    once("b.clear().build()", "out == Store.getDefaultInstance()"),
]

GROUPS = [
    Group("growth-java-lists", "java", _FULL, _LISTS),
    Group("growth-java-maps", "java", _FULL, _MAPS),
    Group("growth-java-builder-reads", "java", _FULL, _BUILDER_READS, n=300),
    Group("growth-java-adding", "java", _EMPTY, _ADDING, n=500),
    Group("growth-java-changing", "java", _FULL, _CHANGING),
]
