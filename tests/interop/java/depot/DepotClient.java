import com.example.showcase.DepotGrpc;
import com.example.showcase.Shelf;
import com.example.showcase.ShelfQuery;
import com.example.showcase.Tally;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.AbstractStub;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.MetadataUtils;
import io.grpc.stub.StreamObserver;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Calls the two ports of {@link DepotServer}, and prints a line for all that comes back. */
public final class DepotClient {
  static final Metadata.Key<String> HINT =
      Metadata.Key.of("hint", Metadata.ASCII_STRING_MARSHALLER);
  static final Metadata.Key<byte[]> MAP =
      Metadata.Key.of("map-bin", Metadata.BINARY_BYTE_MARSHALLER);

  public static void main(String[] ports) throws Exception {
    ManagedChannel depot = connect(ports[0]);
    ManagedChannel bare = connect(ports[1]);
    callAll("ok", depot, 1);
    callAll("missing", depot, 404);
    callAll("broken", depot, 500);
    callAll("unimplemented", bare, 1);
    list("missing later", DepotGrpc.newBlockingStub(depot), 402);
    count("nothing", DepotGrpc.newStub(depot));
    get("deadline", soon(DepotGrpc.newBlockingStub(depot)), 408);
    list("deadline", soon(DepotGrpc.newBlockingStub(depot)), 408);
    browse("deadline", soon(DepotGrpc.newStub(depot)), 408);
    get("in time", DepotGrpc.newBlockingStub(depot).withDeadlineAfter(1, TimeUnit.MINUTES), 1);
    get("with headers", signed(DepotGrpc.newBlockingStub(depot)), 1);
    browse("with headers", signed(DepotGrpc.newStub(depot)), 1);
    get("inbound limit", DepotGrpc.newBlockingStub(depot).withMaxInboundMessageSize(1), 1);
    list("inbound limit", DepotGrpc.newBlockingStub(depot).withMaxInboundMessageSize(1), 1);
    get("outbound limit", DepotGrpc.newBlockingStub(depot).withMaxOutboundMessageSize(1), 1);
    browse("outbound limit", DepotGrpc.newStub(depot).withMaxOutboundMessageSize(2), 7, 300);
    ManagedChannel narrow =
        ManagedChannelBuilder.forAddress("127.0.0.1", Integer.parseInt(ports[0]))
            .usePlaintext()
            .maxInboundMessageSize(1)
            .build();
    get("raised limit", DepotGrpc.newBlockingStub(narrow).withMaxInboundMessageSize(99), 1);
    narrow.shutdownNow();
    depot.shutdownNow();
    bare.shutdownNow();
  }

  static ManagedChannel connect(String port) {
    return ManagedChannelBuilder.forAddress("127.0.0.1", Integer.parseInt(port))
        .usePlaintext()
        .build();
  }

  static <S extends AbstractStub<S>> S soon(S stub) {
    return stub.withDeadlineAfter(200, TimeUnit.MILLISECONDS);
  }

  static <S extends AbstractStub<S>> S signed(S stub) {
    Metadata headers = new Metadata();
    headers.put(Metadata.Key.of("clerk", Metadata.ASCII_STRING_MARSHALLER), "night shift");
    return stub.withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
  }

  static void callAll(String label, ManagedChannel channel, int number) throws Exception {
    get(label, DepotGrpc.newBlockingStub(channel), number);
    getLater(label, DepotGrpc.newFutureStub(channel), number);
    list(label, DepotGrpc.newBlockingStub(channel), number);
    count(label, DepotGrpc.newStub(channel), 7, number);
    browse(label, DepotGrpc.newStub(channel), 7, number);
    browseBlocking(label, DepotGrpc.newBlockingV2Stub(channel), number);
  }

  static void get(String label, DepotGrpc.DepotBlockingStub stub, int number) {
    try {
      print(label, "get", show(stub.getShelf(query(number))));
    } catch (StatusRuntimeException error) {
      print(label, "get", explain(error));
    }
  }

  static void getLater(String label, DepotGrpc.DepotFutureStub stub, int number) throws Exception {
    try {
      print(label, "future", show(stub.getShelf(query(number)).get()));
    } catch (ExecutionException error) {
      print(label, "future", explain(error.getCause()));
    }
  }

  static void list(String label, DepotGrpc.DepotBlockingStub stub, int number) {
    Iterator<Shelf> shelves = stub.listShelves(query(number));
    try {
      while (shelves.hasNext()) {
        print(label, "list", show(shelves.next()));
      }
      print(label, "list", "end");
    } catch (StatusRuntimeException error) {
      print(label, "list", explain(error));
    }
  }

  static void count(String label, DepotGrpc.DepotStub stub, int... numbers) throws Exception {
    Events<Tally> events = new Events<>();
    StreamObserver<Shelf> requests = stub.countParcels(events);
    for (int number : numbers) {
      requests.onNext(Shelf.newBuilder().setNumber(number).addLabels("a").addLabels("b").build());
    }
    requests.onCompleted();
    while (events.printNext(label, "count")) {}
  }

  /** Each query waits for the answer to the one before, so neither side may hold any back. */
  static void browse(String label, DepotGrpc.DepotStub stub, int... numbers) throws Exception {
    Events<Shelf> events = new Events<>();
    StreamObserver<ShelfQuery> requests = stub.browse(events);
    for (int number : numbers) {
      requests.onNext(query(number));
      if (!events.printNext(label, "browse")) {
        return;
      }
    }
    requests.onCompleted();
    events.printNext(label, "browse");
  }

  static void browseBlocking(String label, DepotGrpc.DepotBlockingV2Stub stub, int number)
      throws Exception {
    BlockingClientCall<ShelfQuery, Shelf> call = stub.browse();
    try {
      call.write(query(number));
      print(label, "blocking browse", show(call.read()));
      call.halfClose();
      print(label, "blocking browse", call.hasNext() ? "more" : "end");
    } catch (StatusException error) {
      print(label, "blocking browse", explain(error));
    }
  }

  static ShelfQuery query(int number) {
    return ShelfQuery.newBuilder().setNumber(number).build();
  }

  static String show(Message message) {
    return "{" + TextFormat.printer().emittingSingleLine(true).printToString(message) + "}";
  }

  static String explain(Throwable error) {
    Status status = Status.fromThrowable(error);
    String text = error.getClass().getSimpleName() + " " + status.getCode().name();
    // The description of a missed deadline holds times and addresses.
    if (status.getCode() != Status.Code.DEADLINE_EXCEEDED) {
      text += " " + status.getDescription();
    }
    Metadata trailers = Status.trailersFromThrowable(error);
    if (trailers != null && trailers.containsKey(HINT)) {
      text += " " + String.join("|", trailers.getAll(HINT));
      text += " " + HexFormat.of().formatHex(trailers.get(MAP));
    }
    return text;
  }

  static void print(String label, String call, String text) {
    System.out.println(label + ", " + call + ": " + text);
  }

  static final class Events<T extends Message> implements StreamObserver<T> {
    final BlockingQueue<String> queue = new LinkedBlockingQueue<>();

    public void onNext(T message) {
      queue.add(show(message));
    }

    public void onError(Throwable error) {
      queue.add(explain(error));
    }

    public void onCompleted() {
      queue.add("end");
    }

    /** Says whether the event was a message. */
    boolean printNext(String label, String call) throws Exception {
      String text = queue.take();
      print(label, call, text);
      return text.startsWith("{");
    }
  }
}
