"""Methods are found again in what a template wrote, whatever their docstrings say."""

import pytest
from protostyle.python.docstrings import docstring
from protostyle.python.methods import Signature, decorated, methods_by_name

DOC = 'Looks like code:\n\n@mark\ndef other(self) -> int:\n    """Ends in \\'
TEXT = f'''
    def get(self) -> int:
        {docstring(DOC, 2)}
        return 1

    @overload
    def add(self, value: int, /) -> None: ...
    def add(self, *args: Any) -> None:
        """Adds."""
        pass

    @old("Use add().")
    def get(self, index: int, key: dict[str, int], /) -> int:
        """Gets."""
        return 2
'''


def test_methods_are_grouped_by_name():
    methods = methods_by_name(TEXT, 1)
    assert list(methods) == ["get", "add"]
    first, second = methods["get"]
    assert (first.doc, first.body) == (DOC, "        return 1\n")
    assert second.signature.arguments == ["index", "key"]
    assert methods["add"][0].overloads == [Signature("self, value: int, /", "None", [])]


def test_only_methods_without_a_decorator_gain_one():
    methods = methods_by_name(decorated(TEXT, ["new"], 1), 1)
    first, second = methods["get"]
    [add] = methods["add"]
    assert (first.signature.decorators, first.doc) == (["new"], DOC)
    assert second.signature.decorators == ['old("Use add().")']
    assert (add.overloads[0].decorators, add.signature.decorators) == ([], ["new"])


def test_a_method_without_a_docstring_is_refused():
    with pytest.raises(ValueError, match="with a docstring"):
        methods_by_name("\n    def get(self) -> int:\n        return 1\n", 1)
