import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MapEntry;
import com.google.protobuf.Message;
import com.google.protobuf.MessageOrBuilder;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes random calls on a builder and on what it returns, and records them for Python to replay.
 *
 * <p>Takes an outer class, a number of sequences and their length. Prints a JSON line for each.
 */
public final class Sequence {
  final Schema schema;
  final Samples samples;

  /** The few fields that this sequence is about, so that its calls affect each other. */
  final List<FieldDescriptor> focus = new ArrayList<>();

  /** Every builder and message so far. Its position here is its handle. */
  final List<MessageOrBuilder> objects = new ArrayList<>();

  private boolean hasMapChildren;
  private int turn;

  public static void main(String[] arguments) throws Exception {
    Schema schema = new Schema(arguments[0]);
    Gson gson = new GsonBuilder().serializeNulls().create();
    int length = Integer.parseInt(arguments[2]);
    for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
      System.out.println(gson.toJson(new Sequence(schema, seed).run(length)));
    }
  }

  private Sequence(Schema schema, int seed) {
    this.schema = schema;
    samples = new Samples(seed);
    objects.add(schema.prototype.newBuilderForType());
    List<FieldDescriptor> fields = Call.fieldsOf(schema.type);
    FieldDescriptor first = fields.get(seed % fields.size());
    focus.add(first);
    turn = seed / fields.size() * 3;
    List<FieldDescriptor> parents =
        fields.stream()
            .filter(Sequence::holdsMessages)
            .filter(each -> !Quirks.breaksMap(first, each) && !Quirks.breaksMap(each, first))
            .toList();
    focus.add(samples.pick(parents));
    for (FieldDescriptor field : List.copyOf(focus)) {
      if (field.getRealContainingOneof() != null) {
        focus.add(samples.pick(field.getRealContainingOneof().getFields()));
      }
    }
  }

  List<Integer> handlesOf(Class<?> type) {
    return IntStream.range(0, objects.size())
        .filter(handle -> type.isInstance(objects.get(handle)))
        .filter(handle -> !(objects.get(handle) instanceof DynamicMessage))
        .boxed()
        .toList();
  }

  private Map<String, Object> run(int length) throws Exception {
    List<Object> steps = new ArrayList<>();
    while (steps.size() < length) {
      steps.add(steps.size() % 10 == 9 ? stepInTurn() : randomStep());
    }
    List<Object> ends = new ArrayList<>();
    for (MessageOrBuilder each : objects) {
      ends.add(Values.forms(snapshot(each)));
    }
    return Map.of("steps", steps, "ends", ends);
  }

  /** Goes through the first field's accessors in order, so that chance misses none. */
  private List<Object> stepInTurn() throws Exception {
    List<Call> calls =
        Call.catalog(objects.get(0)).get(focus.get(0)).stream()
            .filter(each -> each.field().isExtension() || !each.takesField())
            .toList();
    Call call = calls.get(turn++ % calls.size());
    return Quirks.misreads(call, hasMapChildren) ? randomStep() : step(0, call);
  }

  private List<Object> randomStep() throws Exception {
    Class<?> kind = samples.oneIn(6) ? MessageOrBuilder.class : Message.Builder.class;
    int handle = samples.oneIn(3) ? 0 : samples.pick(handlesOf(kind));
    MessageOrBuilder receiver = objects.get(handle);
    Call call;
    do {
      call = chooseCall(receiver);
    } while (receiver instanceof Message.Builder && Quirks.misreads(call, hasMapChildren));
    return step(handle, call);
  }

  private List<Object> step(int handle, Call call) throws Exception {
    MessageOrBuilder receiver = objects.get(handle);
    hasMapChildren |= call.name().endsWith("BuilderIfAbsent");
    List<Arguments.Argument> arguments = Arguments.choose(this, receiver, call);
    Object outcome;
    try {
      Object[] values = arguments.stream().map(Arguments.Argument::value).toArray();
      Quirks.rehearse(call, receiver, values);
      Object result = call.method().invoke(receiver, values);
      outcome = form(result, call.name().endsWith("Count") ? null : call.valueField(), call, true);
    } catch (InvocationTargetException error) {
      outcome = Values.tagged("throws", kindOf(error.getCause()));
    }
    for (int each : handlesOf(Message.Builder.class)) {
      Quirks.emptyInactiveMembers((Message.Builder) objects.get(each));
      Quirks.dropEmptyExtensions((Message.Builder) objects.get(each));
    }
    Object forms = arguments.stream().map(Arguments.Argument::form).toList();
    return Arrays.asList(handle, call.name(), forms, outcome);
  }

  private Call chooseCall(MessageOrBuilder receiver) {
    Map<FieldDescriptor, List<Call>> catalog = Call.catalog(receiver);
    if (samples.oneIn(5)) {
      List<Call> calls = catalog.get(null);
      boolean builds = receiver instanceof Message.Builder && samples.oneIn(3);
      return samples.pick(
          calls.stream().filter(each -> !builds || each.name().startsWith("build")).toList());
    }
    boolean isInFocus = receiver.getDescriptorForType() == schema.type;
    FieldDescriptor field =
        samples.pick(isInFocus ? focus : receiver.getDescriptorForType().getFields());
    boolean reflects = samples.oneIn(5);
    List<Call> calls = catalog.get(field);
    List<Call> liked = calls.stream().filter(each -> each.takesField() == reflects).toList();
    return samples.pick(liked.isEmpty() || field.isExtension() ? calls : liked);
  }

  /** A result or a part of one. A new builder gets a handle, as does a message on its own. */
  private Object form(Object value, FieldDescriptor field, Call call, boolean isResult) {
    if (value instanceof MapEntry<?, ?> entry) {
      List<FieldDescriptor> parts = entry.getDescriptorForType().getFields();
      return Values.tagged(
          "entry",
          form(entry.getField(parts.get(0)), parts.get(0), call, false),
          form(entry.getField(parts.get(1)), parts.get(1), call, false));
    } else if (value instanceof MessageOrBuilder object) {
      // Whether these give a builder or a message depends on Java's caches.
      boolean mayBeEither = call.name().contains("OrBuilder") || call.name().equals("getAllFields");
      if (mayBeEither || value instanceof Message && !isResult) {
        return Values.tagged("contents", snapshot(object).toString());
      }
      return value instanceof Message ? keep((Message) value) : handle(object);
    } else if (value instanceof List<?> list) {
      return list.stream().map(each -> form(each, field, call, false)).toList();
    } else if (value instanceof Map<?, ?> map) {
      List<Object> entries = new ArrayList<>();
      map.forEach(
          (key, each) -> {
            FieldDescriptor own = key instanceof FieldDescriptor given ? given : field;
            Object keyForm = Values.plain(key, call.keyField());
            entries.add(Arrays.asList(keyForm, form(each, own, call, false)));
          });
      return Values.tagged("map", entries.toArray());
    }
    return Values.plain(value, field);
  }

  private Object keep(Message message) {
    objects.add(message);
    return Values.tagged("message", message.toString());
  }

  private Object handle(MessageOrBuilder builder) {
    if (!objects.contains(builder)) {
      objects.add(builder);
    }
    return Values.tagged("handle", objects.indexOf(builder));
  }

  private static Message snapshot(MessageOrBuilder object) {
    return object instanceof Message.Builder builder ? builder.buildPartial() : (Message) object;
  }

  private static boolean holdsMessages(FieldDescriptor field) {
    FieldDescriptor values = field.isMapField() ? field.getMessageType().getFields().get(1) : field;
    return values.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
  }

  /** The class that a caller would catch; which subclass comes is an accident. */
  private static String kindOf(Throwable error) {
    for (Class<?> base :
        List.of(IndexOutOfBoundsException.class, InvalidProtocolBufferException.class)) {
      if (base.isInstance(error)) {
        return base.getSimpleName();
      }
    }
    return error.getClass().getSimpleName();
  }
}
