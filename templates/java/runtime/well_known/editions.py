"""Java's `ProtoFileUtil`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...com.google.protobuf import DescriptorProtos


class ProtoFileUtil:
    """Helps to write .proto files."""

    @staticmethod
    def getEditionString(edition: DescriptorProtos.Edition, /) -> str:
        """Returns the name without its prefix, such as `2023`."""
        return edition.name().removeprefix("EDITION_")
