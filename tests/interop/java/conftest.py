import functools
import keyword
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.interop.java import toolchain
from tests.support import ROOT, Output

HERE = Path(__file__).parent


@dataclass
class Bindings:
    """One schema, as Java's classes and as the Java style."""

    classes: Path
    output: Output

    def run_java(self, main, *arguments):
        """The lines that a class of `drivers/` prints."""
        drivers = toolchain.compile_sources("drivers", HERE / "drivers")
        printed = toolchain.run_java([drivers, self.classes], main, *arguments)
        return printed.removesuffix("\n").split("\n")

    def find(self, name):
        """What Python has for a qualified Java name."""
        parts = [f"{p}_" if keyword.iskeyword(p) else p for p in name.split(".")]
        return functools.reduce(getattr, parts, self.output.module("java"))


@pytest.fixture(scope="session")
def bindings(generate, corpus):
    """Gives the `Bindings` of a schema by its name."""
    roots = {
        "protos": ROOT / "protos",
        "kinds": HERE / "schemas" / "kinds",
        "names": HERE / "schemas" / "names",
        **{name: corpus / name for name in ("tensorflow", "triton", "googleapis")},
    }

    @functools.cache
    def bind(name):
        classes = toolchain.compile_schema(name, roots[name], ["grpc-java"])
        return Bindings(classes, generate(roots[name], "java"))

    return bind
