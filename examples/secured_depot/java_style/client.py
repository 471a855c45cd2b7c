"""A client that sends its token with each call."""

from examples.secured_depot.java_style.server import AUTHORIZATION
from generated.java.com.example.showcase import DepotGrpc
from generated.java.io.grpc import Channel, Metadata
from generated.java.io.grpc.stub import MetadataUtils


def withToken(channel: Channel, token: str) -> DepotGrpc.DepotBlockingStub:
    """Beyond this machine, give it a channel with TLS: a token is a password."""
    headers = Metadata()
    headers.put(AUTHORIZATION, f"Bearer {token}")
    signer = MetadataUtils.newAttachHeadersInterceptor(headers)
    return DepotGrpc.newBlockingStub(channel).withInterceptors(signer)
