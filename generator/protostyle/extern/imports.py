"""Points the imports of a runtime module at the outputs that have what it needs.

A base without a service has no gRPC, so an output with one brings that part along.
"""

import re
from collections.abc import Callable

from protostyle.python import layout

_RELATIVE_IMPORT = re.compile(
    r"^( *)from (\.+)([\w.]*) import (\([^)]*\)|[^#\n]*?)((?:  #.*)?)$", re.MULTILINE
)


def redirected(path: str, text: str, home: Callable[[str, str], str]) -> str:
    """`home(module, name)` gives the package of a base, or "" to leave an import."""
    folders = path.split("/")[:-1]

    def rewrite(match: re.Match[str]) -> str:
        indent, dots, tail, names, comment = match.groups()
        above = folders[: len(folders) + 1 - len(dots)]
        module = ".".join(filter(None, [*above, tail]))
        by_home: dict[str, list[str]] = {}
        for each in filter(None, map(str.strip, names.strip("()").split(","))):
            by_home.setdefault(home(module, each.split()[0]), []).append(each)
        if list(by_home) == [""]:
            return match[0]
        lines = []
        for base, taken in by_home.items():
            origin = ".".join(filter(None, [base, module])) if base else dots + tail
            line = f"{indent}from {origin} import {', '.join(taken)}"
            lines.append(line + comment if comment else layout.fit_lines(line))
        return "\n".join(lines)

    return _RELATIVE_IMPORT.sub(rewrite, text)
