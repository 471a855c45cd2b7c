"""Names and texts that are valid in a schema and awkward in Python, Java or Rust."""

import keyword

_WORDS = """
    self cls super type match case print int str bytes bool float list dict tuple len
    object property classmethod staticmethod isinstance TypeError Exception mro name
    value values key index default args prototype registry annotations
    Any Iterable Mapping TypeAlias ClassVar Final Literal TYPE_CHECKING overload Union
    Self crate extern fn mod impl null new package Builder Message Enum Vec Option
    _ __ ___ _1 __1 _1_ _1a _x _x_ _x__ __x __x__ x X x_ X__x _E__x _X__x E
    __init__ __path__ __all__ __class__ __slots__ __dict__ __doc__ __name__ __debug__
    __getattr__ __pycache__ _value_ _name_ _missing_ _ignore_ _order_ _member_map_
    _pb_class _wrap _interface
    _pb _Pb _FILE _rt _pool _builtins _fields _descriptor _bind _of _get _default
    _index _protos _runtime _shared _Any _by_number _concrete_class RUNTIME_0
    NAME PACKAGE N_A_M_E UNRECOGNIZED DESCRIPTOR Extensions HasField Clear ClearField
    CopyFrom ByteSize ListFields protostyle_stored__x
    clear clone encode decode merge eq to_json full_name type_url typename from_pb2
    build descriptor field oneof extension repeated_field delimited_from all_fields
    unknown_fields serialized_size default_instance parser getDescriptor newBuilder
    toString valueOf forNumber getFoo setFoo field_builder extension_count
    con aux nul COM1 lpt9 prost prost_types wkt com java google protobuf util lang
    from_ class_ None_ self_ Self_ none true real imag numerator q qq b r f
    a_b A_B aB AB ab a__b A B HTTPRule HttpRule http_rule h264 H264 h_264
"""
LONG = "a_name_that_no_line_has_room_for_" * 3
NAMES = [*keyword.kwlist, *_WORDS.split(), LONG[:40], LONG[:66], LONG, LONG * 3]

RELATIVES = """
    {} {}_ _{} {}1 {}_1 {}2 set_{} get_{} has_{} clear_{} push_{} insert_{} all_{}
    mutable_{} or_clear_{} {}_count {}_list {}_map {}_bytes {}_value {}_VALUE {}_builder
    {}_or_builder {}OrBuilder {}_or_default {}_or_throw {}_case {}Case {}_not_set
    {}_FIELD_NUMBER {}OneOf {}_variants {}_toplevel {}OuterClass {}Proto {}_{}
""".split()  # noqa: SIM905
"""What the styles derive from a name, and so what can meet it."""

JAVA_PACKAGES = [
    *("", ".", "..", "a..b", ".a.", "../../escaped", "/tmp/escaped", "a\\b", "a b"),
    *("é", "è", "1st", "a\nb", "a:b", "COM.Google", "com.google.protobuf", "java.lang"),
    *("com.google.protobuf.Message", "com.google.protobuf.Any", "java.util.List.x"),
    *("com.google.protobuf.util", "_runtime", "_Protos.x", "a._index", "con.Aux"),
]
FILE_NAMES = [
    *("a-b", "a_b", "A_b", "a.b", "a b", "a/b", "a__b", "é", "è", "1", "-", "con"),
    *("__init__", "class", "'", "{{x}}", "#", "Builder", "_pb", "x" * 200),
]
TEXTS = [
    *('"', '""', '"""', '""""', "'''", "\\", "\\\\", '\\"', "\\N{x}", "\\x", "\\u12"),
    *("{{ 1/0 }}", "{% raw %}", "{#", "{0}", "{X}", "%s", "# fmt: off", "# type: x"),
    *(
        " ",
        "    ",
        "\t",
        "\n",
        "\n\n",
        "\r",
        "\f",
        "\v",
        "\x1c",
        "\x7f",
        "\x85",
        "\xa0",
    ),
    *(
        "\u2028",
        "\u202e",
        "\ufeff",
        "\u3000",
        "é",
        "漢字" * 20,
        "😀",
        "e\u0301",
        "a",
        ",",
    ),
    *("(", "]", ":", "import os", "word " * 15, "x" * 79),
]
