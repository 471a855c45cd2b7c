import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * As {@code Sequence}, on a DynamicMessage of built files, of which the last has the extensions.
 *
 * <p>Prints the files as a descriptor set first.
 */
public final class DynamicSequence {
  private static Schema schema;
  private static Descriptor root;
  private static final ExtensionRegistry registry = ExtensionRegistry.newInstance();
  private static final List<FieldDescriptor> extensions = new ArrayList<>();

  private final Samples samples;
  private final List<FieldDescriptor> focus = new ArrayList<>();
  private final List<Message.Builder> builders = new ArrayList<>();
  private final List<Object> steps = new ArrayList<>();

  public static void main(String[] arguments) throws Exception {
    schema = new Schema(arguments[0]);
    System.out.println(Values.hex(buildFiles().toByteArray()));
    Gson gson = new GsonBuilder().serializeNulls().create();
    for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
      System.out.println(gson.toJson(new DynamicSequence(seed).run(Integer.parseInt(arguments[2]))));
    }
  }

  private static FileDescriptorSet buildFiles() throws Exception {
    FileDescriptor file = schema.type.getFile();
    FileDescriptorProto base = file.toProto().toBuilder().clearExtension().build();
    var more = file.toProto().toBuilder().clearMessageType().clearEnumType();
    more.setName("more.proto").addDependency(file.getName());
    List<FileDescriptor> imports = new ArrayList<>(file.getDependencies());
    imports.add(FileDescriptor.buildFrom(base, imports.toArray(new FileDescriptor[0])));
    root = imports.get(imports.size() - 1).findMessageTypeByName("AllKinds");
    var last = FileDescriptor.buildFrom(more.build(), imports.toArray(new FileDescriptor[0]));
    for (FieldDescriptor each : last.getExtensions()) {
      extensions.add(each);
      if (holdsMessages(each)) {
        registry.add(each, DynamicMessage.getDefaultInstance(each.getMessageType()));
      } else {
        registry.add(each);
      }
    }
    return FileDescriptorSet.newBuilder().addFile(base).addFile(more).build();
  }

  private DynamicSequence(int seed) {
    samples = new Samples(seed);
    builders.add(DynamicMessage.newBuilder(root));
    List<FieldDescriptor> fields = fieldsOf(root);
    focus.add(fields.get(seed % fields.size()));
    focus.add(samples.pick(fields.stream().filter(DynamicSequence::holdsMessages).toList()));
    focus.add(root.findFieldByName(samples.oneIn(2) ? "one_self" : "list_self"));
    focus.add(samples.pick(extensions.isEmpty() ? fields : extensions));
    if (focus.get(0).getRealContainingOneof() != null) {
      focus.add(samples.pick(focus.get(0).getRealContainingOneof().getFields()));
    }
  }

  private Map<String, Object> run(int length) throws Exception {
    while (steps.size() < length) {
      step(samples.oneIn(3) ? builders.get(0) : samples.pick(builders));
    }
    List<Object> ends = new ArrayList<>();
    for (Message.Builder each : builders) {
      ends.add(Values.forms(generated(each.buildPartial())));
    }
    return Map.of("steps", steps, "ends", ends);
  }

  private void step(Message.Builder b) throws Exception {
    Descriptor type = b.getDescriptorForType();
    FieldDescriptor f = samples.pick(type == root ? focus : type.getFields());
    Object value = element(f, 2);
    Message other = message(type, 2);
    int size = f.isRepeated() ? b.getRepeatedFieldCount(f) : 0;
    int i = samples.random.nextInt(size + 1);
    // Java keeps a dynamic map as a list, in the order of insertion and with repeated keys.
    int kinds = f.isMapField() ? 9 : 16;
    switch (samples.random.nextInt(kinds)) {
      case 0, 1 -> {
        Object whole = f.isRepeated() ? List.of(value, element(f, 1)) : value;
        call(b, "setField", f, () -> b.setField(f, whole), f, whole);
      }
      case 2, 3 -> call(b, "addRepeatedField", f, () -> b.addRepeatedField(f, value), f, value);
      case 4 -> call(b, "clearField", f, () -> b.clearField(f), f);
      case 5, 6 -> {
        // Unlike a generated builder, Java's gives up at a child that lacks a required field.
        if (!other.isInitialized() || !b.isInitialized()) {
          return;
        } else if (samples.oneIn(2)) {
          call(b, "mergeFrom", f, () -> b.mergeFrom(other), other);
        } else {
          ByteString data = other.toByteString();
          call(b, "mergeFrom", f, () -> b.mergeFrom(data, registry), data, registry);
        }
      }
      case 7 -> call(b, "buildPartial", f, b::buildPartial);
      case 8 -> call(b, "build", f, b::build);
      case 9 -> call(b, "getField", f, () -> b.getField(f), f);
      case 10 -> call(b, "hasField", f, () -> b.hasField(f), f);
      case 11 -> call(b, "getRepeatedFieldCount", null, () -> b.getRepeatedFieldCount(f), f);
      case 12 -> {
        if (i < size) {
          call(b, "setRepeatedField", f, () -> b.setRepeatedField(f, i, value), f, new Index(i), value);
        }
      }
      default -> {
        if (holdsMessages(f) && !f.isRepeated()) {
          call(b, "getFieldBuilder", f, () -> childOf(b, f), f);
        } else if (holdsMessages(f) && i < size) {
          call(b, "getRepeatedFieldBuilder", f, () -> b.getRepeatedFieldBuilder(f, i), f, new Index(i));
        }
      }
    }
  }

  private record Index(int value) {}

  /** Java's builder forgets the oneof here, and so keeps two members. That is a bug. */
  private static Message.Builder childOf(Message.Builder b, FieldDescriptor field) {
    if (!b.hasField(field)) {
      b.setField(field, DynamicMessage.getDefaultInstance(field.getMessageType()));
    }
    return b.getFieldBuilder(field);
  }

  private void call(
      Message.Builder b, String method, FieldDescriptor field, Callable<?> action, Object... given)
      throws Exception {
    List<Object> forms = Arrays.stream(given).map(each -> argument(each, field)).toList();
    Object outcome;
    try {
      outcome = result(action.call(), field);
    } catch (RuntimeException error) {
      outcome = Values.tagged("throws", error.getClass().getSimpleName());
    }
    steps.add(Arrays.asList(builders.indexOf(b), method, forms, outcome));
  }

  private static Object argument(Object value, FieldDescriptor field) {
    if (value instanceof List<?> list) {
      return list.stream().map(each -> argument(each, field)).toList();
    } else if (value instanceof Message message) {
      String name = message.getDescriptorForType().getFullName();
      return Values.tagged("parsed", name, Values.hex(message.toByteArray()));
    } else if (value instanceof Index index) {
      return index.value;
    }
    return value == registry ? Values.tagged("registry") : Values.plain(value, field);
  }

  private Object result(Object value, FieldDescriptor field) throws Exception {
    if (value instanceof List<?> list) {
      List<Object> results = new ArrayList<>();
      for (Object each : list) {
        results.add(result(each, field));
      }
      return results;
    } else if (value instanceof Message message) {
      return Values.tagged("contents", generated(message).toString());
    } else if (value instanceof Message.Builder builder) {
      if (!builders.contains(builder)) {
        builders.add(builder);
      }
      return Values.tagged("handle", builders.indexOf(builder));
    }
    return Values.plain(value, field);
  }

  /** The generated message with the same bytes, whose maps have each key once. */
  private static Message generated(Message message) throws Exception {
    Message prototype = Schema.prototypeOf(className(message.getDescriptorForType()));
    return prototype.getParserForType().parsePartialFrom(message.toByteString(), schema.registry);
  }

  private static String className(Descriptor type) {
    Descriptor outer = type.getContainingType();
    return outer == null ? type.getFullName() : className(outer) + "$" + type.getName();
  }

  private Object element(FieldDescriptor field, int depth) {
    return holdsMessages(field) ? message(field.getMessageType(), depth - 1) : samples.scalar(field);
  }

  private Message message(Descriptor type, int depth) {
    Message.Builder builder = DynamicMessage.newBuilder(type);
    for (FieldDescriptor field : type == root ? focus : type.getFields()) {
      if (samples.oneIn(field.isRequired() ? 5 : 2) || (holdsMessages(field) && depth <= 0)) {
        continue;
      }
      Object value = element(field, depth);
      builder.setField(field, field.isRepeated() ? List.of(value) : value);
    }
    return builder.buildPartial();
  }

  private static List<FieldDescriptor> fieldsOf(Descriptor type) {
    List<FieldDescriptor> fields = new ArrayList<>(type.getFields());
    fields.addAll(extensions);
    return fields;
  }

  private static boolean holdsMessages(FieldDescriptor field) {
    return field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
  }
}
