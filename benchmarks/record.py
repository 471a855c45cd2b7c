"""Rewrites one part's figures in docs/performance.md, and the chart."""

import os
import platform
from importlib.metadata import version

from benchmarks import report
from benchmarks.model import ROOT, BenchmarkError, Table

PAGE = ROOT / "docs" / "performance.md"
_PACKAGES = ("protobuf", "protobuf-py", "betterproto2", "proto-plus", "numpy")


def record(part: str, tables: list[Table]) -> None:
    # matplotlib is slow to import, and only this needs it.
    from benchmarks import chart

    start, end = f"<!-- {part} -->\n", f"<!-- /{part} -->\n"
    before, _, rest = PAGE.read_text("utf-8").partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise BenchmarkError(f"{PAGE} lacks {start.strip()} or {end.strip()}")
    blocks = [report.markdown(table, with_keys=False) for table in tables]
    text = "\n".join(["", *blocks, _machine(), ""])
    PAGE.write_text(before + start + text + end + after, "utf-8")
    for table in tables:
        if table.charted:
            chart.draw(table, PAGE.with_suffix(".svg"))


def _machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in _PACKAGES)
    return (
        f"Measured on {os.cpu_count()} {platform.machine()} cores under"
        f" {platform.system()}, with Python {platform.python_version()},\n{packages}.\n"
    )
