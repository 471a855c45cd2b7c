"""Java's `JsonFormat`."""

from typing import Any

from google.protobuf import json_format

from ..._shared import pool


class Printer:
    def print(self, message: Any, /) -> str:
        return json_format.MessageToJson(
            message._pb, descriptor_pool=pool.IMPORTING_POOL
        )


class JsonFormat:
    """Writes JSON."""

    @staticmethod
    def printer() -> Printer:
        return Printer()
