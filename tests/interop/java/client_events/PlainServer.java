import com.example.showcase.*;
import io.grpc.*;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;

/** Answers by the number of a request: 404 fails, 402 fails later, 408 never ends. */
public class PlainServer extends DepotGrpc.DepotImplBase {
  static final Metadata.Key<String> USER =
      Metadata.Key.of("user", Metadata.ASCII_STRING_MARSHALLER);

  public static void main(String[] arguments) throws Exception {
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(ServerInterceptors.intercept(new PlainServer(), new Echo()))
            .build()
            .start();
    System.out.println(server.getPort());
    server.awaitTermination();
  }

  /** Sends each `user` back, in the headers and in the trailers. */
  static class Echo implements ServerInterceptor {
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata received, ServerCallHandler<Q, R> next) {
      Metadata users = new Metadata();
      users.merge(received, java.util.Set.of(USER));
      return next.startCall(
          new ForwardingServerCall.SimpleForwardingServerCall<Q, R>(call) {
            public void sendHeaders(Metadata headers) {
              headers.merge(users);
              super.sendHeaders(headers);
            }

            public void close(Status status, Metadata trailers) {
              trailers.merge(users);
              super.close(status, trailers);
            }
          },
          received);
    }
  }

  static Shelf shelf(int number) {
    return Shelf.newBuilder().setNumber(number).build();
  }

  static void end(int number, StreamObserver<?> out) {
    if (number == 402 || number == 404) {
      out.onError(Status.NOT_FOUND.withDescription("no such shelf").asException());
    } else if (number != 408) {
      out.onCompleted();
    }
  }

  public void getShelf(ShelfQuery query, StreamObserver<Shelf> out) {
    if (query.getNumber() < 400) out.onNext(shelf(1));
    end(query.getNumber(), out);
  }

  public void listShelves(ShelfQuery query, StreamObserver<Shelf> out) {
    if (query.getNumber() != 404) out.onNext(shelf(1));
    if (query.getNumber() < 400) out.onNext(shelf(2));
    end(query.getNumber(), out);
  }

  public StreamObserver<Shelf> countParcels(StreamObserver<Tally> out) {
    return new StreamObserver<>() {
      int last;

      public void onNext(Shelf shelf) {
        last = shelf.getNumber();
      }

      public void onError(Throwable error) {}

      public void onCompleted() {
        if (last < 400) out.onNext(Tally.newBuilder().setParcels(last).build());
        end(last, out);
      }
    };
  }

  public StreamObserver<ShelfQuery> browse(StreamObserver<Shelf> out) {
    return new StreamObserver<>() {
      int last;

      public void onNext(ShelfQuery query) {
        last = query.getNumber();
        if (last != 404) out.onNext(shelf(last));
      }

      public void onError(Throwable error) {}

      public void onCompleted() {
        end(last, out);
      }
    };
  }
}
