"""`Grpc`, where builders that take credentials come from."""

from __future__ import annotations

from .client.channel_builder import ManagedChannelBuilder
from .common.addresses import InetSocketAddress
from .common.attributes import LOCAL_ADDR, REMOTE_ADDR, SSL_SESSION
from .common.credentials import ChannelCredentials, ServerCredentials
from .server.servers import ServerBuilder


class Grpc:
    """Makes builders of channels and servers."""

    TRANSPORT_ATTR_REMOTE_ADDR = REMOTE_ADDR
    """The key of the client's address in `ServerCall.getAttributes()`."""
    TRANSPORT_ATTR_LOCAL_ADDR = LOCAL_ADDR
    """That of the server's, which is not known if it listens on all interfaces."""
    TRANSPORT_ATTR_SSL_SESSION = SSL_SESSION
    """That of the TLS session, with the client's certificate."""

    @staticmethod
    def newChannelBuilder(
        target: str, credentials: ChannelCredentials, /
    ) -> ManagedChannelBuilder:
        """Returns a builder of a channel to `host:port`, or to a URI."""
        return ManagedChannelBuilder(target, credentials)

    @staticmethod
    def newChannelBuilderForAddress(
        host: str, port: int, credentials: ChannelCredentials, /
    ) -> ManagedChannelBuilder:
        """Returns a builder of a channel to this host and port."""
        target = f"dns:///{InetSocketAddress(host, port)}"
        return ManagedChannelBuilder(target, credentials)

    @staticmethod
    def newServerBuilderForPort(
        port: int, credentials: ServerCredentials, /
    ) -> ServerBuilder:
        """Returns a builder of a server on all interfaces. Port 0 picks a free one."""
        return ServerBuilder(InetSocketAddress(port), credentials)
