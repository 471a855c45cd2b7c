import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import com.google.protobuf.UnknownFieldSet;
import java.util.List;
import java.util.Random;

/** Random values for fields: few enough that map keys meet, and mostly at the edges. */
final class Samples {
  final Random random;

  Samples(long seed) {
    // The first draws of neighbouring seeds are alike.
    random = new Random(new Random(seed).nextLong());
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  /** One value or element, as reflection has it. */
  Object element(
      Message.Builder owner, FieldDescriptor field, List<FieldDescriptor> fields, int depth) {
    if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
      return scalar(field);
    }
    Message.Builder builder =
        field.isExtension()
            ? Schema.prototypeOf(field.getMessageType().getFullName()).newBuilderForType()
            : owner.newBuilderForField(field);
    return message(builder, fields, depth);
  }

  Object scalar(FieldDescriptor field) {
    return switch (field.getJavaType()) {
      case INT -> pick(List.of(0, 1, -1, 300, Integer.MAX_VALUE, Integer.MIN_VALUE));
      case LONG -> pick(List.of(0L, 1L, -1L, 1L << 53, Long.MAX_VALUE, Long.MIN_VALUE));
      case FLOAT ->
          pick(List.of(0f, -0f, 0.1f, 1e7f, -1.5e-4f, Float.MAX_VALUE, Float.NaN, 1 / 0f));
      case DOUBLE -> pick(List.of(0d, -0d, 0.1, 1e7, 1e100, Double.MIN_VALUE, Double.NaN, -1 / 0d));
      case BOOLEAN -> random.nextBoolean();
      case STRING -> pick(List.of("", "a", "ab", "é\uffee", "😀", "\"<'\\=>\n\t\0\7\177\u2028"));
      case BYTE_STRING -> bytes();
      case ENUM -> {
        // No alias: an extension in Java remembers which name it was given, and the wire does not.
        var type = field.getEnumType();
        yield type.findValueByNumber(pick(type.getValues()).getNumber());
      }
      case MESSAGE -> throw new AssertionError(field);
    };
  }

  ByteString bytes() {
    return ByteString.fromHex(pick(List.of("", "61", "c3a9", "00070b22", "ff", "61e282")));
  }

  /** A message with some of {@code fields} set, or any of its own if it has none of those. */
  Message message(Message.Builder builder, List<FieldDescriptor> fields, int depth) {
    List<FieldDescriptor> own = Call.fieldsOf(builder.getDescriptorForType());
    List<FieldDescriptor> wanted = own.stream().filter(fields::contains).toList();
    for (FieldDescriptor field : wanted.isEmpty() ? own : wanted) {
      boolean nests = field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
      if (oneIn(field.isRequired() ? 5 : 2) || (nests && depth <= 0)) {
        continue;
      }
      if (!field.isRepeated()) {
        builder.setField(field, element(builder, field, fields, depth - 1));
      }
      for (int i = field.isRepeated() ? 1 + random.nextInt(2) : 0; i > 0; i--) {
        builder.addRepeatedField(field, element(builder, field, fields, depth - 1));
      }
    }
    if (oneIn(12) && !builder.getDescriptorForType().getOptions().getMapEntry()) {
      builder.setUnknownFields(unknownFields());
    }
    return builder.buildPartial();
  }

  /** What a field may be unable to hold: bad UTF-8, an unknown enum number, another wire type. */
  UnknownFieldSet misfit(FieldDescriptor field) {
    UnknownFieldSet.Field.Builder value = UnknownFieldSet.Field.newBuilder();
    if (field.getType() == FieldDescriptor.Type.STRING) {
      value.addLengthDelimited(bytes());
    } else {
      value.addVarint(9);
    }
    return UnknownFieldSet.newBuilder().addField(field.getNumber(), value.build()).build();
  }

  UnknownFieldSet unknownFields() {
    UnknownFieldSet.Builder fields = UnknownFieldSet.newBuilder();
    for (int i = random.nextInt(3); i > 0; i--) {
      UnknownFieldSet.Field.Builder field = UnknownFieldSet.Field.newBuilder();
      switch (random.nextInt(5)) {
        case 0 -> field.addVarint(pick(List.of(1L, -1L)));
        case 1 -> field.addFixed32(-2);
        case 2 -> field.addFixed64(3);
        case 3 -> field.addLengthDelimited(oneIn(3) ? ByteString.fromHex("0801") : bytes());
        default -> field.addGroup(unknownFields());
      }
      fields.mergeField(1000 + random.nextInt(2), field.build());
    }
    return fields.build();
  }
}
