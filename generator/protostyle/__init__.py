"""Generates Python modules that read like Java or Rust protobuf bindings."""

from protostyle.doors.api import Result, generate
from protostyle.errors import ProtostyleError, StaleOutputError

__all__ = ["ProtostyleError", "Result", "StaleOutputError", "generate"]
