"""Lays a table out as Markdown that also reads well on a terminal."""

from benchmarks.model import LABELS, STYLES, Result, Table


def markdown(table: Table, *, with_keys: bool, judged: bool = True) -> str:
    columns = [who for who in LABELS if any(who in r.figures for r in table.results)]
    rows = [["Key", table.caption, table.base_heading, "Target"]]
    rows[0] += [LABELS[who] for who in columns]
    for result in table.results:
        cells = [_figure(result, who, judged) for who in columns]
        base, target = (result.base, _target(result)) if judged else ("", "")
        rows.append([result.key, result.title, base, target, *cells])
    shown = [c for c in zip(*rows, strict=True) if any(c[1:])][0 if with_keys else 1 :]
    widths = [max(map(len, column)) for column in shown]
    lines = [
        [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        for row in zip(*shown, strict=True)
    ]
    lines.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _figure(result: Result, who: str, judged: bool) -> str:
    if who not in result.figures:
        return ""
    if not judged:
        return "ok"
    figure = result.figures[who]
    text = f"{figure:,.{0 if figure >= 100 else 1 if figure >= 20 else 2}f}"
    if 0 < figure < 0.01:
        text = "<0.01"
    return f"**{text}** miss" if result.misses(who) else text


def _target(result: Result) -> str:
    targets = {w: t for w, t in result.targets.items() if w in result.figures}
    ours = [who for who in result.figures if who in (*STYLES, "both", "plain")]
    if len(targets) == len(ours) and len(set(targets.values())) == 1:
        return f"{targets[ours[0]]:,g}"
    return ", ".join(f"{limit:g} {who.title()}" for who, limit in targets.items())
