import com.google.protobuf.ByteString;
import java.nio.file.*;
import java.util.*;

/** For each row "charset,bytes,UTF-16 units" in hex, prints the decoded bytes and the encoded units. */
public class Charsets {
  public static void main(String[] arguments) throws Exception {
    var hex = HexFormat.of();
    var out = new StringBuilder();
    for (var row : Files.readAllLines(Path.of(arguments[0]))) {
      var cells = row.split(",", -1);
      ByteString.fromHex(cells[1]).toString(cells[0]).chars().forEach(unit -> out.append(hex.toHexDigits((char) unit)));
      var text = java.nio.ByteBuffer.wrap(hex.parseHex(cells[2])).asCharBuffer().toString();
      out.append(',').append(hex.formatHex(ByteString.copyFrom(text, cells[0]).toByteArray())).append('\n');
    }
    System.out.print(out);
  }
}
