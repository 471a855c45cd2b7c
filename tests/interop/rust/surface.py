"""Lists the public items of real Rust code, and looks for each in the Rust style."""

import enum
import inspect
import keyword
import re
from typing import NamedTuple

from tests.interop.rust import toolchain

# Patterns for "kind-of-owner kind path", each with its reason.
EXCLUSIONS = {
    r"struct method .*::(encode_raw|merge_field)": "prost hides them from its docs",
    r"oneof method .*::(encode|merge|encoded_len)": "only prost's derive calls them",
    r"\w+ method .*::assert_(receiver_is_total_eq|fields_are_eq)": "rustc's own",
    r"struct method .*::hash": "a listed difference: messages are unhashable",
    r"\w+ \w+ .*::UnknownValue(::\w+)?": "an unknown number is a value of the enum",
    r"module method .*::i32::from": "`i32::from(e)` is `int(e)` or `e.into()`",
    r"enum method .*::(de)?serialize": "in JSON, an enum is part of a message",
    r"service method .*Server::(poll_ready|call)": "tower's; grpcio calls `service`",
    r"service method .*::fmt": "it prints the insides of tonic's transport",
}

# Methods of traits that Rust code reaches through an operator or a macro.
_OPERATORS = {
    "fmt": "__format__",
    "hash": "__hash__",
    "cmp": "__lt__",
    "partial_cmp": "__lt__",
}

# A field gives way to a method that takes `self`.
_INSTANCE_METHODS = {"encode", "merge", "clear", "clone"}


class Item(NamedTuple):
    kind: str
    owner: str
    name: str
    detail: int | None

    @property
    def path(self):
        return f"{self.owner}::{self.name}"


def rust_items(library):
    """Every public item, with those that derives add."""
    program = toolchain.compile_program("surface", toolchain.DRIVERS / "surface.rs")
    rows = toolchain.run_program(program, toolchain.expand(library))
    items = [Item(*row) for row in rows]
    # google-cloud-rust gives each enum a hidden module for its `UnknownValue` alone.
    hidden = {e.owner for e in items if (e.kind, e.name) == ("struct", "UnknownValue")}
    return [each for each in items if each.path not in hidden]


def respell(name):
    """The documented spelling of a Rust name."""
    name = name.removeprefix("r#")
    return f"{name}_" if keyword.iskeyword(name) else name


def is_excluded(item, owner_kind):
    line = f"{owner_kind} {item.kind} {item.path}"
    return _EXCLUDED.fullmatch(line) is not None


def gaps(bindings):
    """A line for each item that Python lacks."""
    kinds = {each.path: each.kind for each in bindings.items if each.kind != "method"}
    found = []
    for item in bindings.items:
        if not is_excluded(item, kinds.get(item.owner, "module")):
            try:
                _check(bindings, item, is_field=kinds.get(item.path) == "field")
            except (AssertionError, AttributeError, TypeError) as error:
                found.append(f"{item.path.removeprefix('::')} ({item.kind}): {error}")
    return found


def _check(bindings, item, is_field):
    owner, name = bindings.find(item.owner), respell(item.name)
    if item.kind == "field":
        name += "_" * (name in _INSTANCE_METHODS)
        value = getattr(owner(), name)
        assert not inspect.ismethod(value), "it is a method"
        setattr(owner(), name, value)
        assert owner(**{name: value}) == owner(), "its default is not the default"
    elif item.kind == "method" and is_field and item.detail == 0:
        _check_getter(owner, name)
    elif item.kind == "method":
        _check_method(owner, name, item.detail)
    else:
        found = getattr(owner, name)
        assert _IS_KIND[item.kind](found, owner), f"it is {found!r}"
        assert item.detail in (None, found), f"it is not {item.detail}"


def _check_getter(owner, name):
    """prost's method with the name of a field."""
    value = getattr(owner(), name)
    if value is None:
        assert getattr(owner(), f"{name.rstrip('_')}_or_default")() is not None
    elif callable(value):
        value()
    else:
        getattr(owner, name)()


def _check_method(owner, name, count):
    if name in _OPERATORS:
        method = getattr(owner, _OPERATORS[name])
        assert method not in (None, getattr(object, _OPERATORS[name])), "it is missing"
    elif issubclass(owner, enum.Enum):
        method = getattr(owner.default(), name)
        inspect.signature(method.__call__ if count == 0 else method).bind(*[0] * count)
    else:
        method = getattr(owner, name)
        takes_self = not inspect.ismethod(method)
        inspect.signature(method).bind(*[0] * (count + takes_self))


_EXCLUDED = re.compile("|".join(EXCLUSIONS))
_IS_KIND = {
    "module": lambda found, _: inspect.ismodule(found),
    "struct": lambda found, _: hasattr(found, "encode_to_vec"),
    "service": lambda found, _: inspect.isclass(found),
    "trait": lambda found, _: inspect.isclass(found),
    "enum": lambda found, _: issubclass(found, enum.IntEnum),
    "oneof": lambda found, _: bool(found.__subclasses__()),
    "variant": lambda found, owner: type(found) is owner or issubclass(found, owner),
    "constant": lambda found, _: isinstance(found, str),
}
