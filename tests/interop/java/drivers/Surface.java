import com.google.gson.Gson;
import com.google.protobuf.GeneratedFile;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Prints the public members of each class in a folder or jar, inherited ones too, as JSON lines. */
public final class Surface {
  public static void main(String[] arguments) throws Exception {
    Path given = Path.of(arguments[0]);
    Path folder = Files.isDirectory(given) ? given : FileSystems.newFileSystem(given).getPath("/");
    Gson gson = new Gson();
    for (Path file : Files.walk(folder).filter(Surface::isClass).sorted().toList()) {
      String name = folder.relativize(file).toString().replaceAll("\\.class$", "");
      Class<?> type = Class.forName(name.replace('/', '.'), false, Surface.class.getClassLoader());
      if (isPublic(type)) {
        System.out.println(gson.toJson(describe(type)));
      }
    }
  }

  private static boolean isClass(Path file) {
    return file.toString().endsWith(".class");
  }

  private static boolean isPublic(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return Modifier.isPublic(type.getModifiers()) && (outer == null || isPublic(outer));
  }

  /** A class that only holds static members has none of its own but those. */
  private static boolean hasInstances(Class<?> type) {
    if (type.getSuperclass() == GeneratedFile.class) {
      return false;
    }
    return Arrays.stream(type.getMethods())
        .anyMatch(m -> !Modifier.isStatic(m.getModifiers()) && m.getDeclaringClass() != Object.class);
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
    return Map.of(
        "hasInstances", hasInstances(type),
        "name", type.getCanonicalName(),
        "methods", methods,
        "constants", constants);
  }
}
