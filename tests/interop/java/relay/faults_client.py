"""FaultsClient.java, line by line."""

import sys

from common import Events, blocking, builder, explained, note, patient, print_

from generated.java.relay import RelayGrpc


def main(ports):
    channel = builder(ports[0]).build()
    callAll("one response", channel, note("end", 1))
    callAll("no response", channel, note("end", 0))
    callAll("two responses", channel, note("end", 2))
    callAll("two responses and no end", channel, note("stay", 2))
    channel.shutdownNow()


def callAll(label, channel, request):
    second = patient(RelayGrpc.newBlockingV2Stub(channel))
    future = patient(RelayGrpc.newFutureStub(channel))
    stub = patient(RelayGrpc.newStub(channel))
    print_(label + ", blocking", explained(lambda: blocking(channel).ask(request)))
    print_(label + ", V2", explained(lambda: second.ask(request)))
    print_(label + ", future", explained(lambda: future.ask(request).get()))
    asked = Events()
    stub.ask(request, asked)
    print_(label + ", async", asked.rest())
    collected = Events()
    requests = stub.collect(collected)
    requests.onNext(request)
    requests.onCompleted()
    print_(label + ", client streaming", collected.rest())


if __name__ == "__main__":
    main(sys.argv[1:])
