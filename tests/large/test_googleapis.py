"""Most of googleapis generates, imports and round-trips, in both styles."""

import os
import subprocess
import sys
import tempfile

import pytest

from tests.support import BIN, ROOT, run


def measured(*command, cwd):
    """Run a command that must succeed. Returns its last line and what it cost."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as log:
        process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        printed = log.read()
    assert process.returncode == 0, printed[-20_000:]
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024
    last_line = printed.strip().rpartition("\n")[2]
    return f"{last_line} ({seconds:.0f} s of CPU, {megabytes} MB at peak)"


@pytest.fixture(scope="module")
def descriptor_set(googleapis, names, tmp_path_factory):
    """What protoc itself says is in the files."""
    path = tmp_path_factory.mktemp("set") / "schema.binpb"
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "-I.", "--include_imports"]
    run(*protoc, f"-o{path}", *names, cwd=googleapis, check=True)
    return path


@pytest.mark.parametrize("style", ["java", "rust"])
def test_every_message_round_trips(
    style, googleapis, names, descriptor_set, seed, report, tmp_path
):
    out = tmp_path / "apis"
    generate = [BIN / "protostyle", "generate", f"--style={style}", f"--out={out}"]
    cost = measured(*generate, *names, cwd=googleapis)
    report(f"{style}, generating {len(names)} files: {cost}")

    use = [sys.executable, "-B", "-m", "tests.large.use_output"]
    cost = measured(*use, out / style, descriptor_set, seed, cwd=ROOT)
    report(f"{style}, using them: {cost}")
