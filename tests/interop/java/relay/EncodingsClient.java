import io.grpc.CallOptions;
import io.grpc.ClientStreamTracer;
import io.grpc.Codec;
import io.grpc.DecompressorRegistry;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.stub.ClientCalls;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import relay.Note;
import relay.RelayGrpc;

/** Prints whether {@link LimitsServer} compresses. It has no port: grpcio always offers gzip. */
public final class EncodingsClient extends Common {
  static final int SIZE = 10_000;

  public static void main(String[] ports) throws Exception {
    callAll("gzip offered", ports[0], DecompressorRegistry.getDefaultInstance());
    // With no decompressor at all, Java refuses even its own server's "grpc-encoding: identity".
    DecompressorRegistry empty = DecompressorRegistry.emptyInstance();
    callAll("nothing offered", ports[0], empty.with(Codec.Identity.NONE, false));
    callAll("identity offered", ports[0], empty.with(Codec.Identity.NONE, true));
  }

  static void callAll(String label, String port, DecompressorRegistry registry) {
    ManagedChannel channel = builder(port).decompressorRegistry(registry).build();
    for (String text : List.of("gzip", "plain")) {
      call(label + ", ask", channel, RelayGrpc.getAskMethod(), text);
      call(label + ", watch", channel, RelayGrpc.getWatchMethod(), text);
    }
    channel.shutdownNow();
  }

  /** Goes by the bytes on the wire: under "grpc-encoding: gzip" a message may still be plain. */
  static void call(
      String label, ManagedChannel channel, MethodDescriptor<Note, Note> method, String text) {
    Scales scales = new Scales();
    CallOptions options =
        CallOptions.DEFAULT
            .withDeadlineAfter(PATIENCE, TimeUnit.SECONDS)
            .withStreamTracerFactory(scales);
    String result =
        outcome(() -> ClientCalls.blockingUnaryCall(channel, method, options, note(text, SIZE)));
    print(label, result + (scales.total.get() < SIZE ? " compressed" : " whole"));
  }

  static final class Scales extends ClientStreamTracer.Factory {
    final AtomicLong total = new AtomicLong();

    @Override
    public ClientStreamTracer newClientStreamTracer(
        ClientStreamTracer.StreamInfo info, Metadata headers) {
      return new ClientStreamTracer() {
        @Override
        public void inboundWireSize(long bytes) {
          total.addAndGet(bytes);
        }
      };
    }
  }
}
