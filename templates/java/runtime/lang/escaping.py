"""How the text format spells the contents of a quoted string."""

NAMED_ESCAPES = dict(zip(b"\a\b\f\n\r\t\v\\'\"", "abfnrtv\\'\"", strict=True))
_ASCII_ESCAPES = {
    **{byte: f"\\{byte:03o}" for byte in (*range(0x20), 0x7F)},
    **{byte: "\\" + letter for byte, letter in NAMED_ESCAPES.items()},
}
_BYTE_ESCAPES = [
    _ASCII_ESCAPES.get(byte, chr(byte)) if byte < 0x80 else f"\\{byte:03o}"
    for byte in range(0x100)
]


def escape_bytes(data: bytes) -> str:
    """Escapes quotes, backslashes and every byte that is not printable ASCII."""
    return data.decode("latin-1").translate(_BYTE_ESCAPES)


def escape_quotes(text: str) -> str:
    """Escapes double quotes and backslashes."""
    return text.replace("\\", "\\\\").replace('"', '\\"')


def escape_keeping_unicode(text: str) -> str:
    """Escapes only what would end the string or its line."""
    return escape_quotes(text).replace("\n", "\\n")
