import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import relay.Note;
import relay.RelayGrpc;

/** Tries deadlines that are passed on, retries and shutdowns on {@link PoliciesServer}. */
public final class PoliciesClient extends Common {
  public static void main(String[] ports) throws Exception {
    ManagedChannel channel = builder(ports[0]).build();
    deadlines(channel);
    retries(ports[0]);
    shutDownServer(channel, ports[1]);
    shutDownChannel(ports[0]);
    channel.shutdownNow();
  }

  static void ask(String label, RelayGrpc.RelayBlockingStub stub, String text) {
    print(label + ", " + text, outcome(() -> stub.ask(note(text, 0))));
  }

  static void deadlines(ManagedChannel channel) {
    RelayGrpc.RelayBlockingStub stub = RelayGrpc.newBlockingStub(channel);
    ask("deadline, none", stub, "forward has a deadline");
    ask("deadline, far", stub.withDeadlineAfter(1, TimeUnit.HOURS), "forward has about an hour");
    ask("deadline, near", stub.withDeadlineAfter(200, TimeUnit.MILLISECONDS), "forward ignore");
    Future<Note> held = RelayGrpc.newFutureStub(channel).ask(note("forward hold", 0));
    ask("deadline, cancelled", stub, "await held");
    held.cancel(true);
    ask("deadline, cancelled", stub, "await released");
  }

  static void retries(String port) {
    retry("retry, no policy", builder(port), 1, 0);
    retry("retry, enough attempts", retrying(port, 3, "UNAVAILABLE"), 2, 0);
    retry("retry, too few attempts", retrying(port, 3, "UNAVAILABLE"), 9, 0);
    retry("retry, more than the cap", retrying(port, 8, "UNAVAILABLE"), 9, 0);
    retry("retry, another code", retrying(port, 3, "ABORTED"), 2, 0);
    retry("retry, code as a number", retrying(port, 3, 14.0), 2, 0);
    retry("retry, another number", retrying(port, 3, 10.0), 2, 0);
    retry("retry, disabled", retrying(port, 3, "UNAVAILABLE").disableRetry(), 2, 0);
    retry("retry, 500 KB", retrying(port, 3, "UNAVAILABLE"), 2, 500_000);
    retry("retry, over the buffer", retrying(port, 3, "UNAVAILABLE"), 2, 2_000_000);
    retry("retry, pushback 20", retrying(port, 3, "UNAVAILABLE"), 2, 0);
    retry("retry, pushback -1", retrying(port, 3, "UNAVAILABLE"), 2, 0);
  }

  static ManagedChannelBuilder<?> retrying(String port, double attempts, Object status) {
    Map<String, ?> policy =
        Map.of(
            "maxAttempts", attempts,
            "initialBackoff", "0.02s",
            "maxBackoff", "0.02s",
            "backoffMultiplier", 1.0,
            "retryableStatusCodes", List.of(status));
    Map<String, ?> method =
        Map.of("name", List.of(Map.of("service", "relay.Relay")), "retryPolicy", policy);
    return builder(port).defaultServiceConfig(Map.of("methodConfig", List.of(method)));
  }

  static void retry(String label, ManagedChannelBuilder<?> settings, int failures, int size) {
    ManagedChannel channel = settings.build();
    Note request = padded(label, failures, size);
    print(label, explained(() -> blocking(channel).ask(request)));
    channel.shutdownNow();
  }

  static void shutDownServer(ManagedChannel control, String port) throws Exception {
    String label = "server shutdown";
    ManagedChannel channel = builder(port).build();
    Events events = new Events();
    StreamObserver<Note> requests = open(label, channel, events);
    ask(label, blocking(control), "shut down");
    ManagedChannel late = builder(port).build();
    ask(label, blocking(late), "new call");
    ask(label, blocking(control), "is terminated");
    finish(label, requests, events);
    ask(label, blocking(control), "await termination");
    late.shutdownNow();
    channel.shutdownNow();
  }

  static void shutDownChannel(String port) throws Exception {
    String label = "channel shutdown";
    ManagedChannel channel = builder(port).build();
    Events events = new Events();
    StreamObserver<Note> requests = open(label, channel, events);
    channel.shutdown();
    print(label + ", new call", explained(() -> blocking(channel).ask(note("", 0))));
    print(label, channel.isTerminated() ? "terminated" : "running");
    finish(label, requests, events);
    print(label, channel.awaitTermination(PATIENCE, TimeUnit.SECONDS) ? "terminated" : "running");

    ManagedChannel fresh = builder(port).build();
    Future<Note> early = patient(RelayGrpc.newFutureStub(fresh)).ask(note("", 0));
    fresh.shutdown();
    print(label + ", before connecting", outcome(early::get));

    ManagedChannel forced = builder(port).build();
    open(label + ", forced", forced, events);
    forced.shutdown().shutdownNow();
    print(label + ", forced", events.rest());
  }

  static StreamObserver<Note> open(String label, ManagedChannel channel, Events events)
      throws Exception {
    StreamObserver<Note> requests = patient(RelayGrpc.newStub(channel)).chat(events);
    requests.onNext(note("before", 0));
    print(label + ", open call", events.next());
    return requests;
  }

  static void finish(String label, StreamObserver<Note> requests, Events events)
      throws Exception {
    requests.onNext(note("after", 0));
    requests.onCompleted();
    print(label + ", open call", events.rest());
  }
}
