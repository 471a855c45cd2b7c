"""The methods that Java gives each kind of field.

A row's text has blanks in braces. `X` is the stem and `key` the field's key in the
runtime; `accessors.py` fills in those and the types.
"""

import dataclasses
import functools
from dataclasses import dataclass
from typing import Literal

from protostyle.schema.model import Field, Kind, Oneof


@dataclass(frozen=True)
class Accessor:
    pattern: str
    parameters: str
    returns: str
    result: str
    """The expression that it returns."""
    doc: str
    on_builder: bool = False
    is_main: bool = False
    """It carries the schema's comment."""
    replaced_by: str = ""
    """Java deprecates it in favour of this."""
    overloads: tuple[str, ...] = ()
    """The parameter lists that type checkers see, if there are several."""

    def name(self, stem: str) -> str:
        return self.pattern.replace("{X}", stem)

    @property
    def parameter_names(self) -> list[str]:
        return [p.partition(":")[0] for p in self.parameters.split(", ") if ":" in p]

    def can_overload(self, other: "Accessor") -> bool:
        """Whether the two can share a name, told apart by their argument counts."""
        return (
            self.on_builder == other.on_builder
            and len(self.parameter_names) != len(other.parameter_names)
            and not any(mark in self.parameters + other.parameters for mark in "*=")
        )


def is_open_enum(field: Field) -> bool:
    """Whether it can hold an unknown number, and so has `Value` accessors."""
    is_enum = field.kind is Kind.ENUM
    return is_enum and not field.enum.is_closed and not field.java_closed_enum


def accessors_of(member: Field | Oneof) -> tuple[Accessor, ...]:
    """Its rows, the main getter first."""
    if isinstance(member, Oneof):
        return _ONEOF
    shape: _Shape = "map" if member.is_map else "list" if member.is_list else "one"
    return _rows(
        shape,
        member.kind,
        member.has_presence,
        is_open_enum(member),
        member.java_checks_utf8,
    )


_Shape = Literal["one", "list", "map"]


def _writer(
    pattern: str, parameters: str, result: str, doc: str, returns: str = "{Self}"
) -> Accessor:
    return Accessor(pattern, parameters, returns, result, doc, on_builder=True)


def _main(row: Accessor) -> Accessor:
    return dataclasses.replace(row, is_main=True)


def _replaced(row: Accessor, by: str) -> Accessor:
    return dataclasses.replace(row, replaced_by=by)


_ONEOF = (
    _main(
        Accessor(
            "get{X}Case",
            "",
            "{T}",
            "self._case({key})",
            "Returns which member is set.",
        )
    ),
    _writer(
        "clear{X}", "", "self._clear_oneof({key})", "Clears whichever member is set."
    ),
)
_CLEAR = _writer("clear{X}", "", "self._clear({key})", "Clears the field.")
_HAS = Accessor(
    "has{X}",
    "",
    "{bool}",
    "self._is_set(self._pb, {key})",
    "Returns whether the field is set.",
)
_COUNT = Accessor("get{X}Count", "", "{int}", "{count}", "Returns the size.")

_GET = _main(Accessor("get{X}", "", "{T}", "{read}", ""))
_SET = _main(_writer("set{X}", "value: {In}", "self._set({key}, value)", ""))
SET_NUMBER = dataclasses.replace(_SET)
"""Its body tries a plain assignment first."""
_SET_TEXT = dataclasses.replace(_SET, result="self._set_text({key}, value)")
_SET_BYTES = dataclasses.replace(_SET, result="self._set_bytes({key}, value)")
_SETTERS = {
    Kind.MESSAGE: _SET,
    Kind.ENUM: _SET,
    Kind.STRING: _SET_TEXT,
    Kind.BYTES: _SET_BYTES,
}
"""For the kinds that are neither numbers nor bools."""
_GET_BYTES = Accessor(
    "get{X}Bytes",
    "",
    "{rt}.ByteString",
    "self._get({bytes_key})",
    "Returns the field in UTF-8.",
)
_ONE_NUMBER = (
    Accessor(
        "get{X}Value", "", "{int}", "{read_number}", "Returns the number, known or not."
    ),
    _writer(
        "set{X}Value",
        "value: {int}",
        "self._set({number_key}, value)",
        "Sets the number, known or not.",
    ),
)
_ONE_MESSAGE = (
    Accessor(
        "get{X}OrBuilder",
        "",
        "{OrBuilder}",
        "self._or_builder({key})",
        "Returns the child builder if there is one, else the message.",
    ),
    _writer(
        "merge{X}",
        "value: {T}",
        "self._merge({key}, value)",
        "Merges a message into the field.",
    ),
    _writer(
        "get{X}Builder",
        "",
        "self._child({key})",
        "Sets the field, and returns a builder that writes to it.",
        "{T}.Builder",
    ),
)

