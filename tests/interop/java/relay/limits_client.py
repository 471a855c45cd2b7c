"""LimitsClient.java, line by line."""

import sys

from common import blocking, builder, note, outcome, print_
from limits_server import BULK

from generated.java.io.grpc import Metadata
from generated.java.io.grpc.stub import MetadataUtils

MIB = 1 << 20


def main(ports):
    gzip("gzip, under a raised limit", ports[0], 8 * MIB, 6 * MIB)
    gzip("gzip, over a raised limit", ports[0], 8 * MIB, 32 * MIB)
    gzip("gzip, over a lowered limit", ports[0], MIB, 3 * MIB)
    metadata("metadata under the limit", ports[0], 7500)
    metadata("metadata over the limit", ports[0], 12_000)


def gzip(label, port, limit, size):
    channel = builder(port).build()
    stub = blocking(channel).withMaxInboundMessageSize(limit)
    print_(label + ", ask", outcome(lambda: stub.ask(note("gzip", size))))
    print_(label + ", watch", outcome(lambda: stub.watch(note("gzip", size)).next()))
    print_(label + ", next call", outcome(lambda: stub.ask(note("gzip", 1))))
    channel.shutdownNow()


def metadata(label, port, size):
    headers = Metadata()
    headers.put(BULK, "x" * size)
    first = builder(port).build()
    stub = blocking(first).withInterceptors(
        MetadataUtils.newAttachHeadersInterceptor(headers)
    )
    print_(label + ", headers", outcome(lambda: stub.ask(note("plain", 0))))
    first.shutdownNow()
    second = builder(port).build()
    print_(
        label + ", trailers",
        outcome(lambda: blocking(second).ask(note("trailers", size))),
    )
    second.shutdownNow()


if __name__ == "__main__":
    main(sys.argv[1:])
