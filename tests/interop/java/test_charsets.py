"""Every charset name gives the real Java's result, on good and on broken input."""

import random
from pathlib import Path

from generated.java._runtime.lang.charset_names import CODECS
from generated.java.com.google.protobuf import ByteString
from generated.java.java.io import UnsupportedEncodingException
from tests.interop.java import toolchain

# Those that may refuse an input in place of guessing what Java makes of it.
MULTIBYTE = {"big5", "cp949", "euc_jp", "gb2312", "gbk", "shift_jis"}
PIECES = """00 41 80 8f 90 9f a0 bf c0 c2 e0 e1 ed ef f0 f4 f5 ff feff fffe d800 00d8
    dc00 00dc 0041 4100 0000 0011 0000feff fffe0000 93fa b0a1"""
CHARS = (
    "A\n\\~\x80\xa5\xe9\u0416\u2015\u20ac\u65e5\uac00\ud83d\ude00\ufeff\ufffe\U0001f600"
)


def cases():
    chance, pieces = random.Random(1), PIECES.split()
    for name, codec in CODECS.items():
        yield name, bytes(range(256)), "".join(map(chr, range(0x500)))
        for _ in range(1000 if codec.startswith("utf") else 100):
            data = bytes.fromhex("".join(chance.choices(pieces, k=chance.randrange(6))))
            yield name, data, "".join(chance.choices(CHARS, k=chance.randrange(4)))


def units(text):
    return text.encode("utf-16-be", "surrogatepass").hex()


def agrees(name, expected, run):
    try:
        return run() == expected
    except UnsupportedEncodingException:
        return CODECS[name] in MULTIBYTE


def differs(case, answer):
    (name, data, text), (decoded, encoded) = case, answer.split(",")
    return not (
        agrees(name, decoded, lambda: units(ByteString(data).toString(name)))
        and agrees(name, encoded, lambda: ByteString.copyFrom(text, name).hex())
    )


def test_same_results(tmp_path):
    asked, file = list(cases()), tmp_path / "cases.csv"
    file.write_text("".join(f"{n},{d.hex()},{units(t)}\n" for n, d, t in asked))
    driver = toolchain.compile_sources("charsets", Path(__file__).with_name("charsets"))
    answers = toolchain.run_java([driver], "Charsets", file).splitlines()
    assert [each for each in zip(asked, answers, strict=True) if differs(*each)] == []
