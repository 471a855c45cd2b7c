import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.TypeRegistry;
import com.google.protobuf.util.JsonFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Takes a descriptor set, the name of a type and a payload, and prints the payload as JSON. */
public final class PrintPayload {
  public static void main(String[] args) throws Exception {
    FileDescriptorSet schema = FileDescriptorSet.parseFrom(Files.readAllBytes(Path.of(args[0])));
    Map<String, FileDescriptor> files = new HashMap<>();
    TypeRegistry.Builder types = TypeRegistry.newBuilder();
    // protoc lists each file after those that it imports.
    for (FileDescriptorProto proto : schema.getFileList()) {
      var imports = proto.getDependencyList().stream().filter(files::containsKey).map(files::get);
      FileDescriptor file = FileDescriptor.buildFrom(proto, imports.toArray(FileDescriptor[]::new));
      files.put(file.getName(), file);
      types.add(file.getMessageTypes());
    }
    TypeRegistry registry = types.build();
    Descriptor type = registry.find(args[1]);
    if (type == null) {
      System.err.println("The descriptor set has no message " + args[1]);
      System.exit(1);
    }
    DynamicMessage message = DynamicMessage.parseFrom(type, Files.readAllBytes(Path.of(args[2])));
    System.out.println(JsonFormat.printer().usingTypeRegistry(registry).sortingMapKeys().print(message));
  }
}
