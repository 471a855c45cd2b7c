"""Draws a table of ratios as dots on a logarithmic axis."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from benchmarks.model import LABELS, STYLES, Table

# A colour, a shape and a shift within the row, so that equal figures stay visible.
_MARKS = {
    "java": ("#0072b2", "o", -0.17),
    "rust": ("#d55e00", "D", 0.17),
    "buf": ("#009e73", "^", 0.0),
    "better": ("#cc79a7", "s", 0.0),
    "plus": ("#777777", "v", 0.0),
}
_FLOOR = 0.01


def draw(table: Table, path: Path) -> None:
    rows = table.results
    figure = Figure(figsize=(10, 1.4 + 0.34 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for who, (color, shape, shift) in _MARKS.items():
        places = [i for i, row in enumerate(rows) if who in row.figures]
        axes.scatter(
            [max(_FLOOR, rows[i].figures[who]) for i in places],
            [i + shift for i in places],
            marker=shape,
            edgecolors=color,
            facecolors=color if who in STYLES else "none",
            s=26,
            label=LABELS[who],
            zorder=3,
        )
    ticks = [
        (target, i + _MARKS[who][2])
        for i, row in enumerate(rows)
        for who, target in row.targets.items()
    ]
    axes.scatter(
        *zip(*ticks, strict=True),
        marker="|",
        s=70,
        c="black",
        linewidths=1,
        label="target",
        zorder=4,
    )
    for i in range(0, len(rows), 2):
        axes.axhspan(i - 0.5, i + 0.5, color="#f1f1f1", zorder=0)
    axes.axvline(1, color="#aaaaaa", linewidth=1, zorder=0.5)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(
        lambda x, _: f"≤ {x:g}" if x == _FLOOR else f"{x:,g}"
    )
    axes.set_xlabel(f"{table.caption} (left is faster)")
    axes.set_yticks(range(len(rows)), [row.title for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    figure.legend(loc="outside upper center", ncols=6, frameon=False)
    # Text stays text and nothing is random, so the file is small and diffs well.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "chart"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
