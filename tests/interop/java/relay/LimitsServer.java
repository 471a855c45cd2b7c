import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import relay.Note;
import relay.RelayGrpc;

/** Answers with a gzipped message or with trailers, of the size that it is asked for. */
public final class LimitsServer extends RelayGrpc.RelayImplBase {
  static final Metadata.Key<String> BULK =
      Metadata.Key.of("bulk", Metadata.ASCII_STRING_MARSHALLER);

  public static void main(String[] arguments) throws Exception {
    System.out.println(Common.start(new LimitsServer()).getPort());
    System.in.read();
    System.exit(0);
  }

  @Override
  public void ask(Note request, StreamObserver<Note> responses) {
    if (request.getText().equals("trailers")) {
      Metadata trailers = new Metadata();
      trailers.put(BULK, "x".repeat(request.getNumber()));
      responses.onError(Status.NOT_FOUND.asRuntimeException(trailers));
      return;
    }
    if (request.getText().equals("gzip")) {
      ((ServerCallStreamObserver<Note>) responses).setCompression("gzip");
    }
    Common.reply(responses, Common.padded(request.getText(), 0, request.getNumber()));
  }

  @Override
  public void watch(Note request, StreamObserver<Note> responses) {
    ask(request, responses);
  }
}
