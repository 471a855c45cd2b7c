"""Generates each contender's code: ours on every run, the others' once."""

import hashlib
import tempfile
from pathlib import Path

from benchmarks.model import ROOT, STYLES
from benchmarks.processes import run
from benchmarks.runtime import proto_plus
from benchmarks.schemas import CACHE, Schema


def generated(contender: str, schema: Schema, work: Path) -> Path:
    """The folder for sys.path. All but _pb2 are in a package named as the contender."""
    if contender in STYLES:
        run([*schema.command(contender, work), "--clean"])
        return work
    folder = CACHE / f"{contender}-{_digest(schema)}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=CACHE))
        _generate_peer(contender, schema, draft)
        draft.rename(folder)
    return folder


def _generate_peer(contender: str, schema: Schema, folder: Path) -> None:
    if contender == "plus":
        source = proto_plus.module_source(schema.descriptors())
        (folder / "plus.py").write_text(source, "utf-8")
        return
    out = folder if contender == "pb2" else folder / contender
    out.mkdir(exist_ok=True)
    run(schema.command(contender, out))


def _digest(schema: Schema) -> str:
    """Changes with the schema and with the versions of the tools."""
    paths = [root / name for root in schema.roots for name in schema.files]
    paths += [ROOT / "constraints.txt", Path(proto_plus.__file__)]
    content = b"".join(path.read_bytes() for path in paths if path.exists())
    return hashlib.sha256(content).hexdigest()[:12]
