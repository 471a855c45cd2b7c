"""A client that sends its token with each call."""

from generated.rust.showcase.depot_client import DepotClient
from generated.rust.tonic import Request
from generated.rust.tonic.transport import Channel


def with_token(channel: Channel, token: str) -> DepotClient:
    """Beyond this machine, give it a channel with TLS: a token is a password."""

    def sign(request: Request[None]) -> Request[None]:
        request.metadata_mut().insert("authorization", f"Bearer {token}")
        return request

    return DepotClient.with_interceptor(channel, sign)
