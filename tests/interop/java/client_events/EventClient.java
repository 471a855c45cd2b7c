import com.example.showcase.*;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.*;
import io.grpc.stub.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;

/** Prints what interceptors and observers see. One thread runs all, for a fixed order. */
public class EventClient {
  static final Metadata.Key<String> USER = PlainServer.USER;
  static final CallOptions.Key<String> TAG = CallOptions.Key.createWithDefault("tag", "none");
  static final List<String> events = Collections.synchronizedList(new ArrayList<>());
  static final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
  static String raisesIn = "";
  static Channel channel;

  public static void main(String[] ports) throws Exception {
    ManagedChannel managed =
        ManagedChannelBuilder.forAddress("127.0.0.1", Integer.parseInt(ports[0]))
            .usePlaintext()
            .intercept(new Watcher("channel"))
            .build();
    note(managed.getState(false).name());
    CountDownLatch changed = new CountDownLatch(1);
    managed.notifyWhenStateChanged(ConnectivityState.IDLE, changed::countDown);
    DepotGrpc.newBlockingStub(managed).getShelf(query(1));
    changed.await();
    note(managed.getState(false).name());
    print("first call");
    channel = ClientInterceptors.intercept(managed, new Watcher("stub"));
    for (int number : new int[] {1, 404, 402, 408}) {
      observe("unary", number);
      observe("server streaming", number);
      observe("client streaming", number);
      observe("bidi", number);
      future(number);
      blocking(number);
      iterator(number);
      stream(number);
    }
    for (String event : List.of("onReady", "onHeaders", "onMessage")) {
      raisesIn = "stub " + event;
      observe("bidi", 1);
    }
    raisesIn = "";
    credentials("apply", applier -> applier.apply(user("token")));
    credentials("later", applier -> new Thread(() -> applier.apply(user("late"))).start());
    credentials("fail", applier -> applier.fail(Status.UNAUTHENTICATED.withDescription("no")));
    credentials("odd code", applier -> applier.fail(Status.NOT_FOUND.withDescription("no")));
    credentials("raise", applier -> { throw new IllegalStateException(); });
    byHand();
    managed.shutdown();
    get(DepotGrpc.newBlockingStub(channel), 1);
    print("after shutdown");
  }

  static void observe(String kind, int number) throws Exception {
    var stub = DepotGrpc.newStub(channel).withExecutor(tasks::add).withOption(TAG, kind);
    Observer<ShelfQuery, Shelf> seen = new Observer<>();
    Observer<Shelf, Tally> counted = new Observer<>();
    if (kind.equals("unary")) stub.getShelf(query(number), seen);
    if (kind.equals("server streaming")) stub.listShelves(query(number), seen);
    if (kind.equals("client streaming")) {
      stub.countParcels(counted);
      runUntil("stub onReady");
      counted.call.onNext(Shelf.newBuilder().setNumber(number).build());
      counted.call.onCompleted();
    }
    if (kind.equals("bidi")) {
      stub.browse(seen);
      runUntil("stub onReady");
      if (!raisesIn.equals("stub onReady")) seen.call.onNext(query(number));
      if (raisesIn.isEmpty()) {
        if (number != 404) runUntil("onNext");
        seen.call.onCompleted();
      }
    }
    if (number == 408) {
      if (kind.equals("server streaming")) runUntil("onNext");
      (kind.equals("client streaming") ? counted : seen).call.cancel("enough", null);
    }
    runUntil("stub onClose");
    print(kind + " " + number + (raisesIn.isEmpty() ? "" : ", raising in " + raisesIn));
  }

  static void future(int number) throws Exception {
    var future = DepotGrpc.newFutureStub(channel).withExecutor(tasks::add).getShelf(query(number));
    if (number == 408) future.cancel(true);
    runUntil("stub onClose");
    note("cancelled " + future.isCancelled());
    print("future " + number);
  }

  static void blocking(int number) {
    try (var context = Context.current().withCancellation()) {
      if (number == 408) context.cancel(null);
      context.run(() -> get(DepotGrpc.newBlockingStub(channel), number));
    }
    print("blocking " + number);
  }

  static void get(DepotGrpc.DepotBlockingStub stub, int number) {
    try {
      note("returned " + text(stub.getShelf(query(number))));
    } catch (StatusRuntimeException error) {
      note("raised " + text(error.getStatus()));
    }
  }

  static void iterator(int number) throws Exception {
    try (var context = Context.current().withCancellation()) {
      var stub = DepotGrpc.newBlockingStub(channel).withExecutor(tasks::add);
      var shelves = context.call(() -> stub.listShelves(query(number)));
      int count = number == 404 ? 0 : number == 1 ? 2 : 1;
      for (int index = 1; index <= count; index++) {
        // The end follows the last response unasked, so reading that would race with it.
        boolean ends = index == count && number != 408;
        runUntil(ends ? "stub onClose" : "stub onMessage {number: " + index);
        note("read " + shelves.hasNext() + " " + text(shelves.next()));
      }
      if (number == 408) context.cancel(null);
      runUntil("stub onClose");
      note("more " + shelves.hasNext());
    } catch (StatusRuntimeException error) {
      note("raised " + text(error.getStatus()));
    }
    print("iterator " + number);
  }

