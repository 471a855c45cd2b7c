import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Every place where the sequences steer around a difference by design, or a fault of Java's. */
final class Quirks {
  private static final Map<FieldDescriptor, Method> OR_BUILDERS = new HashMap<>();

  /** Whether a method of reflection can be compared for this field. */
  static boolean isComparable(String method, FieldDescriptor field) {
    if (field.isMapField()) {
      // The other methods see a map as a list, in Java's order.
      return method.matches("(get|has|clear)Field|.*Count");
    }
    // For an extension these give a DynamicMessage, which the Java style does not have.
    return !field.isExtension() || !method.contains("Builder");
  }

  /** {@code b.addX(b)} writes to the list that it has just built, and Java makes a cycle. */
  static boolean couldContainItself(Call call, Class<?> argument) {
    return argument == call.method().getDeclaringClass()
        && call.field() != null
        && call.field().isRepeated();
  }

  /** {@code mergeX} and {@code putXBuilderIfAbsent} may store a null, and break a later call. */
  static boolean checksNull(Call call) {
    return !call.name().startsWith("merge") && !call.name().endsWith("IfAbsent");
  }

  /**
   * Whether the call is a read that goes wrong on a builder. It may silently detach the child
   * builders of a map, and it checks an extension's shape only once some extension has been set.
   */
  static boolean misreads(Call call, boolean hasMapChildren) {
    FieldDescriptor field = call.field();
    if (field == null) {
      return hasMapChildren && call.name().matches("toString|getAllFields|.*InitializationError.*");
    } else if (field.isMapField()) {
      return hasMapChildren && call.name().matches("getField|getRepeatedFieldCount|getMutable.*");
    } else if (!field.isExtension()) {
      return false;
    } else if (!field.isRepeated()) {
      return call.name().startsWith("getRepeated");
    }
    // For an empty list of messages, getField gives a message.
    boolean holdsMessages = field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
    return call.name().startsWith("has") || holdsMessages && call.name().equals("getField");
  }

  /**
   * By design a setter that throws changes nothing. Java's for enums stop halfway, so they are
   * tried on a copy first.
   */
  static void rehearse(Call call, Object receiver, Object[] arguments) throws Exception {
    if (receiver instanceof Message.Builder builder
        && call.field() != null
        && call.valueField().getJavaType() == FieldDescriptor.JavaType.ENUM) {
      call.method().invoke(builder.clone(), arguments);
    }
  }

  /** Whether input that the field cannot hold can be compared. */
  static boolean takesMisfits(Call call, FieldDescriptor field) {
    if (field.getJavaType() == FieldDescriptor.JavaType.ENUM) {
      // A gap of ours, which test_known_gaps.py shows.
      return field.legacyEnumFieldTreatedAsClosed() == field.getEnumType().isClosed();
    }
    if (field.isExtension() && field.getJavaType() == FieldDescriptor.JavaType.STRING) {
      // Java decodes these at once, and so loses the bytes that are not UTF-8.
      return field.needsUtf8Check();
    }
    // After bad UTF-8, Java's oneof has the member but no value. Outside a oneof the gap is ours.
    return !(call.name().startsWith("merge") && field.hasPresence() && field.needsUtf8Check());
  }

  /** A builder's map throws when it is read while one of its values lacks a required field. */
  static boolean breaksMap(FieldDescriptor field, FieldDescriptor map) {
    return map.isMapField()
        && field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
        && field.getMessageType().getFields().stream().anyMatch(FieldDescriptor::isRequired);
  }

  /** Reflection and JSON show an extension that was set to an empty list, though no byte does. */
  static void dropEmptyExtensions(Message.Builder builder) {
    for (FieldDescriptor field : builder.getDescriptorForType().getFile().getExtensions()) {
      if (field.getContainingType() == builder.getDescriptorForType()
          && field.isRepeated()
          && builder.getRepeatedFieldCount(field) == 0) {
        builder.clearField(field);
      }
    }
  }

  /** Java brings back a oneof member's old contents on return to it, unless it was cleared. */
  static void emptyInactiveMembers(Message.Builder builder) throws Exception {
    for (FieldDescriptor field : builder.getDescriptorForType().getFields()) {
      if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE || field.isMapField()) {
        continue;
      }
      if (field.getRealContainingOneof() != null && !builder.hasField(field)) {
        builder.clearField(field);
      }
      if (!OR_BUILDERS.containsKey(field)) {
        String suffix = field.isRepeated() ? "OrBuilderList" : "OrBuilder";
        OR_BUILDERS.put(field, builder.getClass().getMethod("get" + Call.stem(field) + suffix));
      }
      Object held = OR_BUILDERS.get(field).invoke(builder);
      for (Object each : held instanceof List<?> list ? list : List.of(held)) {
        if (each instanceof Message.Builder child) {
          emptyInactiveMembers(child);
        }
      }
    }
  }
}
