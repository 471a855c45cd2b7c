import io.grpc.ManagedChannel;
import io.grpc.stub.StreamObserver;
import relay.Note;
import relay.RelayGrpc;

/** Expects one response from faulty_server.py, with each kind of stub. */
public final class FaultsClient extends Common {
  public static void main(String[] ports) throws Exception {
    ManagedChannel channel = builder(ports[0]).build();
    callAll("one response", channel, note("end", 1));
    callAll("no response", channel, note("end", 0));
    callAll("two responses", channel, note("end", 2));
    callAll("two responses and no end", channel, note("stay", 2));
    channel.shutdownNow();
  }

  static void callAll(String label, ManagedChannel channel, Note request) throws Exception {
    RelayGrpc.RelayBlockingV2Stub second = patient(RelayGrpc.newBlockingV2Stub(channel));
    RelayGrpc.RelayFutureStub future = patient(RelayGrpc.newFutureStub(channel));
    RelayGrpc.RelayStub stub = patient(RelayGrpc.newStub(channel));
    print(label + ", blocking", explained(() -> blocking(channel).ask(request)));
    print(label + ", V2", explained(() -> second.ask(request)));
    print(label + ", future", explained(() -> future.ask(request).get()));
    Events asked = new Events();
    stub.ask(request, asked);
    print(label + ", async", asked.rest());
    Events collected = new Events();
    StreamObserver<Note> requests = stub.collect(collected);
    requests.onNext(request);
    requests.onCompleted();
    print(label + ", client streaming", collected.rest());
  }
}
