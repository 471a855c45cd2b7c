"""The `Store` of each style, and the names with which the rows use it."""

import functools
import sys
from pathlib import Path
from typing import Any

from google.protobuf.message_factory import GetMessageClass

from benchmarks.model import ROOT, Options
from benchmarks.processes import BIN, run
from benchmarks.runtime.contenders import Names
from benchmarks.runtime.types import pool_of
from benchmarks.schemas import Schema

_SCHEMA = Schema((ROOT / "benchmarks" / "protos",), ("stores.proto",))

PRELUDES = {
    "java": """
import io, warnings
from stores.java.com.google.protobuf import *
from stores.java.com.google.protobuf.util import FieldMaskUtil, JsonFormat
from stores.java.store import Kind, Store, Stores
warnings.filterwarnings("ignore", ".*getMutable")
new = Store.newBuilder
TAG, MARKS, ANNEX, TAGS = Stores.tag, Stores.marks, Stores.annex, Stores.tags
W, TEXT, CHILD, KIDS, NUMBERS, TEXTS, NOTES = map(
    Store.getDescriptor().findFieldByNumber, (1, 2, 4, 5, 6, 7, 9)
)
def kid(w): return new().setW(w).build()
def big(text): return new().setText(text).build()
def ws(kids): return [each.getW() for each in kids]
def unknown(number, data):
    return UnknownFieldSet.newBuilder().mergeLengthDelimitedField(number, data).build()
def entry(key, value):
    return new().putNotes(key, value).build().getRepeatedField(NOTES, 0)
def from_json(text, b): JsonFormat.parser().merge(text, b); return b
""",
    "rust": """
from stores.rust.google.protobuf import Any
from stores.rust.store import ANNEX, GRADE, MARKS, TAG, TAGS, Kind, Store, store
def kid(w): return Store(w=w)
def big(text): return Store(text=text)
def ws(kids): return [each.w for each in kids]
""",
    "plain": """
from stores.plain.store import Store
def big(text): m = Store(); m.text = text; return m
""",
}


def generate(options: Options) -> Path:
    """Writes the package `stores` into the folder that it returns."""
    folder = options.work / "scaling"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "plain").exists():
        run([BIN / "protostyle", "new-style", "plain"], cwd=folder)
    command = _SCHEMA.command("both", folder / "stores")
    run([*command, "--style=plain", "--clean"], cwd=folder)
    sys.path.insert(0, str(folder))
    return folder


@functools.cache
def names(style: str) -> Names:
    scope: Names = {"filled": _filled, "error": _error}
    exec(PRELUDES[style], scope)
    return scope


@functools.cache
def _filled(n: int) -> bytes:
    """A store, and its child, with 0 to n - 1 in each list and map."""
    cls = _pb2_class()
    store = cls(numbers=range(n), texts=map(str, range(n)), kinds=[1] * n)
    store.Extensions[cls.DESCRIPTOR.file.extensions_by_name["marks"]].extend(range(n))
    for i in range(n):
        store.kids.add(w=i)
        store.notes[i], store.parts[i].w = str(i), i
    data: bytes = store.SerializeToString() + cls(child=store).SerializeToString()
    return data


@functools.cache
def _pb2_class() -> Any:
    pool = pool_of(_SCHEMA.descriptors())
    return GetMessageClass(pool.FindMessageTypeByName("store.Store"))


def _error(call: Any, *arguments: Any) -> str:
    """The text of what the call raises."""
    try:
        call(*arguments)
    except Exception as error:
        return str(error)
    return ""
