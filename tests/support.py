"""Helpers that several test files share."""

import importlib
import re
import runpy
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from protostyle.doors import cli

ROOT = Path(__file__).resolve().parent.parent
BIN = Path(sys.executable).parent


@dataclass
class Output:
    """An output folder whose parent is on `sys.path`."""

    folder: Path

    def generate(self, *arguments):
        assert cli.main(["generate", *map(str, arguments), f"--out={self.folder}"]) == 0
        importlib.invalidate_caches()

    def module(self, name):
        """Import a package of it, such as `java.com.google.protobuf`."""
        return importlib.import_module(f"{self.folder.name}.{name}")


def write_files(folder, files):
    """Write texts or bytes by relative path, and return the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read_tree(folder):
    """Every file under a folder but bytecode, as bytes by relative path."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }


def run(*command, **options):
    """Run a command to its end, and capture what it prints as text."""
    return subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", **options
    )


_MEMORY_LOOP = """
import resource
{setup}
def peak(rounds):
    for _ in range(rounds):
        {statement}
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
first = peak(5_000)
print(peak(60_000) / first)
"""


def check_memory_stays_flat(setup, statement):
    """Repeat a line in a fresh process of about 20 MB; 1 KB lost a round adds 60."""
    script = _MEMORY_LOOP.format(setup=setup, statement=statement)
    result = run(sys.executable, "-c", script, cwd=ROOT)
    assert result.returncode == 0, result.stderr
    assert float(result.stdout) < 1.25


def compile_pb2(proto, out):
    """The globals of protoc's own `_pb2` module for a file under protos/."""
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'protos'}"]
    run(*protoc, f"--python_out={out}", proto, check=True)
    return runpy.run_path(out / proto.replace(".proto", "_pb2.py"))


def check_quality(package):
    """Full black changes nothing in an output folder; mypy and pyright accept it."""
    for command in (
        [BIN / "black", "--check", "--diff", "-t", "py310", package.name],
        [BIN / "mypy", "--config-file=", "--strict", "-p", package.name],
        [BIN / "pyright", "--pythonpath", sys.executable, package.name],
    ):
        result = run(*command, cwd=package.parent)
        assert result.returncode == 0, (result.stdout + result.stderr)[:20_000]


def check_typing(program, folder):
    """mypy and pyright refuse the lines that end in `# wrong`, and only those."""
    path = write_files(folder, {"program.py": program}) / "program.py"
    lines = enumerate(program.splitlines(), 1)
    wrong = {number for number, line in lines if line.endswith("# wrong")}
    assert wrong
    for command in (
        [BIN / "mypy", "--strict", path],
        [BIN / "pyright", "--pythonpath", sys.executable, path],
    ):
        output = run(*command, cwd=ROOT).stdout
        refused = re.findall(r"program\.py:(\d+)(?::\d+ -|:) error", output)
        assert set(map(int, refused)) == wrong, output
