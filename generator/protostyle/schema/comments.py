"""Where each element stands in its .proto file, and what its author wrote there."""

import textwrap

from google.protobuf.descriptor_pb2 import SourceCodeInfo

Path = tuple[int, ...]
"""Field numbers and indexes from the file's descriptor down to an element."""


class Locations:
    """The source information of one file."""

    def __init__(self, info: SourceCodeInfo) -> None:
        self._by_path = {
            tuple(path): location
            for location in info.location
            if len(path := location.path) % 2 == 0
        }

    def line(self, path: Path) -> int:
        """From 1, or 0 if unknown."""
        location = self._by_path.get(path)
        return location.span[0] + 1 if location and location.span else 0

    def comment(self, path: Path) -> str:
        """The comments before and after an element, as paragraphs."""
        location = self._by_path.get(path)
        if location is None:
            return ""
        comments = (location.leading_comments, location.trailing_comments)
        return "\n\n".join(filter(None, map(_tidy, comments)))


def _tidy(comment: str | bytes) -> str:
    if not comment:
        return ""
    if isinstance(comment, bytes):
        # upb gives bytes for what is not UTF-8: a file saved as Latin-1.
        comment = comment.decode("cp1252", "replace")
    lines = [line.rstrip() for line in comment.expandtabs(4).split("\n")]
    # protoc leaves the extra marker of `/** ... */` and of `///` in the text.
    if lines[0] == "*" or (lines[0].startswith("* ") and comment[-1] != "\n"):
        lines[0] = lines[0][1:]
    elif all(line == "/" or line.startswith("/ ") for line in lines if line):
        lines = [line[1:] for line in lines]
    return textwrap.dedent("\n".join(lines)).strip("\n")