_LIST = (
    _main(Accessor("get{X}List", "", "{List}", "self._get({key})", "")),
    _COUNT,
    Accessor(
        "get{X}",
        "index: {int}",
        "{T}",
        "self._at({key}, index)",
        "Returns one element.",
    ),
    _writer(
        "set{X}",
        "index: {int}, value: {In}",
        "self._set_at({key}, index, value)",
        "Replaces one element.",
    ),
    _writer(
        "addAll{X}",
        "values: {Iterable}[{Item}]",
        "self._add_all({key}, values)",
        "Appends each of the values.",
    ),
)
_ADD = _main(_writer("add{X}", "value: {In}", "self._add({key}, value)", ""))
_ADD_NUMBER = dataclasses.replace(_ADD, result="self._add_number({key}, value)")
_ADD_BOOL = dataclasses.replace(_ADD, result="self._add_bool({key}, value)")
_GET_BYTES_AT = Accessor(
    "get{X}Bytes",
    "index: {int}",
    "{rt}.ByteString",
    "self._at({bytes_key}, index)",
    "Returns one element in UTF-8.",
)
_LIST_OF_NUMBERS = (
    Accessor(
        "get{X}ValueList",
        "",
        "{rt}.ReadOnlyList[{int}]",
        "self._get({number_key})",
        "Returns the numbers, known or not.",
    ),
    Accessor(
        "get{X}Value",
        "index: {int}",
        "{int}",
        "self._at({number_key}, index)",
        "Returns one number.",
    ),
    _writer(
        "set{X}Value",
        "index: {int}, value: {int}",
        "self._set_at({number_key}, index, value)",
        "Replaces one number.",
    ),
    _writer(
        "add{X}Value",
        "value: {int}",
        "self._add({number_key}, value)",
        "Appends a number.",
    ),
    _writer(
        "addAll{X}Value",
        "values: {Iterable}[{int}]",
        "self._add_all({number_key}, values)",
        "Appends each of the numbers.",
    ),
)
_LIST_OF_MESSAGES = (
    Accessor(
        "get{X}OrBuilderList",
        "",
        "{rt}.ReadOnlyList[{OrBuilder}]",
        "self._or_builder_list({key})",
        "Returns each element's child builder or message.",
    ),
    Accessor(
        "get{X}OrBuilder",
        "index: {int}",
        "{OrBuilder}",
        "self._or_builder_at({key}, index)",
        "Returns one element's child builder or message.",
    ),
    dataclasses.replace(
        _ADD,
        parameters="*args: {Any}",
        result="self._add_or_insert({key}, *args)",
        overloads=("value: {In}", "index: {int}, value: {In}"),
    ),
    _writer(
        "remove{X}",
        "index: {int}",
        "self._remove_at({key}, index)",
        "Removes one element.",
    ),
    _writer(
        "get{X}Builder",
        "index: {int}",
        "self._child_at({key}, index)",
        "Returns a builder that writes to one element.",
        "{T}.Builder",
    ),
    _writer(
        "add{X}Builder",
        "index: {int} = {rt}.ABSENT",
        "self._add_child({key}, index)",
        "Appends or inserts an element, and returns its builder.",
        "{T}.Builder",
    ),
    _writer(
        "get{X}BuilderList",
        "",
        "self._child_list({key})",
        "Returns a builder for each element.",
        "{rt}.ReadOnlyList[{T}.Builder]",
    ),
)

