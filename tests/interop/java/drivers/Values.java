import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.GenericDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.util.JsonFormat;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Writes values in a form that JSON can carry and {@code values.py} reads. */
final class Values {
  static Map<String, Object> tagged(String tag, Object... parts) {
    return Map.of(tag, Arrays.asList(parts));
  }

  static String hex(byte[] data) {
    return HexFormat.of().formatHex(data);
  }

  /** Anything but a message, a builder or a collection. {@code field} may be null. */
  static Object plain(Object value, FieldDescriptor field) {
    boolean isUnsigned = field != null && field.getType().name().matches("(UINT|FIXED)..");
    if (value instanceof Integer number) {
      return isUnsigned ? Integer.toUnsignedLong(number) : (long) number;
    } else if (value instanceof Long number) {
      return isUnsigned ? new BigInteger(Long.toUnsignedString(number)) : number;
    } else if (value instanceof Number number) {
      return tagged("float", Double.doubleToLongBits(number.doubleValue()));
    } else if (value instanceof ByteString data) {
      return tagged("ByteString", hex(data.toByteArray()));
    } else if (value instanceof byte[] data) {
      return tagged("bytes", hex(data));
    } else if (value instanceof Enum<?> member) {
      return tagged("enum", member.getDeclaringClass().getCanonicalName(), member.name());
    } else if (value instanceof EnumValueDescriptor member) {
      return tagged("enumValue", member.getType().getFullName(), member.getNumber());
    } else if (value instanceof GenericDescriptor descriptor) {
      return tagged("descriptor", descriptor.getFullName());
    } else if (value instanceof UnknownFieldSet fields) {
      return tagged("unknown", hex(fields.toByteArray()));
    } else if (value == null || value instanceof String || value instanceof Boolean) {
      return value;
    }
    throw new AssertionError("no form for " + value.getClass());
  }

  /** A message as text, JSON and bytes. */
  static Map<String, Object> forms(Message message) throws InvalidProtocolBufferException {
    return Map.of(
        "text", message.toString(),
        "json", JsonFormat.printer().sortingMapKeys().print(message),
        "bytes", hex(message.toByteArray()),
        "hasFixedOrder", hasFixedOrder(message));
  }

  /** Whether no map, extension or unknown field is involved, at any depth. */
  private static boolean hasFixedOrder(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().allMatch(Values::hasFixedOrder);
    }
    if (!(value instanceof Message message)) {
      return true;
    }
    Map<FieldDescriptor, Object> fields = message.getAllFields();
    return message.getUnknownFields().asMap().isEmpty()
        && fields.keySet().stream().noneMatch(each -> each.isMapField() || each.isExtension())
        && fields.values().stream().allMatch(Values::hasFixedOrder);
  }
}
