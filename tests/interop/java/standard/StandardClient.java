import com.example.showcase.*;
import com.google.rpc.*;
import io.grpc.ManagedChannelBuilder;
import io.grpc.StatusRuntimeException;
import io.grpc.health.v1.*;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.protobuf.StatusProto;

/** Prints the details of each failure, and the server's health after it. */
public class StandardClient {
  public static void main(String[] arguments) throws Exception {
    int port = Integer.parseInt(arguments[0]);
    var channel = ManagedChannelBuilder.forAddress("127.0.0.1", port).usePlaintext().build();
    var health = HealthGrpc.newBlockingStub(channel);
    var depot = HealthCheckRequest.newBuilder().setService("depot").build();
    var watch = health.watch(depot);
    System.out.println("watch " + watch.next().getStatus().name());
    for (int number : new int[] {1, 2, 1, 3}) {
      var query = ShelfQuery.newBuilder().setNumber(number).build();
      try {
        DepotGrpc.newBlockingStub(channel).getShelf(query);
      } catch (StatusRuntimeException error) {
        var status = StatusProto.fromThrowable(error);
        System.out.println(error.getMessage());
        System.out.print(status);
        System.out.print(status.getDetails(0).unpack(BadRequest.class));
        System.out.print(status.getDetails(1).unpack(RetryInfo.class));
        System.out.print(error.getTrailers().get(ProtoUtils.keyForProto(query)));
      }
      System.out.println("watch " + watch.next().getStatus().name());
      try {
        System.out.println("check " + health.check(depot).getStatus().name());
      } catch (StatusRuntimeException error) {
        System.out.println("check " + error.getMessage());
        System.out.print(StatusProto.fromThrowable(error));
      }
    }
    channel.shutdownNow();
  }
}
