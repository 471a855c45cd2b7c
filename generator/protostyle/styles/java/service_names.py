"""The names in a `<Service>Grpc`, as grpc-java's generator gives them."""

import re

from protostyle.python.names import NameTable
from protostyle.schema.model import Method, Service
from protostyle.styles.base import Notify
from protostyle.styles.java import casing, library
from protostyle.styles.java.symbols import Symbol, claim_symbols

NESTED_CLASSES = ("ImplBase", "Stub", "BlockingStub", "BlockingV2Stub", "FutureStub")
"""What follows the service's name in each."""

_STATICS = (
    *("SERVICE_NAME", "AsyncService", "bindService", "getServiceDescriptor"),
    *(f"new{kind}" for kind in NESTED_CLASSES[1:]),
)
_OBJECT_METHODS = frozenset(
    {"clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString"}
    | {"wait"}
)


class ServiceNames:
    """The members of one service's class, and of the classes in it."""

    def __init__(self, service: Service, notify: Notify) -> None:
        def claim(table: NameTable, pattern: str) -> dict[Method, str]:
            wishes = {
                Symbol(each, "method"): _mixed_lower(pattern.format(each.name))
                for each in service.methods
            }
            names = claim_symbols(table, wishes, notify)
            return {each: names[Symbol(each, "method")] for each in service.methods}

        statics, members = NameTable(_STATICS), NameTable(library.STUB_MEMBERS)
        self.nested = {k: statics.claim(service.name + k) for k in NESTED_CLASSES}
        self.getters = claim(statics, "get_{}_method")
        self.methods = claim(members, "{}")
        self.v2_methods = self.methods | {
            method: members.claim(f"{name}_")
            for method, name in self.methods.items()
            if method.client_streaming and name in _OBJECT_METHODS
        }
        """Without a parameter, these would override a method of Java's Object."""
        self.defined = {*_STATICS, *self.nested.values(), *self.getters.values()}
        self.defined.update(self.methods.values(), self.v2_methods.values())


def _mixed_lower(name: str) -> str:
    """`Get_url2x` gives `getUrl2x`."""
    rest = re.sub(r"_+(.?)", lambda match: match[1].upper(), name[1:])
    return casing.escaped(name[0].lower() + rest)
