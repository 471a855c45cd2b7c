import io.grpc.ManagedChannel;
import io.grpc.stub.StreamObserver;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import relay.Note;
import relay.RelayGrpc;

/** Gives {@link LoadServer} more than any buffer holds, and counts what comes back. */
public final class LoadClient extends Common {
  static final int CALLS = 5000;
  static final int NOTES = 4000;
  static final int NEWS = 2000;

  public static void main(String[] ports) throws Exception {
    ManagedChannel channel = builder(ports[0]).build();
    ManagedChannel other = builder(ports[0]).build();
    crowd(channel);
    echo(channel);
    broadcast(channel, other);
    channel.shutdownNow();
    other.shutdownNow();
  }

  static void crowd(ManagedChannel channel) {
    RelayGrpc.RelayFutureStub stub = patient(RelayGrpc.newFutureStub(channel));
    List<Future<Note>> futures = new ArrayList<>();
    for (int number = 0; number < CALLS; number++) {
      futures.add(stub.ask(note("crowd", number)));
    }
    Map<String, Integer> counts = new TreeMap<>();
    for (int number = 0; number < CALLS; number++) {
      String text = outcome(futures.get(number)::get);
      counts.merge(text.equals(show(note("crowd", number))) ? "answered" : text, 1, Integer::sum);
    }
    counts.forEach((text, count) -> print("crowd", count + " " + text));
  }

  static void echo(ManagedChannel channel) throws Exception {
    Doubler doubler = new Doubler();
    doubler.requests = patient(RelayGrpc.newStub(channel)).chat(doubler);
    doubler.requests.onNext(padded("echo", 0, 10_000));
    print("echo", doubler.result.take());
  }

  static void broadcast(ManagedChannel channel, ManagedChannel other) throws Exception {
    Iterator<Note> idle = blocking(other).watch(note("", 0));
    idle.next();
    List<Reader> readers = List.of(new Reader(), new Reader());
    for (Reader reader : readers) {
      patient(RelayGrpc.newStub(channel)).watch(note("", 0), reader);
      reader.welcomed.await(PATIENCE, TimeUnit.SECONDS);
    }
    print("broadcast, sender", outcome(() -> blocking(channel).ask(note("broadcast", NEWS))));
    for (Reader reader : readers) {
      print("broadcast, reader", reader.result.take());
    }
    Reader late = new Reader();
    try {
      idle.forEachRemaining(late::onNext);
      late.onCompleted();
    } catch (RuntimeException error) {
      late.onError(error);
    }
    print("broadcast, late reader", late.result.take());
  }

  /** Counts the notes that come whole and in order. */
  static class Reader implements StreamObserver<Note> {
    final CountDownLatch welcomed = new CountDownLatch(1);
    final BlockingQueue<String> result = new LinkedBlockingQueue<>();
    int count = 0;

    public void onNext(Note note) {
      welcomed.countDown();
      if (note.getNumber() == count && note.getPadding().length() == 10_000) {
        count++;
      }
    }

    public void onError(Throwable error) {
      result.add(count + " " + code(error));
    }

    public void onCompleted() {
      result.add(count + " end");
    }
  }

  /** Its backlog grows with each reply, so it stalls if a write keeps it from reading. */
  static final class Doubler extends Reader {
    volatile StreamObserver<Note> requests;
    int sent = 1;

    @Override
    public void onNext(Note note) {
      super.onNext(note);
      for (int turn = 0; turn < 2 && sent < NOTES; turn++) {
        requests.onNext(padded("echo", sent++, 10_000));
      }
      if (count == NOTES) {
        requests.onCompleted();
      }
    }
  }
}
