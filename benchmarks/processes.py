"""Runs other programs, and measures them."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.model import BenchmarkError

BIN = Path(sys.executable).parent
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    megabytes: float
    printed: str


def run(command: Command, cwd: Path | None = None) -> Cost:
    """Run a command that must succeed. Its cost includes its child processes."""
    # protoc finds its plugins on PATH, and betterproto2 finds ruff there.
    env = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        cpu, wall, peak = _cpu_of_children(), time.perf_counter(), 0
        with subprocess.Popen(
            command, cwd=cwd, env=env, stdout=log, stderr=log
        ) as process:
            # ru_maxrss would count this process's memory, and only one child's.
            while process.poll() is None:
                peak = max(peak, _resident_bytes(process.pid))
                time.sleep(0.02)
        cpu, wall = _cpu_of_children() - cpu, time.perf_counter() - wall
        log.seek(0)
        printed = log.read()
    if process.returncode:
        shown = " ".join(map(str, command))[:300]
        raise BenchmarkError(f"{shown} failed:\n{printed[-4000:]}")
    return Cost(cpu, wall, peak / 1e6, printed)


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _resident_bytes(pid: int) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total