_CONTAINS = Accessor(
    "contains{X}",
    "key: {K}",
    "{bool}",
    "self._contains({key}, key)",
    "Returns whether the map has the key.",
)
_REMOVE_KEY = _writer(
    "remove{X}",
    "key: {K}",
    "self._remove_key({key}, key)",
    "Removes the key, if the map has it.",
)
_MAP_OF_MESSAGES = _writer(
    "put{X}BuilderIfAbsent",
    "key: {K}",
    "self._child_for_key({key}, key)",
    "Returns a builder that writes to the key's value.",
    "{T}.Builder",
)


def _map(
    stem: str, key: str, value: str, given: str, noun: str
) -> tuple[Accessor, ...]:
    """A map of open enums has these twice: for the values and for their numbers."""
    whole = f"{{rt}}.ReadOnlyMap[{{K}}, {value}]"
    get_map = Accessor(
        f"get{stem}Map", "", whole, f"self._get({key})", f"Returns the {noun}s by key."
    )
    return (
        get_map,
        _writer(
            f"put{stem}",
            f"key: {{K}}, value: {given}",
            f"self._put({key}, key, value)",
            f"Sets the key's {noun}.",
        ),
        _replaced(dataclasses.replace(get_map, pattern=f"get{stem}"), get_map.pattern),
        Accessor(
            f"get{stem}OrDefault",
            "key: {K}, default: {rt}.Default",
            f"{value} | {{rt}}.Default",
            f"self._look_up({key}, key, default)",
            f"Returns the key's {noun}, or `default`.",
        ),
        Accessor(
            f"get{stem}OrThrow",
            "key: {K}",
            value,
            f"self._require({key}, key)",
            f"Returns the key's {noun}, or raises IllegalArgumentException.",
        ),
        _writer(
            f"putAll{stem}",
            f"values: {{Mapping}}[{{K}}, {given}]",
            f"self._put_all({key}, values)",
            "Puts each of the entries.",
        ),
        _replaced(
            _writer(
                f"getMutable{stem}",
                "",
                f"self._mutable_map({key})",
                "Returns a map that writes through until the next build.",
                f"{{rt}}.MutableMap[{{K}}, {value}]",
            ),
            f"put{stem}",
        ),
    )


def _store_bytes(verb: str, is_checked: bool) -> Accessor:
    result = "self._store_unchecked_text({key}, value)"
    if is_checked:
        method = "_set_text" if verb == "set" else "_add"
        result = f"self.{method}({{key}}, {{rt}}.checked_text(value))"
    doc = f"As `{verb}{{X}}`, from UTF-8."
    return _writer(f"{verb}{{X}}Bytes", "value: {rt}.Bytes", result, doc)


@functools.cache
def _rows(
    shape: _Shape, kind: Kind, has_presence: bool, is_open: bool, checks_utf8: bool
) -> tuple[Accessor, ...]:
    is_message, is_string = kind is Kind.MESSAGE, kind is Kind.STRING
    if shape == "map":
        get_map, put, *others = _map("{X}", "{key}", "{T}", "{Item}", "value")
        rows = [_main(get_map), _main(put), _COUNT, _CONTAINS, *others, _REMOVE_KEY]
        if is_open:
            rows += _map("{X}Value", "{number_key}", "{int}", "{int}", "number")
        rows += [_MAP_OF_MESSAGES] if is_message else ()
    elif shape == "list":
        quick_add = _ADD_BOOL if kind is Kind.BOOL else _ADD_NUMBER
        add = _ADD if kind in _SETTERS else quick_add
        rows = [*_LIST, *(_LIST_OF_MESSAGES if is_message else [add])]
        rows += _LIST_OF_NUMBERS if is_open else ()
        rows += [_GET_BYTES_AT, _store_bytes("add", checks_utf8)] if is_string else ()
    else:
        rows = [_GET, _SETTERS.get(kind, SET_NUMBER)]
        rows += [_HAS] if has_presence else ()
        rows += _ONE_NUMBER if is_open else ()
        rows += _ONE_MESSAGE if is_message else ()
        rows += [_GET_BYTES, _store_bytes("set", checks_utf8)] if is_string else ()
    return (*rows, _CLEAR)
