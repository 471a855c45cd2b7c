"""Names, literals, docstrings and line breaks, against Python itself and black."""

import ast
import inspect
import keyword

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from protostyle.python import literals
from protostyle.python.docstrings import docstring
from protostyle.python.layout import fit_lines, format_fully
from protostyle.python.names import NameTable
from protostyle.python.scope import Scope

seeded = settings(derandomize=True, deadline=None, max_examples=300)

AWKWARD = ['"', '"""', "\\", "\n", "\n  ", "\r", "\t", " ", "\0", "\f", "é", "\u2028"]
texts = st.lists(st.sampled_from([*AWKWARD, "word", "x" * 37, "{{", "#"])).map("".join)


@seeded
@given(st.text() | texts)
def test_a_string_literal_is_its_text(text):
    source = f"{literals.string(text)}\n"
    assert ast.literal_eval(source) == text
    assert format_fully(f"({source[:-1]},)\n", 10_000) == f"({source[:-1]},)\n"


@seeded
@given(st.binary(max_size=300) | texts.map(str.encode))
def test_bytes_lines_are_their_data(data):
    lines = literals.bytes_lines(data)
    assert ast.literal_eval(" ".join(lines)) == data
    assert max(map(len, lines)) <= 83
    assert all(len(line) >= 80 for line in lines[:-1])


@seeded
@given(texts)
def test_a_docstring_keeps_its_words_and_black_keeps_it(text):
    source = fit_lines(f"def f():\n    {docstring(text, 1)}\n")
    (function,) = ast.parse(source).body
    assert len(function.body) == 1
    assert ast.get_docstring(function, clean=False).split() == text.split()
    assert format_fully(source) == source


def test_a_docstring_keeps_the_indent_of_a_sample():
    text = "Like this:\n\n    sample()\n\nint32 count = 1;"
    assert inspect.cleandoc(ast.literal_eval(docstring(text, 2))) == text


@settings(seeded, max_examples=800)
@given(
    st.sampled_from(
        [
            "def {}(self, value: {} | None, /) -> list[{}]: ...",
            "return self.{}({}, '{}')",
            "return {}.wrap(self.{}) if self.{} else None",
            "{}: TypeAlias = {}.{}",
            "{} = call({}, name=[{}, 12])",
            "self.{}().{}({})",
            "from .{} import {}, {}",
            "def f(self, {}: {} | m.{} = None, /) -> None: ...",
            "def f(self, {}: m.Vec[{}] = m.{}) -> None: ...",
            "def f(self, a: {}.B = m.ABSENT, b: {} = None, /) -> {}.B: ...",
            "{}: TypeAlias = {} | {}",
            "self.{} = {}",
            "raise self._fields['{}'].{}({}) from None",
            "self._fields['{}'].{}(self._pb, {})",
            "if self.{}('{}'):\n        pass",
            "NAMES = {{\n        '{}': '{}:{}',\n    }}",
        ]
    ),
    st.lists(st.integers(1, 90), min_size=3, max_size=3),
)
def test_black_leaves_fitted_lines_alone(shape, lengths):
    names = (letter * length for letter, length in zip("abc", lengths, strict=True))
    statement = shape.format(*names).replace("'", '"')
    source = f"class C:\n    {statement}\n"
    fitted = fit_lines(source)
    assert ast.dump(ast.parse(fitted)) == ast.dump(ast.parse(source))
    assert format_fully(fitted) == fitted


@seeded
@given(st.lists(st.text("_afinrs1", max_size=4), unique=True))
def test_names_are_legal_distinct_and_independent_of_order(wishes):
    def claim(keys):
        return NameTable(["a"]).claim_all({key: key for key in keys}, lambda k: (k,))

    names = claim(wishes)
    assert names == claim(reversed(wishes))
    assert len({"a", *names.values()}) == len(wishes) + 1
    for name in names.values():
        assert name.isidentifier() and not keyword.iskeyword(name)
        assert not name.startswith("__")


@pytest.mark.parametrize("wishes", [["from", "from_"], ["from_", "from"]])
def test_a_legal_name_is_kept_beside_an_escaped_one(wishes):
    names = NameTable().claim_all({key: key for key in wishes}, lambda key: (key,))
    assert names == {"from": "from__", "from_": "from_"}


def test_a_scope_imports_what_is_used_under_names_that_are_free():
    scope = Scope("_protos.shop", defined=["int", "Sequence", "_lists"])
    assert scope.builtin("str") == "str"
    assert scope.builtin("int") == "_builtins.int"
    assert scope.member("collections.abc", "Sequence") == "_Sequence"
    assert scope.symbol("_runtime.lists", "View") == "_lists_.View"
    assert scope.symbol("_protos.shop", "Cart") == "Cart"
    assert scope.import_lines("RUNTIME_1", lambda module: "") == [
        "import builtins as _builtins",
        "from collections.abc import Sequence as _Sequence",
        "",
        "from .._shared.stamp import RUNTIME_1",
        "from .._runtime import lists as _lists_",
    ]
