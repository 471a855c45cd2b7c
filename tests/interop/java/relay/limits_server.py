"""LimitsServer.java, line by line."""

import sys

from common import padded, reply, start

from generated.java.io.grpc import Metadata, Status
from generated.java.relay import RelayGrpc

BULK = Metadata.Key.of("bulk", Metadata.ASCII_STRING_MARSHALLER)


def main():
    print(start(LimitsServer()).getPort(), flush=True)
    sys.stdin.read()


class LimitsServer(RelayGrpc.RelayImplBase):
    def ask(self, request, responses):
        if request.getText() == "trailers":
            trailers = Metadata()
            trailers.put(BULK, "x" * request.getNumber())
            responses.onError(Status.NOT_FOUND.asRuntimeException(trailers))
            return
        if request.getText() == "gzip":
            responses.setCompression("gzip")
        reply(responses, padded(request.getText(), 0, request.getNumber()))

    def watch(self, request, responses):
        self.ask(request, responses)


if __name__ == "__main__":
    main()
