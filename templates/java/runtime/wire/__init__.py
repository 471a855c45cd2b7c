"""Bytes: `ByteString`, strings, the wire format and the coded streams."""
