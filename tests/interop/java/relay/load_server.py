"""LoadServer.java, line by line."""

import sys

from common import Echo, note, padded, reply, start

from generated.java.relay import RelayGrpc


def main():
    print(start(LoadServer()).getPort(), flush=True)
    sys.stdin.read()


class LoadServer(RelayGrpc.RelayImplBase):
    def __init__(self):
        self.watchers = []

    def ask(self, request, responses):
        if request.getText() == "broadcast":
            for number in range(request.getNumber()):
                for watcher in self.watchers:
                    watcher.onNext(padded("news", number, 10_000))
            for watcher in self.watchers:
                watcher.onCompleted()
        reply(responses, request)

    def watch(self, request, responses):
        self.watchers.append(responses)
        responses.onNext(note("welcome", 0))

    def chat(self, responses):
        return Echo(responses)


if __name__ == "__main__":
    main()
