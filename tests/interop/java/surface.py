"""Finds the public members of Java's classes that Python lacks."""

import functools
import inspect
import json
import keyword
import re

# A pattern of `declaring class#method`, which ` in class` may follow, and why Python
# has no such method.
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
    r"java\.lang\.Object#(equals|hashCode|toString) in .*Grpc\.\w+": (
        "stubs and services are no values: Java's go by identity, as Python's operators"
    ),
    r"io\.grpc\.stub\.\w+#newStub": "only generated code calls it",
    r"io\.grpc\.stub\.\w+#withChannel": "deprecated; make a stub on the other channel",
    r"io\.grpc\.stub\.\w+#(getCallOptions|with(Option|Executor|OnReadyThreshold))": (
        "they are for grpc-java's own transport and client interceptors"
    ),
    r"(.*Grpc\$\w+#bindService|.*#getChannel) in names\.calls\.InheritedGrpc\.\w+": (
        "Java overloads these with an rpc of the same name; here the rpc is "
        "`bindService_`, or takes the place of `getChannel()`"
    ),
}
_EXCLUDED = re.compile(f"({'|'.join(EXCLUSIONS)})( in .*)?")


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
            if _takes(cls, name, count, is_static):
                continue
            if not _is_excluded(f"{owner}#{name} in {java['name']}"):
                found.add(f"{java['name']}.{name}/{count} from {owner}")
    return sorted(found)


def _spelled(name):
    return f"{name}_" if keyword.iskeyword(name) else name


def _is_excluded(method):
    return _EXCLUDED.fullmatch(method) is not None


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
