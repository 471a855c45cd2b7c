import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.ExtensionLite;
import com.google.protobuf.ExtensionRegistryLite;
import com.google.protobuf.Message;
import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.UnknownFieldSet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Random arguments that javac would accept for one call. */
final class Arguments {
  /** A value, and the form from which Python makes the same. */
  record Argument(Object value, Object form) {}

  private final Sequence sequence;
  private final Samples samples;
  private final Message prototype;
  private final Call call;
  private final List<Argument> chosen = new ArrayList<>();

  private Arguments(Sequence sequence, MessageOrBuilder receiver, Call call) {
    this.sequence = sequence;
    this.samples = sequence.samples;
    this.prototype = receiver.getDefaultInstanceForType();
    this.call = call;
  }

  static List<Argument> choose(Sequence sequence, MessageOrBuilder receiver, Call call)
      throws Exception {
    Arguments arguments = new Arguments(sequence, receiver, call);
    for (int i = 0; i < call.method().getParameterCount(); i++) {
      arguments.chosen.add(arguments.at(i));
    }
    return arguments.chosen;
  }

  private Argument at(int position) throws Exception {
    Class<?> type = call.method().getParameterTypes()[position];
    Type generic = call.method().getGenericParameterTypes()[position];
    FieldDescriptor field = call.field();
    if (field == null) {
      return forTheWhole(type, position);
    } else if (type == FieldDescriptor.class) {
      return plain(field, null);
    } else if (ExtensionLite.class.isAssignableFrom(type)) {
      Object extension = sequence.schema.extension(field);
      return new Argument(extension, Values.tagged("extension", Schema.extensionName(field)));
    } else if (call.isIndex(position)) {
      return plain(samples.pick(List.of(0, 0, 0, 0, 0, 1, 1, 2, -1)), null);
    } else if (call.takesField()) {
      boolean isWhole = field.isRepeated() && position == 1 && call.name().startsWith("set");
      return isWhole ? list(this::untyped) : untyped();
    } else if (!type.isPrimitive() && Quirks.checksNull(call) && samples.oneIn(30)) {
      return plain(null, null);
    } else if (type == Iterable.class) {
      return list(() -> element(typeArgument(generic, 0), field));
    } else if (type == Map.class) {
      return map(typeArgument(generic, 0), typeArgument(generic, 1));
    }
    return typed(type, call.isMapAccessor() && position == 0 ? call.keyField() : call.valueField());
  }

  private Argument forTheWhole(Class<?> type, int position) throws Exception {
    if (type == ExtensionRegistryLite.class) {
      return new Argument(sequence.schema.registry, Values.tagged("registry"));
    } else if (type == OneofDescriptor.class) {
      return plain(samples.pick(sequence.schema.type.getOneofs()), null);
    } else if (type == UnknownFieldSet.class) {
      return plain(samples.unknownFields(), null);
    } else if (type == int.class) {
      return plain(position == 1 ? 0 : ((byte[]) chosen.get(0).value()).length, null);
    } else if (type == Object.class || Message.class.isAssignableFrom(type)) {
      return typed(prototype.getClass(), null);
    }
    byte[] data = wireBytes();
    String hex = Values.hex(data);
    if (type == InputStream.class) {
      return new Argument(new ByteArrayInputStream(data), Values.tagged("stream", hex));
    } else if (type == CodedInputStream.class) {
      return new Argument(CodedInputStream.newInstance(data), Values.tagged("coded", hex));
    } else if (type == ByteBuffer.class) {
      return new Argument(ByteBuffer.wrap(data), Values.plain(data, null));
    }
    return plain(type == ByteString.class ? ByteString.copyFrom(data) : data, null);
  }

