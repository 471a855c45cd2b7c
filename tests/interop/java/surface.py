"""Finds the public members of Java's classes that Python lacks."""

import functools
import inspect
import json
import keyword
import re

# A pattern of `declaring class#method`, and why Python has no such method.
EXCLUSIONS = {
    r"java\.lang\.Object#(wait|notify|notifyAll)": "the JVM's monitors",
    r"java\.lang\.(Object#getClass|Enum#getDeclaringClass)": "`type(x)` in Python",
    r"java\.lang\.Enum#(describeConstable|valueOf)": "they deal in the JVM's classes",
    r".*#new(File|Message)ScopedGeneratedExtension": "only generated code calls them",
    r".*#getAllFieldsRaw": "only Java's own text printer calls it",
    r".*\.Large#(getName|index|value)": (
        "with `large_enum`, Java repeats name(), ordinal() and getNumber() under these "
        "names; `value` belongs to Python's enums"
    ),
}


def java_classes(bindings):
    """The public classes, nested ones included, each with its members."""
    return [json.loads(line) for line in bindings.run_java("Surface", bindings.classes)]


def gaps(bindings, classes):
    """A line for each class, constant and overload that Python does not have."""
    found = set()
    for java in classes:
        try:
            cls = bindings.find(java["name"])
        except AttributeError:
            found.add(java["name"])
            continue
        for name in java["constants"]:
            if not hasattr(cls, _spelled(name)):
                found.add(f"{java['name']}.{name}")
        for owner, name, count, is_static in java["methods"]:
            if not is_static and not java["hasInstances"]:
                continue
            if not (_takes(cls, name, count, is_static) or _is_excluded(owner, name)):
                found.add(f"{java['name']}.{name}/{count} from {owner}")
    return sorted(found)


def _spelled(name):
    return f"{name}_" if keyword.iskeyword(name) else name


@functools.cache
def _is_excluded(owner, name):
    return any(re.fullmatch(pattern, f"{owner}#{name}") for pattern in EXCLUSIONS)


def _takes(cls, name, count, is_static):
    method = getattr(cls, _spelled(name), None)
    declared = inspect.getattr_static(cls, _spelled(name), None)
    needs_instance = not isinstance(declared, classmethod | staticmethod)
    if method is None or (is_static and needs_instance):
        return False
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
