import io.grpc.BindableService;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.AbstractStub;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import relay.Note;
import relay.RelayGrpc;

/** What the programs here share. Clients extend it, as the unnamed package cannot be imported. */
class Common {
  /** In seconds. Only a stalled call reaches it. */
  static final int PATIENCE = 45;

  static Server start(BindableService service) throws Exception {
    InetSocketAddress address = new InetSocketAddress("127.0.0.1", 0);
    return NettyServerBuilder.forAddress(address).addService(service).build().start();
  }

  static void reply(StreamObserver<Note> responses, Note note) {
    responses.onNext(note);
    responses.onCompleted();
  }

  static ManagedChannelBuilder<?> builder(String port) {
    return ManagedChannelBuilder.forAddress("127.0.0.1", Integer.parseInt(port)).usePlaintext();
  }

  static <S extends AbstractStub<S>> S patient(S stub) {
    return stub.withDeadlineAfter(PATIENCE, TimeUnit.SECONDS);
  }

  static RelayGrpc.RelayBlockingStub blocking(ManagedChannel channel) {
    return patient(RelayGrpc.newBlockingStub(channel));
  }

  static Note note(String text, int number) {
    return padded(text, number, 0);
  }

  static Note padded(String text, int number, int size) {
    return Note.newBuilder().setText(text).setNumber(number).setPadding("x".repeat(size)).build();
  }

  static String show(Note note) {
    return "{" + note.getText() + " " + note.getNumber() + " " + note.getPadding().length() + "}";
  }

  static String code(Throwable error) {
    return Status.fromThrowable(error).getCode().name();
  }

  static String explain(Throwable error) {
    return code(error) + " " + Status.fromThrowable(error).getDescription();
  }

  /** The response, or the code alone: the transport words most failures. */
  static String outcome(Callable<Note> call) {
    try {
      return show(call.call());
    } catch (Exception error) {
      return code(error);
    }
  }

  static String explained(Callable<Note> call) {
    try {
      return show(call.call());
    } catch (Exception error) {
      return error.getClass().getSimpleName() + " " + explain(error);
    }
  }

  static void print(String label, Object text) {
    System.out.println(label + ": " + text);
  }

  static final class Events implements StreamObserver<Note> {
    final BlockingQueue<String> queue = new LinkedBlockingQueue<>();

    public void onNext(Note note) {
      queue.add(show(note));
    }

    public void onError(Throwable error) {
      queue.add(explain(error));
    }

    public void onCompleted() {
      queue.add("end");
    }

    String next() throws Exception {
      return queue.take();
    }

    String rest() throws Exception {
      String text = next();
      return text.startsWith("{") ? text + " " + rest() : text;
    }
  }

  static final class Echo implements StreamObserver<Note> {
    final StreamObserver<Note> responses;

    Echo(StreamObserver<Note> responses) {
      this.responses = responses;
    }

    public void onNext(Note note) {
      responses.onNext(note);
    }

    public void onError(Throwable error) {}

    public void onCompleted() {
      responses.onCompleted();
    }
  }
}
