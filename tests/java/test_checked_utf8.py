"""Java's own UTF-8 options, beyond what tests/lines/java/utf8.txt can say."""

import pickle
import sys

import pytest
from google.protobuf.message import DecodeError

from tests.support import ROOT, run

SCHEMA = ROOT / "tests" / "lines" / "schemas" / "utf8"
BAD_BYTES = bytes.fromhex("0a01ff 120161 1201fe 2007 2a050a01fd1001 3a030a01fc")
# A `Checked` with those bytes and its builder, from a release that did not check.
PICKLE = (
    b"\x80\x02]q\x00(cpickled.java.utf8\nChecked\nq\x01)\x81q\x02c_codecs\nencode\nq"
    b"\x03X\x1b\x00\x00\x00\n\x01\xc3\xbf\x12\x01a\x12\x01\xc3\xbe \x07*\x05\n\x01\xc3"
    b"\xbd\x10\x01:\x03\n\x01\xc3\xbcq\x04X\x06\x00\x00\x00latin1q\x05\x86q\x06Rq\x07b"
    b"coperator\nmethodcaller\nq\x08X\t\x00\x00\x00toBuilderq\t\x85q\nRq\x0bh\x01)\x81"
    b"q\x0ch\x03X\x1b\x00\x00\x00\n\x01\xc3\xbf\x12\x01a\x12\x01\xc3\xbe \x07*\x05\n"
    b"\x01\xc3\xbd\x10\x01:\x03\n\x01\xc3\xbcq\rh\x05\x86q\x0eRq\x0fb\x85q\x10Rq\x11e."
)

LATE_EXTENSIONS = """
import pytest
from {0}.java.com.google.protobuf import InvalidProtocolBufferException
from {0}.java.utf8 import Lenient

Lenient.parseFrom(b"")
for name, data in [("Checked", "a20601ff"), ("Holder", "b206030a01ff")]:
    exec(f"from {0}.java.utf8 import {{name}}")
    with pytest.raises(InvalidProtocolBufferException):
        Lenient.parseFrom(bytes.fromhex(data))
"""


@pytest.fixture(scope="module")
def output(generate):
    return generate(SCHEMA)


@pytest.fixture(scope="module")
def Checked(output):
    return output.module("java.utf8").Checked


def test_a_pickle_with_bad_strings_loads_whole(output):
    message, builder = pickle.loads(
        PICKLE.replace(b"pickled", output.folder.name.encode())
    )
    assert message.toByteArray() == builder.build().toByteArray() == BAD_BYTES
    assert (message.getName(), message.getNameBytes()) == ("\ufffd", b"\xff")
    assert message.newBuilder().mergeFrom(message).build() == message


def test_a_refused_merge_stores_no_bad_string(Checked):
    builder = Checked.newBuilder().setName("kept")
    with pytest.raises(DecodeError, match="Protocol message had invalid UTF-8"):
        builder.mergeFrom(b"\x0a\x01\xff")
    assert builder.getName() == "kept"


def test_other_faults_are_not_blamed_on_utf8(Checked):
    with pytest.raises(DecodeError) as caught:
        Checked.parseFrom(b"\x0a\x05a")
    assert "UTF-8" not in str(caught.value)


def test_a_pb2_message_is_checked(Checked):
    with pytest.raises(OSError, match="invalid UTF-8"):
        Checked.fromPb2(Checked._pb_class.FromString(b"\x0a\x01\xff"))


def test_an_extension_is_checked_though_its_message_was_parsed_before(output):
    script = LATE_EXTENSIONS.format(output.folder.name)
    result = run(sys.executable, "-c", script, cwd=output.folder.parent)
    assert result.returncode == 0, result.stderr


def test_the_rust_style_ignores_javas_options(output):
    checked = output.module("rust.utf8").Checked.decode(BAD_BYTES)
    assert checked.encode_to_vec() == BAD_BYTES
