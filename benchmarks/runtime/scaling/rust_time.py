"""Each operation on the Rust style's lists and maps, on n elements."""

from benchmarks.runtime.scaling.cases import Group, once, read, write

_FULL = "m = Store.decode(filled(n)); all_ = list(range(n))"
_EMPTY = f"{_FULL}; full, m = m, Store()"
_KIDS = "ws(m.kids) == all_"
_NUMBERS = "m.numbers == all_"
_NOTES = "m.notes == full.notes"
_PARTS = "m.parts == full.parts"

_LISTS = [
    read("m.texts[i]", "str(i)"),
    read("m.kinds[i]", "Kind.One"),
    read("m.child.kids[i].w", "i"),
    read("m[MARKS][i]", "i"),
    read("m.kids.get(i).w", "i"),
    read("m.kids.first().w", "0"),
    read("m.kids.last().w", "n - 1"),
    read("m.kids.len()", "n"),
    read("m.kids.is_empty()", "False"),
    read("m.numbers[i : i + 1]", "[i]"),
    read("next(m.kids.iter()).w", "0"),
    read("m.numbers.pop()", "n - 1 - i"),
    read("m.kids.pop().w", "n - 1 - i"),
    read("m.texts.remove(n - 1 - i)", "str(n - 1 - i)"),
    write("m.numbers[i] = 7", "m.numbers == [7] * n"),
    write("m.texts[i] = 'x'", "m.texts == ['x'] * n"),
    write("m.kids[i] = kid(7)", "ws(m.kids) == [7] * n", n=3000),
    write("m.kids[i].w = 7", "ws(m.kids) == [7] * n"),
    write("m.numbers[i : i + 1] = [7]", "m.numbers == [7] * n"),
    write("del m.kids[-1]", "not m.kids"),
    once("ws(m.kids)", "out == all_"),
    once("list(m.kinds())", "out == [Kind.One] * n"),
    once("m.kids.contains(kid(n - 1))", "out"),
    once("m.numbers.index(n - 1)", "out == n - 1"),
    once("m.kids.count(kid(0))", "out == 1"),
    once("m.kids.clone()", "ws(out) == all_"),
    once("m.kids == m.child.kids", "out"),
    once("m.kids.insert(0, kid(7))", "ws(m.kids) == [7, *all_]"),
    once("m.kids.remove(0)", "ws(m.kids) == all_[1:]"),
    once("m.numbers.remove_value(0)", "m.numbers == all_[1:]"),
    once("m.kids.reverse()", "ws(m.kids) == all_[::-1]"),
    once("m.kids.sort(key=lambda k: -k.w)", "ws(m.kids) == all_[::-1]"),
    once("m.numbers.sort(reverse=True)", "m.numbers == all_[::-1]"),
    once("m.kids.clear()", "not m.kids"),
]
_MAPS = [
    read("m.notes[i]", "str(i)"),
    read("m.parts.get(i).w", "i"),
    read("m.notes.contains_key(i)", "True"),
    read("m.notes.len()", "n"),
    read("m.notes.is_empty()", "False"),
    read("(i, str(i)) in m.notes.items()", "True"),
    read("next(m.notes.iter())", "(0, '0')"),
    read("m.notes.insert(i, 'x')", "str(i)"),
    read("m.notes.remove(i)", "str(i)"),
    read("m.parts.remove(i).w", "i"),
    read("m.notes.pop(next(iter(m.notes)))", "str(i)"),
    read("m.notes.popitem()", "(i, str(i))"),
    write("m.parts[i].w = 7", "ws(m.parts.values()) == [7] * n"),
    write("m.parts[i] = kid(7)", "ws(m.parts.values()) == [7] * n"),
    write("del m.parts[i]", "not m.parts"),
    once("list(m.notes.keys())", "out == all_"),
    once("ws(m.parts.values())", "out == all_"),
    once("m.parts.clone()", "ws(out.values()) == all_"),
    once("m.parts == m.child.parts", "out"),
    once("m.parts.clear()", "not m.parts"),
]
_ADDING = [
    write("m.texts.push(str(i))", "m.texts == full.texts"),
    write("m.kinds.push(Kind.One)", "m.kinds == full.kinds"),
    write("m[MARKS].push(i)", "m[MARKS] == all_"),
    write("m.kids.push(kid(0)); m.kids[i].w = i", _KIDS),
    write("m.kids.append([kid(i)])", _KIDS),
    write("m.kids.insert(i, kid(i))", _KIDS),
    write("m.kids.extend([kid(i)])", _KIDS),
    write("m.numbers += [i]", _NUMBERS),
    write("m.notes[i] = str(i)", _NOTES),
    write("m.parts.insert(i, kid(i))", _PARTS),
    write("m.parts.setdefault(i, kid(0)).w = i", _PARTS),
    write("m.notes.extend([(i, str(i))])", _NOTES),
    write("m.notes.update({i: str(i)})", _NOTES),
    write("m.notes |= {i: str(i)}", _NOTES),
    write("m.merge(Store(kids=[kid(i)]).encode_to_vec())", _KIDS),
    once("m.set_kids(full.kids)", _KIDS),
    once("m.set_parts(full.parts)", _PARTS),
    once("m.kids.append(full.kids)", f"{_KIDS} and not full.kids"),
    once("m.clone_from(full)", "m == full"),
]

GROUPS = [
    Group("growth-rust-lists", "rust", _FULL, _LISTS),
    Group("growth-rust-maps", "rust", _FULL, _MAPS),
    Group("growth-rust-adding", "rust", _EMPTY, _ADDING),
]
