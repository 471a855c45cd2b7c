import com.example.showcase.*;
import com.google.protobuf.Any;
import com.google.protobuf.util.Durations;
import com.google.rpc.*;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.protobuf.StatusProto;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;

/** Fails each call with details, and changes its health by the shelf's number. */
public class StandardServer extends DepotGrpc.DepotImplBase {
  static final HealthStatusManager health = new HealthStatusManager();

  @Override
  public void getShelf(ShelfQuery request, StreamObserver<Shelf> responses) {
    switch (request.getNumber()) {
      case 1 -> health.setStatus("depot", ServingStatus.SERVING);
      case 2 -> health.clearStatus("depot");
      default -> health.enterTerminalState();
    }
    var bad = BadRequest.newBuilder();
    bad.addFieldViolationsBuilder().setField("number").setDescription("too high");
    var retry = RetryInfo.newBuilder().setRetryDelay(Durations.fromMillis(1500));
    var status = Status.newBuilder().setCode(Code.INVALID_ARGUMENT_VALUE).setMessage("größer");
    status.addDetails(Any.pack(bad.build())).addDetails(Any.pack(retry.build()));
    var trailers = new Metadata();
    trailers.put(ProtoUtils.keyForProto(request), request);
    responses.onError(StatusProto.toStatusRuntimeException(status.build(), trailers));
  }

  public static void main(String[] arguments) throws Exception {
    var builder = NettyServerBuilder.forAddress(new InetSocketAddress("127.0.0.1", 0));
    builder.addService(new StandardServer()).addService(health.getHealthService());
    Server server = builder.build().start();
    System.out.println(server.getPort());
    System.in.read();
  }
}
