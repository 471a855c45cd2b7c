"""A plain grpcio server, which sends as many responses as it is asked for."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc

from generated.java.relay import Note


def main():
    handler = grpc.stream_stream_rpc_method_handler(respond)
    methods = {"Ask": handler, "Collect": handler}
    service = grpc.method_handlers_generic_handler("relay.Relay", methods)
    server = grpc.server(ThreadPoolExecutor(8), [service])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(port, flush=True)
    sys.stdin.read()
    server.stop(0)


def respond(requests, context):
    (data,) = requests
    request = Note.parseFrom(data)
    yield from [data] * request.getNumber()
    ended = threading.Event()
    if request.getText() == "stay" and context.add_callback(ended.set):
        ended.wait()


if __name__ == "__main__":
    main()
