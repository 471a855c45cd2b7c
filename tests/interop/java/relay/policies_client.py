"""PoliciesClient.java, line by line."""

import sys

from common import (
    PATIENCE,
    Events,
    blocking,
    builder,
    explained,
    note,
    outcome,
    padded,
    patient,
    print_,
)

from generated.java.java.util.concurrent import TimeUnit
from generated.java.relay import RelayGrpc


def main(ports):
    channel = builder(ports[0]).build()
    deadlines(channel)
    retries(ports[0])
    shutDownServer(channel, ports[1])
    shutDownChannel(ports[0])
    channel.shutdownNow()


def ask(label, stub, text):
    print_(f"{label}, {text}", outcome(lambda: stub.ask(note(text, 0))))


def deadlines(channel):
    stub = RelayGrpc.newBlockingStub(channel)
    ask("deadline, none", stub, "forward has a deadline")
    ask(
        "deadline, far",
        stub.withDeadlineAfter(1, TimeUnit.HOURS),
        "forward has about an hour",
    )
    ask(
        "deadline, near",
        stub.withDeadlineAfter(200, TimeUnit.MILLISECONDS),
        "forward ignore",
    )
    held = RelayGrpc.newFutureStub(channel).ask(note("forward hold", 0))
    ask("deadline, cancelled", stub, "await held")
    held.cancel(True)
    ask("deadline, cancelled", stub, "await released")


def retries(port):
    retry("retry, no policy", builder(port), 1, 0)
    retry("retry, enough attempts", retrying(port, 3, "UNAVAILABLE"), 2, 0)
    retry("retry, too few attempts", retrying(port, 3, "UNAVAILABLE"), 9, 0)
    retry("retry, more than the cap", retrying(port, 8, "UNAVAILABLE"), 9, 0)
    retry("retry, another code", retrying(port, 3, "ABORTED"), 2, 0)
    retry("retry, code as a number", retrying(port, 3, 14.0), 2, 0)
    retry("retry, another number", retrying(port, 3, 10.0), 2, 0)
    retry("retry, disabled", retrying(port, 3, "UNAVAILABLE").disableRetry(), 2, 0)
    retry("retry, 500 KB", retrying(port, 3, "UNAVAILABLE"), 2, 500_000)
    retry("retry, over the buffer", retrying(port, 3, "UNAVAILABLE"), 2, 2_000_000)
    retry("retry, pushback 20", retrying(port, 3, "UNAVAILABLE"), 2, 0)
    retry("retry, pushback -1", retrying(port, 3, "UNAVAILABLE"), 2, 0)


def retrying(port, attempts, status):
    policy = {
        "maxAttempts": float(attempts),
        "initialBackoff": "0.02s",
        "maxBackoff": "0.02s",
        "backoffMultiplier": 1.0,
        "retryableStatusCodes": [status],
    }
    method = {"name": [{"service": "relay.Relay"}], "retryPolicy": policy}
    return builder(port).defaultServiceConfig({"methodConfig": [method]})


def retry(label, settings, failures, size):
    channel = settings.build()
    request = padded(label, failures, size)
    print_(label, explained(lambda: blocking(channel).ask(request)))
    channel.shutdownNow()


def shutDownServer(control, port):
    label = "server shutdown"
    channel = builder(port).build()
    events = Events()
    requests = open_(label, channel, events)
    ask(label, blocking(control), "shut down")
    late = builder(port).build()
    ask(label, blocking(late), "new call")
    ask(label, blocking(control), "is terminated")
    finish(label, requests, events)
    ask(label, blocking(control), "await termination")
    late.shutdownNow()
    channel.shutdownNow()


def shutDownChannel(port):
    label = "channel shutdown"
    channel = builder(port).build()
    events = Events()
    requests = open_(label, channel, events)
    channel.shutdown()
    print_(label + ", new call", explained(lambda: blocking(channel).ask(note("", 0))))
    print_(label, "terminated" if channel.isTerminated() else "running")
    finish(label, requests, events)
    print_(
        label,
        (
            "terminated"
            if channel.awaitTermination(PATIENCE, TimeUnit.SECONDS)
            else "running"
        ),
    )

    fresh = builder(port).build()
    early = patient(RelayGrpc.newFutureStub(fresh)).ask(note("", 0))
    fresh.shutdown()
    print_(label + ", before connecting", outcome(early.get))

    forced = builder(port).build()
    open_(label + ", forced", forced, events)
    forced.shutdown().shutdownNow()
    print_(label + ", forced", events.rest())


def open_(label, channel, events):
    requests = patient(RelayGrpc.newStub(channel)).chat(events)
    requests.onNext(note("before", 0))
    print_(label + ", open call", events.next())
    return requests


def finish(label, requests, events):
    requests.onNext(note("after", 0))
    requests.onCompleted()
    print_(label + ", open call", events.rest())


if __name__ == "__main__":
    main(sys.argv[1:])
