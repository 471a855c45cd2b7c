import itertools
import os
from datetime import datetime, timedelta, timezone
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import Output, write_files

_output_numbers = itertools.count()


@pytest.fixture(scope="session")
def generate(tmp_path_factory):
    """Generates a schema into a new package, and returns an `Output` to import from.

    The schema is a folder, the text of one file, or texts by file name.
    """
    parent = tmp_path_factory.mktemp("outputs")

    def run(schema, *styles):
        if isinstance(schema, str):
            schema = {"schema.proto": schema}
        if isinstance(schema, dict):
            schema = write_files(tmp_path_factory.mktemp("protos"), schema)
        output = Output(parent / f"output_{next(_output_numbers)}")
        output.generate(schema, *(f"--style={style}" for style in styles))
        return output

    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(parent)
        yield run


@pytest.fixture(scope="session")
def corpus():
    """The folder of real third-party schemas, which `make` names in CORPUS."""
    folder = Path(os.environ.get("CORPUS", "")).resolve()
    if not (folder / "payloads").is_dir():
        pytest.fail(f"no corpus in {folder}: set CORPUS", pytrace=False)
    return folder


@pytest.fixture(scope="session")
def certificate():
    """A self-signed certificate for localhost and its key, as `pem` and `key`."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(timezone.utc)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    day, pem = timedelta(days=1), serialization.Encoding.PEM
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), False)
        .sign(key, hashes.SHA256())
    )
    plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    return SimpleNamespace(
        pem=signed.public_bytes(pem), key=key.private_bytes(pem, *plain)
    )
