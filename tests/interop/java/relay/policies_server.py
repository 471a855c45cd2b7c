"""PoliciesServer.java, line by line."""

import collections
import sys

from common import PATIENCE, Echo, builder, note, padded, reply, start

from generated.java.io.grpc import Context, Metadata, Status
from generated.java.java.util.concurrent import CountDownLatch, TimeUnit
from generated.java.relay import RelayGrpc

PUSHBACK = Metadata.Key.of("grpc-retry-pushback-ms", Metadata.ASCII_STRING_MARSHALLER)
HELD = CountDownLatch(1)
RELEASED = CountDownLatch(1)
ATTEMPTS = collections.Counter()


def main():
    server = start(PoliciesServer())
    PoliciesServer.doomed = start(PoliciesServer())
    PoliciesServer.inner = builder(server.getPort()).build()
    print(server.getPort(), PoliciesServer.doomed.getPort(), flush=True)
    sys.stdin.read()


class PoliciesServer(RelayGrpc.RelayImplBase):
    doomed = None
    inner = None

    def ask(self, request, responses):
        text = request.getText()
        try:
            if text.startswith("forward "):
                rest = note(text.removeprefix("forward "), 0)
                reply(responses, RelayGrpc.newBlockingStub(self.inner).ask(rest))
            elif text.startswith("retry"):
                self.attempt(request, responses)
            elif text == "hold":
                responses.setOnCancelHandler(RELEASED.countDown)
                HELD.countDown()
            elif text != "ignore":
                reply(responses, note("yes" if self.answer(text) else "no", 0))
        except Exception as error:
            responses.onError(error)

    def answer(self, text):
        deadline = Context.current().getDeadline()
        match text:
            case "has a deadline":
                return deadline is not None
            case "has about an hour":
                return (
                    deadline is not None
                    and abs(deadline.timeRemaining(TimeUnit.MINUTES) - 60) < 5
                )
            case "await held":
                return HELD.await_(PATIENCE, TimeUnit.SECONDS)
            case "await released":
                return RELEASED.await_(PATIENCE, TimeUnit.SECONDS)
            case "shut down":
                return self.doomed.shutdown().isShutdown()
            case "is terminated":
                return self.doomed.isTerminated()
            case "await termination":
                return self.doomed.awaitTermination(PATIENCE, TimeUnit.SECONDS)
        return True

    def attempt(self, request, responses):
        ATTEMPTS[request.getText()] += 1
        count = ATTEMPTS[request.getText()]
        if count > request.getNumber():
            reply(responses, padded("attempt", count, len(request.getPadding())))
            return
        trailers = Metadata()
        parts = request.getText().split("pushback ")
        if len(parts) == 2:
            trailers.put(PUSHBACK, parts[1])
        responses.onError(
            Status.UNAVAILABLE.withDescription(f"attempt {count}").asRuntimeException(
                trailers
            )
        )

    def chat(self, responses):
        return Echo(responses)


if __name__ == "__main__":
    main()
