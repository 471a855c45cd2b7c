"""`InterceptedService`, and what an interceptor finds in a request."""

import pytest

from generated.rust.showcase import Shelf, ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.showcase.depot_server import DepotServer
from generated.rust.tonic import Code, GrpcMethod, Request, Response
from generated.rust.tonic.codegen import InterceptedService
from generated.rust.tonic.transport import Endpoint
from tests.rust.services.support import (
    Shelves,
    client_of,
    depot,
    numbers,
    run_async,
    serving,
    status_of,
)

QUERY = ShelfQuery(number=2)


def tagging(tag):
    def interceptor(request):
        request.metadata_mut().append("tag", tag)
        return request

    return interceptor


async def echo_tags(request):
    return Response.new(Shelf(labels=request.metadata().get_all("tag")))


async def tags(client):
    return (await client.get_shelf(QUERY)).into_inner().labels


@run_async
async def test_the_outer_interceptor_of_a_service_runs_first():
    inner = InterceptedService.new(depot(get_shelf=echo_tags), tagging("inner"))
    outer = InterceptedService.new(inner, tagging("outer"))
    assert outer.NAME == "showcase.Depot"
    async with client_of(outer) as both, client_of(inner) as one:
        assert await tags(both) == ["outer", "inner"]
        assert await tags(one) == ["inner"]


@run_async
async def test_an_intercepted_service_keeps_its_settings():
    service = InterceptedService.new(depot().max_encoding_message_size(1), tagging("a"))
    async with client_of(service) as client:
        status = await status_of(client.get_shelf(QUERY))
    assert status.code() == Code.ResourceExhausted


@run_async
async def test_the_outer_interceptor_of_a_channel_runs_first():
    async with serving(depot(get_shelf=echo_tags)) as url:
        inner = InterceptedService.new(await Endpoint.new(url).connect(), tagging("c"))
        outer = InterceptedService.new(inner.clone(), tagging("b"))
        client = DepotClient.with_interceptor(outer, tagging("a"))
        assert await tags(client) == ["a", "b", "c"]
        assert await tags(DepotClient.new(inner)) == ["c"]


def test_only_a_server_or_a_channel_is_intercepted():
    with pytest.raises(TypeError, match="or a Channel, got Shelves"):
        InterceptedService.new(Shelves(), tagging("a"))


@run_async
async def test_only_a_clients_interceptor_finds_the_method():
    def note(request):
        seen.append(request.extensions().get(GrpcMethod))
        return request

    seen, request = [], Request.new(QUERY)
    request.extensions_mut().insert(2.5)
    async with serving(DepotServer.with_interceptor(Shelves(), note)) as url:
        channel = InterceptedService.new(await Endpoint.new(url).connect(), note)
        client = DepotClient.new(channel)
        await client.get_shelf(request)
        await numbers(await client.list_shelves(QUERY))
        await client.count_parcels([])
        await numbers(await client.browse([QUERY]))
        prefixed = DepotClient.with_origin(channel, "http://depot.test/api")
        await status_of(prefixed.get_shelf(QUERY))
    assert seen[1::2] == [None] * 4
    assert [(each.service(), each.method()) for each in seen[::2]] == [
        ("showcase.Depot", name)
        for name in ("GetShelf", "ListShelves", "CountParcels", "Browse", "GetShelf")
    ]
    shown = 'GrpcMethod { service: "showcase.Depot", method: "GetShelf" }'
    assert repr(seen[0]) == shown
    assert request.extensions().get(GrpcMethod) is None