  /** Its listener has no executor to be held up by, so only each direction has an order. */
  static void stream(int number) throws Exception {
    var call = DepotGrpc.newBlockingV2Stub(channel).browse();
    try {
      call.write(query(number));
      if (number != 404) note("read " + text(call.read()));
      if (number == 408) call.cancel("enough", null);
      else call.halfClose();
      note("more " + call.hasNext());
    } catch (StatusException error) {
      note("raised " + text(error.getStatus()));
    }
    events.removeIf(event -> event.contains("onReady"));
    events.sort(Comparator.comparing(event -> event.contains(" on")));
    print("V2 " + number);
  }

  static void credentials(String title, Consumer<CallCredentials.MetadataApplier> answer) {
    CallCredentials credentials =
        new CallCredentials() {
          public void applyRequestMetadata(
              RequestInfo info, Executor executor, MetadataApplier applier) {
            String host = info.getAuthority().split(":")[0];
            String method = info.getMethodDescriptor().getBareMethodName();
            note("credentials " + host + " " + method + " " + info.getSecurityLevel());
            answer.accept(applier);
          }
        };
    get(DepotGrpc.newBlockingStub(channel).withCallCredentials(credentials), 1);
    print("credentials, " + title);
  }

  static void byHand() throws Exception {
    var options = CallOptions.DEFAULT.withExecutor(tasks::add);
    var call = channel.newCall(DepotGrpc.getListShelvesMethod(), options);
    attempt(() -> call.request(1));
    attempt(() -> call.sendMessage(query(1)));
    attempt(call::halfClose);
    call.start(new ClientCall.Listener<>() {}, user("by hand"));
    attempt(() -> call.request(-1));
    call.sendMessage(query(1));
    call.halfClose();
    attempt(call::halfClose);
    attempt(() -> call.sendMessage(query(1)));
    runUntil("stub onHeaders");
    for (int index = 1; index <= 2; index++) {
      runFor(300);
      call.request(1);
      runUntil("stub onMessage {number: " + index);
    }
    runUntil("stub onClose");
    call.cancel("late", null);
    attempt(call::halfClose);
    print("by hand");
  }

  static void attempt(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException error) {
      note(error.getClass().getSimpleName() + " " + error.getMessage());
    }
  }

  static class Watcher implements ClientInterceptor {
    final String name;

    Watcher(String name) {
      this.name = name;
    }

    void see(String event, Object detail) {
      note((name + " " + event + " " + detail).strip());
      if (raisesIn.equals(name + " " + event)) throw new IllegalStateException();
    }

    public <Q, R> ClientCall<Q, R> interceptCall(
        MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
      see("interceptCall", method.getType().name() + " " + options.getOption(TAG));
      return new ForwardingClientCall.SimpleForwardingClientCall<>(next.newCall(method, options)) {
        public void start(Listener<R> listener, Metadata headers) {
          see("start", text(headers));
          headers.put(USER, name);
          super.start(watched(listener), headers);
        }

        public void request(int count) {
          see("request", count);
          super.request(count);
        }

        public void sendMessage(Q message) {
          see("sendMessage", text(message));
          super.sendMessage(message);
        }

        public void halfClose() {
          see("halfClose", "");
          super.halfClose();
        }

        public void cancel(String message, Throwable cause) {
          see("cancel", message);
          super.cancel(message, cause);
        }
      };
    }

    <R> ClientCall.Listener<R> watched(ClientCall.Listener<R> listener) {
      return new ForwardingClientCallListener.SimpleForwardingClientCallListener<>(listener) {
        public void onReady() {
          see("onReady", "");
          super.onReady();
        }

        public void onHeaders(Metadata headers) {
          see("onHeaders", text(headers));
          super.onHeaders(headers);
        }

        public void onMessage(R message) {
          see("onMessage", text(message));
          super.onMessage(message);
        }

        public void onClose(Status status, Metadata trailers) {
          see("onClose", text(status) + " " + text(trailers));
          super.onClose(status, trailers);
        }
      };
    }
  }

  static class Observer<Q, R> implements ClientResponseObserver<Q, R> {
    ClientCallStreamObserver<Q> call;

    public void beforeStart(ClientCallStreamObserver<Q> call) {
      note("beforeStart");
      this.call = call;
      call.setOnReadyHandler(() -> note("ready"));
    }

    public void onNext(R value) {
      note("onNext " + text(value));
    }

    public void onError(Throwable error) {
      note("onError " + text(Status.fromThrowable(error)));
    }

    public void onCompleted() {
      note("onCompleted");
    }
  }

  static void runUntil(String start) throws Exception {
    while (events.stream().noneMatch(event -> event.startsWith(start))) tasks.take().run();
  }

  static void runFor(int milliseconds) throws Exception {
    for (Runnable task; (task = tasks.poll(milliseconds, TimeUnit.MILLISECONDS)) != null; ) {
      task.run();
    }
    note("silence");
  }

  static void note(String event) {
    events.add(event);
  }

  static void print(String title) {
    System.out.println(title + ": " + String.join("; ", events));
    events.clear();
  }

  static ShelfQuery query(int number) {
    return ShelfQuery.newBuilder().setNumber(number).build();
  }

  static Metadata user(String name) {
    Metadata headers = new Metadata();
    headers.put(USER, name);
    return headers;
  }

  static String text(Object value) {
    if (value instanceof Status status) {
      return status.getCode() + (status.isOk() ? "" : " " + status.getDescription());
    }
    if (value instanceof Metadata metadata) {
      return "[" + (metadata.containsKey(USER) ? String.join(",", metadata.getAll(USER)) : "") + "]";
    }
    return "{" + TextFormat.printer().printToString((Message) value).strip() + "}";
  }
}
