import functools
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.interop.rust import surface, toolchain
from tests.interop.rust.samples import Sampler
from tests.support import ROOT


@dataclass
class Bindings:
    """One schema, as Rust's source and as the Rust style."""

    root: Path
    library: Path
    package: object
    """The Python counterpart of the library's root module."""

    @functools.cached_property
    def items(self):
        return surface.rust_items(self.library)

    @functools.cached_property
    def structs(self):
        """The path of each struct that is a message."""
        return [
            each.path.removeprefix("::")
            for each in self.items
            if each.kind == "struct" and not surface.is_excluded(each, "struct")
        ]

    @functools.cached_property
    def sampler(self):
        return Sampler(toolchain.descriptor_set(self.root).read_bytes())

    def find(self, path):
        """What Python has for a Rust path."""
        parts = [surface.respell(part) for part in path.split("::") if part]
        return functools.reduce(getattr, parts, self.package)

    def ask(self, driver, requests):
        """The answers of a program of `drivers/`."""
        name, main = f"{driver}-{self.root.name}", toolchain.DRIVERS / f"{driver}.rs"
        program = toolchain.compile_program(name, main, self.library, self.structs)
        return toolchain.run_program(program, requests=requests)


@pytest.fixture(scope="session")
def bindings(generate, corpus):
    """Gives the `Bindings` of a schema by its name. All but `cloud` are prost's."""
    roots = {
        "protos": ROOT / "protos",
        "kinds": toolchain.HERE / "schemas" / "kinds",
        "names": toolchain.HERE / "schemas" / "names",
        **{name: corpus / name for name in ("tensorflow", "triton", "googleapis")},
    }

    @functools.cache
    def bind(name):
        if name == "cloud":
            google = bind("googleapis")
            crate = SimpleNamespace(model=google.find("google::cloud::tpu::v2"))
            return Bindings(google.root, toolchain.cloud_model(), crate)
        root = roots[name]
        package = generate(root, "rust").module("rust")
        return Bindings(root, toolchain.generate(root), package)

    return bind
