import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.stub.MetadataUtils;
import relay.RelayGrpc;

/** Goes just under and well over the limits on messages and metadata. */
public final class LimitsClient extends Common {
  static final int MIB = 1 << 20;

  public static void main(String[] ports) throws Exception {
    gzip("gzip, under a raised limit", ports[0], 8 * MIB, 6 * MIB);
    gzip("gzip, over a raised limit", ports[0], 8 * MIB, 32 * MIB);
    gzip("gzip, over a lowered limit", ports[0], MIB, 3 * MIB);
    // The transport's own headers count towards the 8 KiB.
    metadata("metadata under the limit", ports[0], 7500);
    metadata("metadata over the limit", ports[0], 12_000);
  }

  static void gzip(String label, String port, int limit, int size) {
    ManagedChannel channel = builder(port).build();
    RelayGrpc.RelayBlockingStub stub = blocking(channel).withMaxInboundMessageSize(limit);
    print(label + ", ask", outcome(() -> stub.ask(note("gzip", size))));
    print(label + ", watch", outcome(() -> stub.watch(note("gzip", size)).next()));
    print(label + ", next call", outcome(() -> stub.ask(note("gzip", 1))));
    channel.shutdownNow();
  }

  /** Each call has a channel of its own, since a refusal may close the connection. */
  static void metadata(String label, String port, int size) {
    Metadata headers = new Metadata();
    headers.put(LimitsServer.BULK, "x".repeat(size));
    ManagedChannel first = builder(port).build();
    RelayGrpc.RelayBlockingStub stub =
        blocking(first).withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    print(label + ", headers", outcome(() -> stub.ask(note("plain", 0))));
    first.shutdownNow();
    ManagedChannel second = builder(port).build();
    print(label + ", trailers", outcome(() -> blocking(second).ask(note("trailers", size))));
    second.shutdownNow();
  }
}
