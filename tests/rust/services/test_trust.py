"""No mistake in a TLS config makes it trust more than it was told to."""

import ssl

import pytest

from generated.rust._runtime.tonic import roots
from generated.rust.tonic.transport import (
    Certificate,
    ClientTlsConfig,
    Endpoint,
    Error,
    Identity,
    Server,
    ServerTlsConfig,
)
from tests.rust.services.support import depot, run_async, serving

ENDPOINT = Endpoint.from_static("https://127.0.0.1:1")
NO_CERTIFICATES = [Certificate.from_pem(text) for text in ("", "\n", "ca.pem")]


@pytest.mark.parametrize("authorities", [[], *([each] for each in NO_CERTIFICATES)])
def test_a_client_without_authorities_is_refused(authorities):
    with pytest.raises(Error, match="trusts nobody"):
        ENDPOINT.tls_config(ClientTlsConfig.new().ca_certificates(authorities))


@pytest.mark.parametrize("authority", NO_CERTIFICATES)
def test_a_server_without_client_authorities_is_refused(authority, certificate):
    identity = Identity.from_pem(certificate.pem, certificate.key)
    config = ServerTlsConfig.new().identity(identity).client_ca_root(authority)
    with pytest.raises(Error, match="client_ca_root"):
        Server.builder().tls_config(config)


def test_half_an_identity_is_refused(certificate):
    pem, key = certificate.pem, certificate.key
    for parts in ((pem, b""), (b"", key), (key, pem)):
        identity = Identity.from_pem(*parts)
        with pytest.raises(Error, match="identity"):
            Server.builder().tls_config(ServerTlsConfig.new().identity(identity))
        with pytest.raises(Error, match="identity"):
            ENDPOINT.tls_config(
                ClientTlsConfig.new().with_webpki_roots().identity(identity)
            )


@pytest.mark.parametrize("name", ["", "localhost:443", "a b"])
def test_a_bad_domain_name_is_refused(name):
    with pytest.raises(Error, match="domain name"):
        ENDPOINT.tls_config(ClientTlsConfig.new().with_webpki_roots().domain_name(name))


@pytest.mark.parametrize(
    "setter",
    [
        ENDPOINT.tls_config,
        Server.builder().tls_config,
        ClientTlsConfig.new().ca_certificate,
        ClientTlsConfig.new().domain_name,
        ClientTlsConfig.new().identity,
        ServerTlsConfig.new().client_ca_root,
        ServerTlsConfig.new().identity,
    ],
)
def test_none_is_refused(setter):
    with pytest.raises(TypeError, match="got NoneType"):
        setter(None)


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "SSL_CERT_DIR"])
@run_async
async def test_only_native_roots_hold_a_private_authority(
    variable, certificate, tmp_path, monkeypatch
):
    def connect(config):
        endpoint = Endpoint.from_shared(url.replace("http:", "https:"))
        return endpoint.tls_config(config.domain_name("localhost")).connect()

    (file := tmp_path / "private.pem").write_bytes(certificate.pem)
    monkeypatch.setenv(variable, str(tmp_path if variable.endswith("DIR") else file))
    identity = Identity.from_pem(certificate.pem, certificate.key)
    builder = Server.builder().tls_config(ServerTlsConfig.new().identity(identity))
    async with serving(depot(), builder) as url:
        await connect(ClientTlsConfig.new().with_native_roots())
        await connect(ClientTlsConfig.new().with_enabled_roots())
        with pytest.raises(Error, match="CERTIFICATE_VERIFY_FAILED"):
            await connect(ClientTlsConfig.new().with_webpki_roots())


def test_missing_native_roots_do_not_fall_back_on_others(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    with pytest.raises(Error, match="trusts nobody"):
        ENDPOINT.tls_config(ClientTlsConfig.new().with_native_roots())


def test_the_public_roots_are_found():
    assert b"ISRG Root X1" in roots.public_roots()


def test_a_stray_certificate_gives_way_to_its_namesake(
    certificate, tmp_path, monkeypatch
):
    # Another signature makes another certificate of the same name.
    der = ssl.PEM_cert_to_DER_cert(certificate.pem.decode())
    stray = ssl.DER_cert_to_PEM_cert(der[:-1] + bytes([der[-1] ^ 1]))
    (tmp_path / "stray.pem").write_text(stray)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    assert roots.native_roots(given=b"") == stray.strip().encode()
    assert roots.native_roots(given=certificate.pem) == b""
