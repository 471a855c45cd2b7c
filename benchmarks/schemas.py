"""The schemas, and the command with which each contender generates them."""

import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from benchmarks.model import ROOT, STYLES
from benchmarks.processes import BIN, Command, run

CACHE = ROOT / "build" / "bench"
_PROTOC_FLAGS = {"pb2": "python", "buf": "py", "better": "python_betterproto2"}


@dataclass(frozen=True)
class Schema:
    roots: tuple[Path, ...]
    files: tuple[str, ...]

    def command(self, contender: str, out: Path) -> Command:
        if contender in _PROTOC_FLAGS:
            return self.protoc(f"--{_PROTOC_FLAGS[contender]}_out={out}")
        styles = STYLES if contender == "both" else [contender]
        flags = [f"--out={out}", *(f"--style={style}" for style in styles)]
        return [BIN / "protostyle", "generate", *flags, *self._inputs()]

    def protoc(self, *flags: str) -> Command:
        return [sys.executable, "-m", "grpc_tools.protoc", *flags, *self._inputs()]

    def descriptors(self) -> FileDescriptorSet:
        with tempfile.NamedTemporaryFile() as file:
            run(self.protoc("--include_imports", f"-o{file.name}"))
            return FileDescriptorSet.FromString(file.read())

    def with_imports(self) -> "Schema":
        """protostyle generates a file's imports; the peers must be told to."""
        names = [file.name for file in self.descriptors().file]
        own = (name for name in names if not name.startswith("google/protobuf/"))
        return Schema(self.roots, tuple(own))

    def _inputs(self) -> list[str]:
        paths = [
            next(str(root / name) for root in self.roots if (root / name).exists())
            for name in self.files
        ]
        return [*(f"-I{root}" for root in self.roots), *paths]


def whole_folder(root: Path) -> Schema:
    names = (path.relative_to(root).as_posix() for path in root.rglob("*.proto"))
    return Schema((root,), tuple(sorted(names)))


def messages(corpus: Path) -> Schema:
    """The types of the run-time rows."""
    roots = (ROOT / "benchmarks" / "protos", corpus / "tensorflow", corpus / "triton")
    model = "tensorflow/core/protobuf/saved_model.proto"
    return Schema(roots, ("bench.proto", model, "grpc_service.proto")).with_imports()


def compute(corpus: Path) -> Schema:
    file = "google/cloud/compute/v1/compute.proto"
    return Schema((googleapis(corpus),), (file,)).with_imports()


def tpu(corpus: Path) -> Schema:
    file = "google/cloud/tpu/v2/cloud_tpu.proto"
    return Schema((corpus / "googleapis",), (file,)).with_imports()


def googleapis(corpus: Path) -> Path:
    """The include root of googleapis-large, which is unpacked once."""
    folder = CACHE / "googleapis"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=CACHE))
        with tarfile.open(corpus / "googleapis-large.tar.xz") as archive:
            archive.extractall(draft, filter="data")
        draft.rename(folder)
    return folder
