import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import relay.Note;
import relay.RelayGrpc;

/** Prints the ports of a relay that does as each note says, and of one that it can shut down. */
public final class PoliciesServer extends RelayGrpc.RelayImplBase {
  static final Metadata.Key<String> PUSHBACK =
      Metadata.Key.of("grpc-retry-pushback-ms", Metadata.ASCII_STRING_MARSHALLER);
  static final CountDownLatch HELD = new CountDownLatch(1);
  static final CountDownLatch RELEASED = new CountDownLatch(1);
  static final Map<String, Integer> ATTEMPTS = new ConcurrentHashMap<>();
  static Server doomed;
  static ManagedChannel inner;

  public static void main(String[] arguments) throws Exception {
    Server server = Common.start(new PoliciesServer());
    doomed = Common.start(new PoliciesServer());
    inner = Common.builder("" + server.getPort()).build();
    System.out.println(server.getPort() + " " + doomed.getPort());
    System.in.read();
    System.exit(0);
  }

  @Override
  public void ask(Note request, StreamObserver<Note> responses) {
    String text = request.getText();
    try {
      if (text.startsWith("forward ")) {
        Note rest = Common.note(text.substring("forward ".length()), 0);
        Common.reply(responses, RelayGrpc.newBlockingStub(inner).ask(rest));
      } else if (text.startsWith("retry")) {
        attempt(request, responses);
      } else if (text.equals("hold")) {
        ((ServerCallStreamObserver<Note>) responses).setOnCancelHandler(RELEASED::countDown);
        HELD.countDown();
      } else if (!text.equals("ignore")) {
        Common.reply(responses, Common.note(answer(text) ? "yes" : "no", 0));
      }
    } catch (Exception error) {
      responses.onError(error);
    }
  }

  static boolean answer(String text) throws Exception {
    Deadline deadline = Context.current().getDeadline();
    return switch (text) {
      case "has a deadline" -> deadline != null;
      case "has about an hour" ->
          deadline != null && Math.abs(deadline.timeRemaining(TimeUnit.MINUTES) - 60) < 5;
      case "await held" -> HELD.await(Common.PATIENCE, TimeUnit.SECONDS);
      case "await released" -> RELEASED.await(Common.PATIENCE, TimeUnit.SECONDS);
      case "shut down" -> doomed.shutdown().isShutdown();
      case "is terminated" -> doomed.isTerminated();
      case "await termination" -> doomed.awaitTermination(Common.PATIENCE, TimeUnit.SECONDS);
      default -> true;
    };
  }

  /** Fails as often as the number says, for each text. */
  static void attempt(Note request, StreamObserver<Note> responses) {
    int count = ATTEMPTS.merge(request.getText(), 1, Integer::sum);
    if (count > request.getNumber()) {
      Common.reply(responses, Common.padded("attempt", count, request.getPadding().length()));
      return;
    }
    Metadata trailers = new Metadata();
    String[] parts = request.getText().split("pushback ");
    if (parts.length == 2) {
      trailers.put(PUSHBACK, parts[1]);
    }
    responses.onError(
        Status.UNAVAILABLE.withDescription("attempt " + count).asRuntimeException(trailers));
  }

  @Override
  public StreamObserver<Note> chat(StreamObserver<Note> responses) {
    return new Common.Echo(responses);
  }
}
