import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.ExtensionRegistry;
import com.google.protobuf.Message;

/** The compiled classes of one file of {@code schemas/kinds}. */
final class Schema {
  final Message prototype;
  final Descriptor type;
  final ExtensionRegistry registry = ExtensionRegistry.newInstance();
  private final Class<?> outerClass;

  Schema(String outerClassName) throws Exception {
    outerClass = Class.forName(outerClassName);
    outerClass.getMethod("registerAllExtensions", ExtensionRegistry.class).invoke(null, registry);
    prototype = prototypeOf(outerClass.getPackageName() + ".AllKinds");
    type = prototype.getDescriptorForType();
  }

  static Message prototypeOf(String className) {
    try {
      return (Message) Class.forName(className).getMethod("getDefaultInstance").invoke(null);
    } catch (ReflectiveOperationException error) {
      throw new AssertionError(error);
    }
  }

  static String extensionName(FieldDescriptor field) {
    return field.getJsonName();
  }

  Object extension(FieldDescriptor field) throws Exception {
    return outerClass.getField(extensionName(field)).get(null);
  }
}
