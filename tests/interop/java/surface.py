"""Finds the public members of Java's classes that Python lacks."""

import dataclasses
import functools
import inspect
import json
import keyword
import re

from protostyle.styles.java import left_out

_LEFT_OUT = re.compile(f"({'|'.join(left_out.MEMBERS)})(@.*)?")
# Python has these, in a form that a look at the class cannot tell. Lines call them.
_HARD_TO_SEE = {
    "com.google.protobuf.CodedInputStream.readRawVarint32/2",
    "com.google.protobuf.Internal.EnumLiteMap.findValueByNumber/1",
}


def java_classes(bindings, *places):
    """The public classes, nested ones included, each with its members.

    They are those of the schema, unless folders or jars are given.
    """
    runs = (bindings.run_java("Surface", each) for each in places or [bindings.classes])
    return [json.loads(line) for lines in runs for line in lines]


def gaps(bindings, classes):
    """A line for each class, constant and overload that Python does not have."""
    found = set()
    for java in classes:
        if _is_in_a_left_out_class(java["name"]):
            continue
        try:
            cls = bindings.find(java["name"])
        except AttributeError:
            found.add(java["name"])
            continue
        for name in java["constants"]:
            if hasattr(cls, _spelled(name)) or name in _attributes(cls):
                continue
            if not _is_excluded(f"{java['name']}#{name}"):
                found.add(f"{java['name']}.{name}")
        for owner, name, count, is_static in java["methods"]:
            if not is_static and not java["hasInstances"]:
                continue
            shown = f"{java['name']}.{name}/{count}"
            if _takes(cls, name, count, is_static) or shown in _HARD_TO_SEE:
                continue
            if not _is_excluded(f"{owner}#{name}@{java['name']}"):
                found.add(f"{shown} from {owner}")
    return sorted(found)


def _attributes(cls):
    """Those that each instance has."""
    return cls.__dataclass_fields__ if dataclasses.is_dataclass(cls) else ()


def _spelled(name):
    return f"{name}_" if keyword.iskeyword(name) else name


def _is_in_a_left_out_class(name):
    return any(f"{name}.".startswith(f"{each}.") for each in left_out.CLASSES)


def _is_excluded(method):
    return _LEFT_OUT.fullmatch(method) is not None


def _takes(cls, name, count, is_static):
    method = getattr(cls, _spelled(name), None)
    declared = inspect.getattr_static(cls, _spelled(name), None)
    needs_instance = not isinstance(declared, classmethod | staticmethod)
    if method is None or (is_static and needs_instance):
        return False
    if inspect.ismethoddescriptor(method):  # Inherited from a class that is in C.
        return _accepts(method, count + 1)
    if inspect.ismethod(method):
        method, needs_instance = method.__func__, True
    return inspect.isfunction(method) and _accepts(method, count + needs_instance)


@functools.cache
def _accepts(function, count):
    signature = inspect.signature(function, follow_wrapped=False)
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True
