// IMPORTS
import java.io.*;
import java.util.*;

/** Prints the answer to each line as JSON. real.py fills in the imports and the lines. */
public class Lines {
  static Object plain(Object value) {
    if (value instanceof com.google.protobuf.ByteString bytes) return plain(bytes.toByteArray());
    if (value instanceof java.nio.ByteBuffer buffer) return plain(com.google.protobuf.ByteString.copyFrom(buffer));
    if (value instanceof byte[] bytes) return "0x" + HexFormat.of().formatHex(bytes);
    if (value instanceof Float number) return plain(number.doubleValue());
    if (value instanceof Double number && !Double.isFinite(number)) return number.toString();
    if (value == null || value instanceof Boolean || value instanceof Number) return value;
    if (value instanceof Object[] items) return plain(Arrays.asList(items));
    if (value instanceof Map<?, ?> map) return plain(map.entrySet());
    if (value instanceof Map.Entry<?, ?> entry) return plain(Arrays.asList(entry.getKey(), entry.getValue()));
    if (!(value instanceof Iterable<?> items)) return value.toString();
    var list = new ArrayList<Object>();
    items.forEach(each -> list.add(plain(each)));
    return list;
  }

  /** The exception of this kind that the action throws, or null. A line cannot hold a `try`. */
  static <T extends Exception> T thrown(Class<T> kind, java.util.concurrent.Callable<?> action) throws Exception {
    try {
      action.call();
      return null;
    } catch (Exception error) {
      if (kind.isInstance(error)) return kind.cast(error);
      throw error;
    }
  }

  /** For these subclasses the Java style raises their parents, which is what Java's docs promise. */
  static final Set<String> NARROWER = Set.of("ArrayIndexOutOfBoundsException", "InvalidWireTypeException", "NumberFormatException");

  static String name(Class<?> kind) {
    return (NARROWER.contains(kind.getSimpleName()) ? kind.getSuperclass() : kind).getSimpleName();
  }

  static void show(java.util.concurrent.Callable<Object> line) {
    Object answer;
    try {
      answer = plain(line.call());
    } catch (Exception error) {
      answer = "throws " + name(error.getClass());
    }
    System.out.println(new com.google.gson.Gson().toJson(answer));
  }

  public static void main(String[] arguments) {
    // LINES
  }
}
