import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.UnknownFieldSet;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.Callable;

/** Takes an outer class and a file of payloads in hex, and prints how each door refuses each. */
public final class Refusals {
  public static void main(String[] arguments) throws Exception {
    Schema schema = new Schema(arguments[0]);
    var parser = schema.prototype.getParserForType();
    for (String line : Files.readAllLines(Path.of(arguments[1]))) {
      byte[] data = HexFormat.of().parseHex(line);
      show(() -> parser.parsePartialFrom(data, schema.registry));
      show(() -> parser.parsePartialFrom(new ByteArrayInputStream(data), schema.registry));
      show(() -> UnknownFieldSet.parseFrom(data));
    }
  }

  /** The words, a tab and the unfinished message; an empty line if there is no error. */
  private static void show(Callable<?> parse) throws Exception {
    try {
      parse.call();
      System.out.println();
    } catch (InvalidProtocolBufferException error) {
      System.out.println(error.getMessage() + "\t" + hex(error.getUnfinishedMessage()));
    }
  }

  private static String hex(MessageLite message) {
    try {
      return message == null ? "none" : HexFormat.of().formatHex(message.toByteArray());
    } catch (NullPointerException | ClassCastException error) {
      // A fault in a oneof's string leaves its case set and its value not.
      return "broken";
    }
  }
}
