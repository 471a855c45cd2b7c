"""A setter that is written as a statement holds, and `clone` gives a copy."""

import asyncio

import pytest

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Code, Response
from generated.rust.tonic.codec import CompressionEncoding
from generated.rust.tonic.transport import (
    Certificate,
    ClientTlsConfig,
    Endpoint,
    Error,
    Identity,
    Server,
    ServerTlsConfig,
)
from tests.rust.services.support import (
    ANY_PORT,
    depot,
    run_async,
    serving,
    status_of,
)

QUERY = ShelfQuery(number=1)


@run_async
async def test_mutual_tls_in_statements(certificate):
    identity = Identity.from_pem(certificate.pem, certificate.key)
    authority = Certificate.from_pem(certificate.pem)
    config, builder = ServerTlsConfig.new(), Server.builder()
    config.identity(identity)
    config.client_ca_root(authority)
    builder.tls_config(config)
    trusting = ClientTlsConfig.new()
    trusting.ca_certificate(authority)
    trusting.domain_name("localhost")
    anonymous = trusting.clone()
    trusting.identity(identity)
    async with serving(depot(), builder) as url:
        endpoint = Endpoint.from_shared(url.replace("http:", "https:"))
        endpoint.tls_config(trusting)
        for refused in (url, endpoint.clone().tls_config(anonymous)):
            with pytest.raises(Error):
                await DepotClient.connect(refused)
        await (await DepotClient.connect(endpoint)).get_shelf(QUERY)


def test_each_setter_changes_its_object_and_no_clone():
    endpoint, server = Endpoint.from_static("http://127.0.0.1:1"), Server.builder()
    client, tls = DepotClient.new(endpoint.connect_lazy()), ClientTlsConfig.new()
    shared = [
        ("send_compressed", CompressionEncoding.Gzip),
        ("max_decoding_message_size", 1),
        ("max_encoding_message_size", 1),
    ]
    for original, name, *arguments in (
        (endpoint, "timeout", 1),
        (endpoint, "connect_timeout", 1),
        (endpoint, "user_agent", "a"),
        (endpoint, "http2_keep_alive_interval", 1),
        (endpoint, "keep_alive_timeout", 1),
        (endpoint, "keep_alive_while_idle", True),
        (server, "timeout", 1),
        (server, "max_concurrent_streams", 1),
        (server, "http2_keepalive_interval", 1),
        (server, "http2_keepalive_timeout", 1),
        (server.add_optional_service(None), "add_service", depot()),
        (tls, "with_native_roots"),
        (tls, "with_webpki_roots"),
        (ServerTlsConfig.new(), "client_ca_root", Certificate.from_pem("")),
        *((side, *setting) for side in (client, depot()) for setting in shared),
    ):
        before, changed = repr(vars(original)), original.clone()
        unchanged = repr(vars(changed))
        assert getattr(changed, name)(*arguments) is changed, name
        assert repr(vars(changed)) != unchanged, name
        assert repr(vars(original)) == before, name


@run_async
async def test_a_channel_keeps_the_settings_that_it_was_made_with():
    async with serving(depot()) as url:
        endpoint = Endpoint.from_shared(url)
        client = DepotClient.new(endpoint.connect_lazy())
        endpoint.timeout(0).user_agent("x" * 20_000)
        await client.get_shelf(QUERY)


@run_async
async def test_a_builder_gives_each_router_its_own_services():
    builder = Server.builder()
    builder.add_service(depot())
    with pytest.raises(Error, match="what add_service returns"):
        await builder.start(ANY_PORT)
    async with await builder.add_optional_service(None).start(ANY_PORT) as server:
        client = await DepotClient.connect(f"http://{server.local_addr()}")
        assert (await status_of(client.get_shelf(QUERY))).code() is Code.Unimplemented


@run_async
async def test_shutdown_serves_only_the_calls_that_reached_the_server():
    async def handler(request):
        started.set()
        await finish.wait()
        return Response.new(Shelf(number=1))

    started, finish = asyncio.Event(), asyncio.Event()
    builder = Server.builder().max_concurrent_streams(1)
    server = await builder.add_service(depot(get_shelf=handler)).start(ANY_PORT)
    client = await DepotClient.connect(f"http://{server.local_addr()}")
    first = asyncio.create_task(client.get_shelf(QUERY))
    await started.wait()
    held_back = asyncio.create_task(status_of(client.get_shelf(QUERY)))
    stopping = asyncio.create_task(server.shutdown())
    assert (await held_back).code() is Code.Unavailable
    finish.set()
    assert (await first).get_ref().number == 1
    await stopping
