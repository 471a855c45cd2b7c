import com.example.showcase.*;
import io.grpc.*;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.*;
import java.net.InetSocketAddress;
import java.util.logging.LogManager;

/** Prints its port, and then each event of each call. A header says what a call does. */
public class EventServer {
  static final Metadata.Key<String> PLAN_HEADER =
      Metadata.Key.of("plan", Metadata.ASCII_STRING_MARSHALLER);
  static final Context.Key<String> PLAN = Context.key("plan");

  public static void main(String[] arguments) throws Exception {
    LogManager.getLogManager().reset();
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0))
            .addService(
                ServerInterceptors.interceptForward(
                    new Depot(), new Gate(), new Tracer("third"), new Tracer("fourth")))
            .intercept(new Tracer("second"))
            .intercept(new Tracer("first"))
            .build()
            .start();
    say("" + server.getPort());
    server.awaitTermination();
  }

  static void say(String event) {
    System.out.println(event);
  }

  static class Gate implements ServerInterceptor {
    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
      String plan = headers.get(PLAN_HEADER);
      say("gate " + call.getAuthority() + " " + call.getSecurityLevel());
      if (plan.equals("refuse")) {
        call.close(Status.UNAUTHENTICATED, new Metadata());
        return new ServerCall.Listener<Q>() {};
      }
      return Contexts.interceptCall(Context.current().withValue(PLAN, plan), call, headers, next);
    }
  }

  record Tracer(String name) implements ServerInterceptor {
    void note(String event) {
      say(name + " " + event + " in " + PLAN.get());
    }

    public <Q, R> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
      note("interceptCall");
      var traced =
          new ForwardingServerCall.SimpleForwardingServerCall<Q, R>(call) {
            public void request(int count) {
              note("request " + count);
              super.request(count);
            }

            public void sendHeaders(Metadata sent) {
              note("sendHeaders");
              super.sendHeaders(sent);
            }

            public void sendMessage(R message) {
              note("sendMessage");
              super.sendMessage(message);
            }

            public void close(Status status, Metadata trailers) {
              note("close " + status.getCode() + " " + status.getDescription());
              super.close(status, trailers);
            }
          };
      ServerCall.Listener<Q> listener = next.startCall(traced, headers);
      note("started");
      return new ForwardingServerCallListener.SimpleForwardingServerCallListener<Q>(listener) {
        public void onReady() {
          note("onReady");
          super.onReady();
        }

        public void onMessage(Q message) {
          note("onMessage");
          super.onMessage(message);
        }

        public void onHalfClose() {
          note("onHalfClose");
          super.onHalfClose();
        }

        public void onCancel() {
          note("onCancel " + call.isCancelled());
          super.onCancel();
          say(name + " is over");
        }

        public void onComplete() {
          note("onComplete " + Context.current().isCancelled());
          super.onComplete();
          say(name + " is over");
        }
      };
    }
  }

  static class Depot extends DepotGrpc.DepotImplBase {
    public void getShelf(ShelfQuery request, StreamObserver<Shelf> out) {
      watch(out);
      answer(out, Shelf.getDefaultInstance());
    }

    public void listShelves(ShelfQuery request, StreamObserver<Shelf> out) {
      watch(out);
      out.onNext(Shelf.getDefaultInstance());
      answer(out, Shelf.getDefaultInstance());
    }

    public StreamObserver<Shelf> countParcels(StreamObserver<Tally> out) {
      watch(out);
      return reader(() -> {}, () -> answer(out, Tally.getDefaultInstance()));
    }

    public StreamObserver<ShelfQuery> browse(StreamObserver<Shelf> out) {
      watch(out);
      Shelf shelf = Shelf.getDefaultInstance();
      return reader(() -> out.onNext(shelf), () -> answer(out, shelf));
    }
  }

  static void watch(StreamObserver<?> observer) {
    say("handler in " + PLAN.get());
    var out = (ServerCallStreamObserver<?>) observer;
    out.setOnCancelHandler(() -> say("cancel handler in " + PLAN.get()));
    out.setOnCloseHandler(() -> say("close handler in " + PLAN.get()));
  }

  static <T> void answer(StreamObserver<T> out, T response) {
    switch (PLAN.get()) {
      case "wait" -> say("waiting");
      case "raise" -> throw new IllegalStateException();
      case "fail" -> out.onError(Status.NOT_FOUND.withDescription("gone").asRuntimeException());
      case "say nothing" -> out.onCompleted();
      default -> {
        out.onNext(response);
        out.onCompleted();
      }
    }
  }

  static <T> StreamObserver<T> reader(Runnable each, Runnable last) {
    return new StreamObserver<T>() {
      public void onNext(T request) {
        each.run();
        say("observer onNext");
      }

      public void onError(Throwable error) {
        say("observer onError " + error.getMessage());
      }

      public void onCompleted() {
        say("observer onCompleted");
        last.run();
      }
    };
  }
}
