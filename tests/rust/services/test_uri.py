"""`Uri`, with the answers of the crate http."""

import pytest

from generated.rust.showcase import ShelfQuery
from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic.transport import Channel, Error, Uri
from tests.rust.services.support import depot, run_async, serving


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("http://a.test:50051", ("http", "a.test", 50051, "/", None)),
        ("https://u:p@[::1]/x/y?q=1#f", ("https", "[::1]", None, "/x/y", "q=1")),
        ("localhost:80", (None, "localhost", 80, "", None)),
        ("/x?", (None, None, None, "/x", "")),
        ("HTTP://A.test?z", ("http", "A.test", None, "/", "z")),
    ],
)
def test_parts(text, parts):
    uri = Uri.from_static(text)
    found = uri.scheme_str(), uri.host(), uri.port_u16(), uri.path(), uri.query()
    assert found == parts


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("http://a.test:50051", "http://a.test:50051/"),
        ("https://u:p@[::1]/x/y?q=1#f", "https://u:p@[::1]/x/y?q=1"),
        ("localhost:80", "localhost:80"),
        ("HTTP://A.test?z", "http://A.test/?z"),
    ],
)
def test_it_prints_as_in_rust(text, shown):
    uri = Uri.from_static(text)
    assert f"{uri}" == uri.to_string() == shown
    assert uri == text


@pytest.mark.parametrize("text", ["", "http://", "a b", "http://é", "a/b"])
def test_other_text_is_refused(text):
    with pytest.raises(Error, match="invalid URI"):
        Uri.try_from(text)


@run_async
async def test_it_goes_where_a_url_does():
    async with serving(depot()) as url:
        endpoint = Channel.builder(Uri.from_str(url))
        assert endpoint.uri().host() == "127.0.0.1"
        channel = await endpoint.origin(Uri.from_static("http://depot.test")).connect()
        await DepotClient.with_origin(channel, endpoint.uri()).get_shelf(ShelfQuery())
