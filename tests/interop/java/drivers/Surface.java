import com.google.gson.Gson;
import com.google.protobuf.GeneratedFile;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Prints the public members of each class in a folder, inherited ones too, as JSON lines. */
public final class Surface {
  public static void main(String[] arguments) throws Exception {
    Path folder = Path.of(arguments[0]);
    Gson gson = new Gson();
    for (Path file : Files.walk(folder).filter(Files::isRegularFile).sorted().toList()) {
      String name = folder.relativize(file).toString().replaceAll("\\.class$", "");
      Class<?> type = Class.forName(name.replace('/', '.'), false, Surface.class.getClassLoader());
      if (Modifier.isPublic(type.getModifiers())) {
        System.out.println(gson.toJson(describe(type)));
      }
    }
  }

  private static Map<String, Object> describe(Class<?> type) {
    List<List<Object>> methods = new ArrayList<>();
    for (Method each : type.getMethods()) {
      boolean isStatic = Modifier.isStatic(each.getModifiers());
      String owner = each.getDeclaringClass().getName();
      methods.add(List.of(owner, each.getName(), each.getParameterCount(), isStatic));
    }
    List<String> constants = new ArrayList<>();
    for (Field each : type.getFields()) {
      constants.add(each.getName());
    }
    boolean isOuterClass =
        type.getSuperclass() == GeneratedFile.class
            || (type.getSuperclass() == Object.class && type.getName().endsWith("Grpc"));
    return Map.of(
        "hasInstances", !isOuterClass,
        "name", type.getCanonicalName(),
        "methods", methods,
        "constants", constants);
  }
}
