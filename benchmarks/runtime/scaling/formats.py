"""Hashes, field masks, unknown fields, and text and JSON with a long part."""

from benchmarks.runtime.scaling.cases import Group, once, write

_NAME = "name = 'a.' * n + 'a'"
_JSON = f"""{_NAME}
typed, keyed = '{{"@type": "x/%s"}}' % name, '{{"[%s]": 1}}' % name"""
_TEXT = r"""
comments, literal = "#\n" * n + "w: 1", 'blob: "%s"' % (r"\1" * n)
lenient, quotes = "/**/" * n + "{w: 1}", "{text: '%s'}" % (r"\'" * n)
data = bytes([0xC0, 0x0C, 1]) * n
"""
_MASKS = """
paths = [f"f{i:06}.x" for i in range(n)]
narrow = FieldMaskUtil.fromStringList(paths)
wide = FieldMaskUtil.fromStringList(path[:-2] for path in paths)
"""
_NESTED = """
data = b"z" * 250 * n
for _ in range(n): data = unknown(200, data).toByteArray()
"""

_JAVA_TEXT = [
    once("error(from_json, typed, Any.newBuilder())", "'Cannot resolve type' in out"),
    once("error(from_json, keyed, new())", "'Cannot find field' in out"),
    once("error(TextFormat.merge, f'[{name}]: 1', new())", "'unknown fields' in out"),
    once(
        "error(TextFormat.merge, f'[x/{name}] {{}}', Any.newBuilder())",
        "'Unable to parse Any' in out",
    ),
    once("TextFormat.parse(comments, Store)", "out == kid(1)"),
    once("TextFormat.parse(literal, Store)", "out.getBlob() == bytes([1] * n)"),
    once("from_json(lenient, new())", "out.getW() == 1"),
    once("from_json(quotes, new())", "out.getText() == chr(39) * n"),
    once("str(Store.parseFrom(data))", "out.splitlines() == ['200: 1'] * n"),
]
_RUST_TEXT = [
    once("error(Any.from_json, typed)", "'Cannot resolve type' in out"),
    once("error(Store.from_json, keyed)", "'Cannot find field' in out"),
    once("repr(Store.decode(data))", "f'200: {[1] * n}' in out"),
    once("repr(big('é' * n))", "'é' * n in out"),
]
_SETS = [
    write("seen.add(new().setExtension(TAG, str(i)).build())", "len(seen) == n"),
    write(
        "seen.add(new().setUnknownFields(unknown(200, b'%d' % i)).build())",
        "len(seen) == n",
    ),
    write("u.mergeVarintField(200, i)", "len(u.asMap()[200].getVarintList()) == n"),
    write("u.mergeFrom(unknown(200 + i, b''))", "u.build().asMap().size() == n"),
]
_MASKING = [
    once("FieldMaskUtil.intersection(wide, narrow)", "out == narrow"),
    once("FieldMaskUtil.subtract(wide, narrow)", "out == wide"),
    once("FieldMaskUtil.union(wide, narrow)", "out == wide"),
    once("FieldMaskUtil.normalize(narrow)", "out == narrow"),
]
_NESTING = [
    once(
        "TextFormat.printer().shortDebugString(Store.parseFrom(data))",
        "out.count('200: {') >= n - 1",
    )
]

GROUPS = [
    Group("growth-java-formats", "java", _JSON + _TEXT, _JAVA_TEXT, n=5000),
    Group("growth-rust-formats", "rust", _JSON + _TEXT, _RUST_TEXT, n=5000),
    Group("growth-java-unknown", "java", _NESTED, _NESTING, n=100),
    Group(
        "growth-java-unknown",
        "java",
        "seen, u = set(), UnknownFieldSet.newBuilder()",
        _SETS,
        n=200,
    ),
    Group("growth-java-masks", "java", _MASKS, _MASKING),
]
