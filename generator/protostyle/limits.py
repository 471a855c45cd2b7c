"""Limits on a schema, far above real use. Past them, generating stops at once."""

from protostyle.errors import ProtostyleError

INPUT_BYTES = 512 << 20
"""Of one descriptor set or plugin request. All of googleapis is a tenth of that."""
PROTO_FILE_BYTES = 64 << 20
FIELDS = 2_000_000
"""In one run."""
IMPORT_DEPTH = 100
"""Python imports by recursion, and gives up not far beyond."""


def check(what: str, size: int, limit: int, unit: str) -> None:
    """Refuse `what` if it is past a limit."""
    if size > limit:
        raise ProtostyleError(
            f"{what} is past the limit of {limit:,} {unit}; split the schema up"
        )