  private byte[] wireBytes() throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Message message = fresh(prototype);
    if (!call.name().contains("Delimited")) {
      message.writeTo(output);
      FieldDescriptor field = samples.pick(sequence.focus);
      if (samples.oneIn(3) && Quirks.takesMisfits(call, field)) {
        samples.misfit(field).writeTo(output);
      }
      if (samples.oneIn(10)) {
        output.write(0x0f); // There is no wire type 7.
      }
    } else if (!samples.oneIn(5)) {
      message.writeDelimitedTo(output);
    }
    return output.toByteArray();
  }

  /** A value for a parameter of this class. */
  private Argument typed(Class<?> type, FieldDescriptor field) throws Exception {
    if (MessageOrBuilder.class.isAssignableFrom(type)) {
      List<Integer> known = sequence.handlesOf(type);
      if (!known.isEmpty() && !Quirks.couldContainItself(call, type) && samples.oneIn(2)) {
        int handle = samples.pick(known);
        return new Argument(sequence.objects.get(handle), Values.tagged("handle", handle));
      }
      boolean isBuilder = Message.Builder.class.isAssignableFrom(type);
      Class<?> messageType = isBuilder ? type.getEnclosingClass() : type;
      Message message = fresh(Schema.prototypeOf(messageType.getName()));
      String data = Values.hex(message.toByteArray());
      String tag = isBuilder ? "builder" : "parsed";
      Object form = Values.tagged(tag, messageType.getCanonicalName(), data);
      return new Argument(isBuilder ? message.toBuilder() : message, form);
    } else if (type.isEnum()) {
      return plain(samples.pick(Arrays.asList(type.getEnumConstants())), null);
    } else if (type == ByteString.class) {
      return plain(samples.bytes(), null);
    } else if (field.getJavaType() == FieldDescriptor.JavaType.ENUM) {
      return plain(samples.pick(List.of(0, 1, 5, -1, 9, -9)), null);
    }
    return plain(samples.scalar(field), field);
  }

  /** A value for reflection or an extension, whose parameter is an Object. */
  private Argument untyped() throws Exception {
    FieldDescriptor field = call.field();
    Object value = samples.element(prototype.newBuilderForType(), field, List.of(), 0);
    if (value instanceof Message) {
      return typed(value.getClass(), field);
    } else if (value instanceof EnumValueDescriptor member && call.name().contains("Extension")) {
      Class<?> type = Class.forName(member.getType().getFullName());
      return plain(type.getMethod("forNumber", int.class).invoke(null, member.getNumber()), null);
    }
    return plain(value, field);
  }

  private Argument element(Class<?> type, FieldDescriptor field) throws Exception {
    return samples.oneIn(30) ? plain(null, null) : typed(type, field);
  }

  private Argument list(Callable<Argument> element) throws Exception {
    List<Object> values = new ArrayList<>();
    List<Object> forms = new ArrayList<>();
    for (int i = samples.random.nextInt(4); i > 0; i--) {
      Argument each = element.call();
      values.add(each.value());
      forms.add(each.form());
    }
    return new Argument(values, forms);
  }

  private Argument map(Class<?> keyType, Class<?> valueType) throws Exception {
    Map<Object, Object> entries = new LinkedHashMap<>();
    List<Object> forms = new ArrayList<>();
    for (int i = samples.random.nextInt(4); i > 0; i--) {
      Argument key = element(keyType, call.keyField());
      Argument value = element(valueType, call.valueField());
      entries.put(key.value(), value.value());
      forms.add(Arrays.asList(key.form(), value.form()));
    }
    return new Argument(entries, Values.tagged("map", forms.toArray()));
  }

  /** Parsed, as in Python: reflection can put a key into a map twice. */
  private Message fresh(Message like) throws Exception {
    ByteString data = samples.message(like.newBuilderForType(), sequence.focus, 2).toByteString();
    return like.getParserForType().parsePartialFrom(data, sequence.schema.registry);
  }

  private static Argument plain(Object value, FieldDescriptor field) {
    return new Argument(value, Values.plain(value, field));
  }

  private static Class<?> typeArgument(Type generic, int index) {
    Type type = ((ParameterizedType) generic).getActualTypeArguments()[index];
    return (Class<?>) (type instanceof WildcardType bounded ? bounded.getUpperBounds()[0] : type);
  }
}
