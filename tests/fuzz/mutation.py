"""Damages bytes at random."""

_WIRE_PIECES = [
    *(bytes([byte]) for byte in (0, 1, 0x0B, 0x0C, 0x7F, 0x80, 0xFF)),
    b"\xff\xff\xff\xff\x07",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
    b"\x00\x00\xc0\x7f",
    b"\xed\xa0\x80",
]
_TEXT_PIECES = [
    *(bytes([byte]) for byte in b"{}[]<>:,;\"'\\#/-+.0e \n\0\xff"),
    *b"null true NaN -Infinity inf 1e999 1e-999 0x 08 4294967296 [] {} /*".split(),
    *rb"\ud800 \u0000 \U00110000 \777 \x @type [kinds.next]".split(),
    b"1e9999999999999999999",
    b"9" * 5000,
    "\u00b2\u0663\u2028\U0001f600".encode(),
]


def mutate(data, chance, is_text):
    """One to three edits."""
    data, pieces = bytearray(data), _TEXT_PIECES if is_text else _WIRE_PIECES
    for _ in range(chance.choice((1, 1, 2, 3))):
        at = chance.randrange(len(data) + 1)
        end = at + chance.randint(1, 12)
        match chance.randrange(7):
            case 0:
                data[at : at + 1] = [byte ^ 1 << end % 8 for byte in data[at : at + 1]]
            case 1:
                data[at : at + 1] = chance.randbytes(1)
            case 2:
                piece = chance.choice(pieces)
                data[at : at + len(piece)] = piece
            case 3:
                data[at:at] = chance.choice(pieces)
            case 4:
                del data[at:end]
            case 5:
                del data[at:]
            case 6:
                start = chance.randrange(len(data) + 1)
                data[at:at] = data[start : start + chance.randint(1, 40)]
    return bytes(data)
