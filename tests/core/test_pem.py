"""In both styles, a bad certificate or key is named at once, and never quoted."""

import base64
import os
import traceback
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519

from generated.java.io.grpc import TlsChannelCredentials, TlsServerCredentials
from generated.java.java.lang import IllegalArgumentException
from generated.rust.tonic.transport import (
    ClientTlsConfig,
    Endpoint,
    Error,
    Identity,
    Server,
    ServerTlsConfig,
)

PKCS8 = serialization.PrivateFormat.PKCS8
TRADITIONAL = serialization.PrivateFormat.TraditionalOpenSSL


def as_pem(key, form=PKCS8, password=None):
    encryption = serialization.NoEncryption()
    if password:
        encryption = serialization.BestAvailableEncryption(password)
    return key.private_bytes(serialization.Encoding.PEM, form, encryption)


def check_refused(chain, key, cause):
    for side in (TlsChannelCredentials, TlsServerCredentials):
        with pytest.raises(IllegalArgumentException, match=cause):
            side.newBuilder().keyManager(chain, key)
    identity = Identity.from_pem(chain, key)
    with pytest.raises(Error, match=cause):
        Server.builder().tls_config(ServerTlsConfig.new().identity(identity))
    config = ClientTlsConfig.new().with_webpki_roots().identity(identity)
    with pytest.raises(Error, match=cause):
        Endpoint.from_static("https://127.0.0.1:1").tls_config(config)


@pytest.mark.skipif(not hasattr(os, "memfd_create"), reason="needs files in memory")
def test_the_key_of_another_certificate(certificate):
    for key in (
        ec.generate_private_key(ec.SECP256R1()),
        ed25519.Ed25519PrivateKey.generate(),
    ):
        check_refused(certificate.pem, as_pem(key), "does not match")


@pytest.mark.parametrize("form", [PKCS8, TRADITIONAL])
def test_an_encrypted_key(certificate, form):
    key = serialization.load_pem_private_key(certificate.key, None)
    check_refused(certificate.pem, as_pem(key, form, b"secret"), "key is encrypted")
    TlsServerCredentials.create(certificate.pem, as_pem(key, form))


def test_a_file_that_is_cut_short(certificate):
    pem, key = certificate.pem, certificate.key
    lines = pem.splitlines(keepends=True)
    for cut in (pem[:200], b"".join(lines[:-1]), b"".join(lines[:3] + lines[-1:])):
        check_refused(cut, key, "certificate is cut short")
        check_refused(pem + cut, key, "chain is cut short")
        with pytest.raises(IllegalArgumentException, match="cut short"):
            TlsChannelCredentials.newBuilder().trustManager(cut)
    check_refused(pem, key[:100], "key is cut short")


def test_one_file_may_hold_both(certificate):
    both = certificate.key + certificate.pem
    TlsServerCredentials.create(both, both)
    assert "PRIVATE" not in repr(Identity.from_pem(both, both))


def test_a_key_in_place_of_a_path_is_not_quoted(certificate, tmp_path):
    text = certificate.key.decode()
    body, encoded = text.splitlines()[1:-1], base64.b64encode(certificate.key).decode()
    builder = TlsChannelCredentials.newBuilder()
    for given in (text, Path(text), text.replace("\n", " "), "".join(body), encoded):
        for setter, arguments in (
            (builder.keyManager, (certificate.pem, given)),
            (builder.keyManager, (given, certificate.key)),
            (builder.trustManager, (given,)),
        ):
            with pytest.raises(IllegalArgumentException, match="is a path") as caught:
                setter(*arguments)
            assert body[0] not in "".join(traceback.format_exception(caught.value))
    with pytest.raises(FileNotFoundError, match=r"absent\.pem"):
        builder.trustManager(str(tmp_path / "absent.pem"))
