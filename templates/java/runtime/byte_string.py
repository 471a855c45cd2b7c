"""Where pickles of format 1 look for these names. Nothing else imports it."""

from .wire.byte_string import ByteString

__all__ = ["ByteString"]
