import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.ExtensionLite;
import com.google.protobuf.ExtensionRegistryLite;
import com.google.protobuf.Message;
import com.google.protobuf.MessageLite;
import com.google.protobuf.MessageOrBuilder;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A method to call, and the field that it is about, if any. */
record Call(Method method, FieldDescriptor field) {
  private static final Set<String> OF_THE_WHOLE =
      Set.of(
          "build", "buildPartial", "clear", "clone", "findInitializationErrors", "getAllFields",
          "getDefaultInstanceForType", "getDescriptorForType", "getInitializationErrorString",
          "getOneofFieldDescriptor", "getSerializedSize", "getUnknownFields", "hasOneof",
          "clearOneof", "isInitialized", "mergeDelimitedFrom", "mergeFrom", "mergeUnknownFields",
          "newBuilderForType", "setUnknownFields", "toBuilder", "toString", "equals", "parseFrom",
          "parseDelimitedFrom", "newBuilder");

  private static final Map<Class<?>, Map<FieldDescriptor, List<Call>>> CATALOGS = new HashMap<>();

  /** The calls that a message or builder takes, by field; the key null has those of no field. */
  static Map<FieldDescriptor, List<Call>> catalog(MessageOrBuilder receiver) {
    return CATALOGS.computeIfAbsent(
        receiver.getClass(), type -> catalog(type, receiver.getDescriptorForType()));
  }

  /** The fields and extensions of a type. */
  static List<FieldDescriptor> fieldsOf(Descriptor type) {
    List<FieldDescriptor> fields = new ArrayList<>(type.getFields());
    type.getFile().getExtensions().stream()
        .filter(each -> each.getContainingType() == type)
        .forEach(fields::add);
    return fields;
  }

  static String stem(FieldDescriptor field) {
    boolean isGroup = field.toProto().getType().name().equals("TYPE_GROUP");
    return isGroup ? field.getMessageType().getName() : camel(field.getName());
  }

  static String camel(String name) {
    StringBuilder stem = new StringBuilder();
    for (String word : name.split("_")) {
      stem.append(Character.toUpperCase(word.charAt(0))).append(word.substring(1));
    }
    return stem.toString();
  }

  String name() {
    return method.getName();
  }

  /** Whether the first parameter names the field. */
  boolean takesField() {
    return takes(method, FieldDescriptor.class) || takesExtension(method);
  }

  /** The field that gives the type of the values: for a map's accessors, that of its entry. */
  FieldDescriptor valueField() {
    return isMapAccessor() ? field.getMessageType().findFieldByName("value") : field;
  }

  FieldDescriptor keyField() {
    return isMapAccessor() ? field.getMessageType().findFieldByName("key") : null;
  }

  boolean isMapAccessor() {
    return field != null && field.isMapField() && !takesField();
  }

  boolean isIndex(int position) {
    int first = takesField() ? 1 : 0;
    return field != null
        && !isMapAccessor()
        && position == first
        && method.getParameterTypes()[position] == int.class
        && (method.getParameterCount() == first + 2 || name().matches("(get|remove).*|.*Builder"));
  }

  private static Map<FieldDescriptor, List<Call>> catalog(Class<?> type, Descriptor descriptor) {
    Map<FieldDescriptor, List<Call>> calls = new HashMap<>();
    Method[] methods = type.getMethods();
    Arrays.sort(methods, Comparator.comparing(Method::toString));
    for (Method method : methods) {
      if (isRestated(method, methods)) {
        continue;
      }
      for (FieldDescriptor field : subjects(method, descriptor)) {
        method.setAccessible(true);
        calls.computeIfAbsent(field, key -> new ArrayList<>()).add(new Call(method, field));
      }
    }
    return calls;
  }

  private static List<FieldDescriptor> subjects(Method method, Descriptor type) {
    String name = method.getName();
    if (takesExtension(method)) {
      return fieldsOf(type).stream().filter(each -> fitsExtension(method, each)).toList();
    }
    if (takes(method, FieldDescriptor.class)) {
      return fieldsOf(type).stream().filter(each -> Quirks.isComparable(name, each)).toList();
    }
    if (OF_THE_WHOLE.contains(name)) {
      // Extensions are parsed without a registry by design, so Java must be given one.
      boolean lacksRegistry =
          name.matches("(parse|merge).*From")
              && !takes(method, ExtensionRegistryLite.class)
              && !Message.class.isAssignableFrom(method.getParameterTypes()[0]);
      return lacksRegistry && type.isExtendable() ? List.of() : Collections.singletonList(null);
    }
    for (var oneof : type.getRealOneofs()) {
      if (name.matches("(get|clear)" + camel(oneof.getName()) + "(Case)?")) {
        return oneof.getFields();
      }
    }
    return type.getFields().stream()
        .filter(each -> name.contains(stem(each)))
        .max(Comparator.comparing(each -> stem(each).length()))
        .stream()
        .toList();
  }

  /** Whether javac would take the extension as an argument. */
  private static boolean fitsExtension(Method method, FieldDescriptor field) {
    boolean needsList = method.getGenericParameterTypes()[0].getTypeName().contains("List<");
    if (method.getName().equals("getMessageTypedExtensionOrNull")) {
      return field.isExtension()
          && !field.isRepeated()
          && field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
    }
    return field.isExtension() && (field.isRepeated() || !needsList);
  }

  /** Whether the method is a bridge to another, which is called instead. */
  private static boolean isRestated(Method method, Method[] all) {
    return takes(method, MessageLite.class)
        || Arrays.stream(all)
            .anyMatch(
                other ->
                    other.getName().equals(method.getName())
                        && Arrays.equals(other.getParameterTypes(), method.getParameterTypes())
                        && other.getReturnType() != method.getReturnType()
                        && method.getReturnType().isAssignableFrom(other.getReturnType()));
  }

  private static boolean takesExtension(Method method) {
    return method.getParameterCount() > 0
        && ExtensionLite.class.isAssignableFrom(method.getParameterTypes()[0]);
  }

  private static boolean takes(Method method, Class<?> type) {
    return Arrays.asList(method.getParameterTypes()).contains(type);
  }
}
