"""The manual's recipe for mutual TLS works, in each style against the other."""

import asyncio
import re

import pytest

from generated.java.io.grpc import StatusRuntimeException
from generated.rust.showcase import ShelfQuery
from generated.rust.tonic.transport import Error
from tests.java.services.depot import Depot, query
from tests.rust.services.support import depot
from tests.support import ROOT


def test_the_recipe(certificate):
    page = (ROOT / "docs/grpc.md").read_text("utf-8")
    manual = {}
    exec("\n".join(re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)), manual)
    pems = certificate.pem, certificate.key, certificate.pem

    async def rust_calls_java(url):
        client = manual["DepotClient"].new(await manual["rust_channel"](url, *pems))
        assert (await client.get_shelf(ShelfQuery(number=1))).get_ref().number == 1
        authority = manual["Certificate"].from_pem(certificate.pem)
        anonymous = manual["ClientTlsConfig"].new().ca_certificate(authority)
        with pytest.raises(Error):
            await manual["Endpoint"].from_shared(url).tls_config(anonymous).connect()

    def call(channel):
        try:
            return manual["DepotGrpc"].newBlockingStub(channel).getShelf(query(1))
        finally:
            channel.shutdownNow()

    async def java_calls_rust():
        async with await manual["rust_server"]("127.0.0.1:0", depot(), *pems) as server:
            target = f"localhost:{server.local_addr().port()}"
            shelf = await asyncio.to_thread(call, manual["java_channel"](target, *pems))
            assert shelf.getNumber() == 1
            tls = manual["TlsChannelCredentials"].newBuilder().trustManager(pems[0])
            anonymous = manual["Grpc"].newChannelBuilder(target, tls.build()).build()
            with pytest.raises(StatusRuntimeException, match="UNAVAILABLE"):
                await asyncio.to_thread(call, anonymous)

    address = manual["InetSocketAddress"]("127.0.0.1", 0)
    server = manual["java_server"](address, Depot(), *pems)
    try:
        asyncio.run(rust_calls_java(f"https://localhost:{server.getPort()}"))
    finally:
        server.shutdownNow()
    asyncio.run(java_calls_rust())
