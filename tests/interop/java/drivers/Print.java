import com.google.gson.Gson;
import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Takes pairs of a class and a file, text or binary, and prints each message as a JSON line. */
public final class Print {
  public static void main(String[] arguments) throws Exception {
    for (int i = 0; i < arguments.length; i += 2) {
      Message.Builder builder =
          (Message.Builder) Class.forName(arguments[i]).getMethod("newBuilder").invoke(null);
      Path file = Path.of(arguments[i + 1]);
      if (file.toString().endsWith(".pbtxt")) {
        TextFormat.merge(Files.readString(file), builder);
      } else {
        builder.mergeFrom(Files.readAllBytes(file));
      }
      Message message = builder.build();
      String line = TextFormat.printer().emittingSingleLine(true).printToString(message);
      System.out.println(new Gson().toJson(Map.of("line", line, "forms", Values.forms(message))));
    }
  }
}
