import com.example.showcase.DepotGrpc;
import com.example.showcase.Shelf;
import com.example.showcase.ShelfQuery;
import com.example.showcase.Tally;
import io.grpc.BindableService;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;

/** Prints the ports of a depot and of one that implements nothing, and serves until input ends. */
public final class DepotServer extends DepotGrpc.DepotImplBase {
  static final int MISSING = 404;
  static final int SILENT = 408;
  static final int BROKEN = 500;
  static final Context.Key<String> CLERK = Context.keyWithDefault("clerk", "nobody");

  public static void main(String[] arguments) throws Exception {
    Server depot = start(new DepotServer());
    Server bare = start(new DepotGrpc.DepotImplBase() {});
    System.out.println(depot.getPort() + " " + bare.getPort());
    System.in.read();
    depot.shutdownNow();
    bare.shutdownNow();
  }

  static Server start(BindableService service) throws Exception {
    InetSocketAddress address = new InetSocketAddress("127.0.0.1", 0);
    return NettyServerBuilder.forAddress(address)
        .addService(service)
        .intercept(new Reception())
        .build()
        .start();
  }

  static final class Reception implements ServerInterceptor {
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
      String clerk = headers.get(Metadata.Key.of("clerk", Metadata.ASCII_STRING_MARSHALLER));
      return Contexts.interceptCall(Context.current().withValue(CLERK, clerk), call, headers, next);
    }
  }

  /** Its labels tell the client what the handler knows of the call. */
  static Shelf shelf(int number) {
    String pace = Context.current().getDeadline() == null ? "no hurry" : "urgent";
    return Shelf.newBuilder().setNumber(number).addLabels(CLERK.get()).addLabels(pace).build();
  }

  static StatusRuntimeException missing() {
    Metadata trailers = new Metadata();
    trailers.put(Metadata.Key.of("hint", Metadata.ASCII_STRING_MARSHALLER), "try 1");
    trailers.put(Metadata.Key.of("hint", Metadata.ASCII_STRING_MARSHALLER), "try 2");
    trailers.put(Metadata.Key.of("map-bin", Metadata.BINARY_BYTE_MARSHALLER), new byte[] {0, -1});
    return Status.NOT_FOUND.withDescription("100% not in the café").asRuntimeException(trailers);
  }

  /** Fails as the number asks; says whether the call is to go on. */
  static boolean check(int number, StreamObserver<?> responses) {
    if (number == BROKEN) {
      throw new IllegalStateException("secret");
    }
    if (number == MISSING) {
      responses.onError(missing());
    }
    return number != MISSING && number != SILENT;
  }

  @Override
  public void getShelf(ShelfQuery query, StreamObserver<Shelf> responses) {
    if (check(query.getNumber(), responses)) {
      responses.onNext(shelf(query.getNumber()));
      responses.onCompleted();
    }
  }

  @Override
  public void listShelves(ShelfQuery query, StreamObserver<Shelf> responses) {
    for (int number = query.getNumber(); number < query.getNumber() + 3; number++) {
      if (!check(number, responses)) {
        return;
      }
      responses.onNext(shelf(number));
    }
    responses.onCompleted();
  }

  @Override
  public StreamObserver<Shelf> countParcels(StreamObserver<Tally> responses) {
    return new StreamObserver<>() {
      int parcels = 0;
      boolean isOpen = true;

      public void onNext(Shelf shelf) {
        // After an exception, grpc-java may still call onCompleted, which must not answer.
        boolean wasOpen = isOpen;
        isOpen = false;
        isOpen = wasOpen && check(shelf.getNumber(), responses);
        parcels += shelf.getLabelsCount();
      }

      public void onError(Throwable error) {}

      public void onCompleted() {
        if (isOpen) {
          responses.onNext(Tally.newBuilder().setParcels(parcels).build());
          responses.onCompleted();
        }
      }
    };
  }

  @Override
  public StreamObserver<ShelfQuery> browse(StreamObserver<Shelf> responses) {
    return new StreamObserver<>() {
      boolean isOpen = true;

      public void onNext(ShelfQuery query) {
        isOpen = isOpen && check(query.getNumber(), responses);
        if (isOpen) {
          responses.onNext(shelf(query.getNumber()));
        }
      }

      public void onError(Throwable error) {}

      public void onCompleted() {
        if (isOpen) {
          responses.onCompleted();
        }
      }
    };
  }
}
