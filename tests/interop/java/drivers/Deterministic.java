import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Takes an outer class and a count, and prints random wire bytes beside their deterministic form. */
public final class Deterministic {
  /** UTF-16 and UTF-8 sort the last two differently. */
  private static final List<String> KEYS = List.of("", "a", "ab", "b", "é", "ﬀ", "𝄠");

  public static void main(String[] arguments) throws Exception {
    Schema schema = new Schema(arguments[0]);
    for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
      ByteString input = input(schema, new Samples(seed));
      Message message = schema.prototype.getParserForType().parsePartialFrom(input, schema.registry);
      byte[] bytes = new byte[message.getSerializedSize()];
      CodedOutputStream output = CodedOutputStream.newInstance(bytes);
      output.useDeterministicSerialization();
      message.writeTo(output);
      HexFormat hex = HexFormat.of();
      System.out.println(hex.formatHex(input.toByteArray()) + " " + hex.formatHex(bytes));
    }
  }

  /** Several messages in a row, so that fields of every kind arrive out of order. */
  private static ByteString input(Schema schema, Samples samples) {
    List<FieldDescriptor> all = Call.fieldsOf(schema.type);
    List<FieldDescriptor> fields = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      fields.add(samples.pick(all));
    }
    fields.add(schema.type.findFieldByName("one_self"));
    ByteString input = ByteString.EMPTY;
    for (int i = 0; i < 4; i++) {
      Message.Builder builder = schema.prototype.newBuilderForType();
      samples.message(builder, fields, 3);
      FieldDescriptor map = schema.type.findFieldByName("map_string_to_leaf");
      FieldDescriptor key = map.getMessageType().findFieldByName("key");
      builder.addRepeatedField(
          map, builder.newBuilderForField(map).setField(key, samples.pick(KEYS)).build());
      builder.mergeUnknownFields(samples.unknownFields());
      input = input.concat(builder.buildPartial().toByteString());
      // On return to a member of a oneof, Java brings back its old contents.
      fields.removeIf(field -> field.getRealContainingOneof() != null);
    }
    return input;
  }
}
