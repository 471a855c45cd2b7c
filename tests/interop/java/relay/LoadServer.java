import io.grpc.stub.StreamObserver;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import relay.Note;
import relay.RelayGrpc;

/** Echoes, and broadcasts to all who watch. */
public final class LoadServer extends RelayGrpc.RelayImplBase {
  final List<StreamObserver<Note>> watchers = new CopyOnWriteArrayList<>();

  public static void main(String[] arguments) throws Exception {
    System.out.println(Common.start(new LoadServer()).getPort());
    System.in.read();
    System.exit(0);
  }

  @Override
  public void ask(Note request, StreamObserver<Note> responses) {
    if (request.getText().equals("broadcast")) {
      for (int number = 0; number < request.getNumber(); number++) {
        for (StreamObserver<Note> watcher : watchers) {
          watcher.onNext(Common.padded("news", number, 10_000));
        }
      }
      for (StreamObserver<Note> watcher : watchers) {
        watcher.onCompleted();
      }
    }
    Common.reply(responses, request);
  }

  @Override
  public void watch(Note request, StreamObserver<Note> responses) {
    watchers.add(responses);
    responses.onNext(Common.note("welcome", 0));
  }

  @Override
  public StreamObserver<Note> chat(StreamObserver<Note> responses) {
    return new Common.Echo(responses);
  }
}
