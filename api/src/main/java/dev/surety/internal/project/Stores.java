package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.SuretyException;
import dev.surety.UnsupportedException;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.PlanException;
import dev.surety.core.store.TableFormat;
import dev.surety.core.store.TableStore;
import dev.surety.internal.text.Snippet;
import dev.surety.internal.yaml.YamlNode;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Finds the Delta and Iceberg tables that sources and sinks name. */
public final class Stores {
  private static final int MOST_KEPT = 64;

  /** One letter before the colon would be a drive. */
  private static final Pattern URI = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");

  /** With one of these options, a location is the name of a table in a catalog. */
  private static final Set<String> CATALOG_KEYS = Set.of("type", "catalog-impl");

  private static final Map<String, TableFormat> FORMATS = new HashMap<>();

  /** A store remembers what it has read of its log. The one used longest ago comes first. */
  private static final Map<List<Object>, TableStore> KEPT = new LinkedHashMap<>(16, 0.75f, true);

  private Stores() {}

  /**
   * The format of a name, such as {@code delta}.
   *
   * @throws UnsupportedException if its module is not on the class path
   */
  public static synchronized TableFormat format(String name) {
    return FORMATS.computeIfAbsent(name, Stores::load);
  }

  private static TableFormat load(String name) {
    for (TableFormat format :
        ServiceLoader.load(TableFormat.class, Stores.class.getClassLoader())) {
      if (format.name().equals(name)) {
        return format;
      }
    }
    throw new UnsupportedException(
        "",
        List.of(
            new Diagnostic(
                PlanException.UNSUPPORTED,
                name + " tables need a module that is not on the class path",
                null,
                "add the dependency dev.surety:surety-" + name)));
  }

  /**
   * The table at a location, of which nothing is read yet.
   *
   * @param folder that against which a relative path is resolved
   * @param location a path, a URI, or a table's name if the options name a catalog
   * @throws BadInputException if the location is none of those, or an option is wrong
   * @throws UnsupportedException if it needs a module that is not on the class path
   */
  public static synchronized TableStore open(
      String format, Path folder, String location, Map<String, String> options) {
    Map<String, String> settings = Map.copyOf(options);
    boolean isPath =
        !URI.matcher(location).lookingAt() && Collections.disjoint(settings.keySet(), CATALOG_KEYS);
    String place = isPath ? absolute(folder, location) : location;
    TableStore store =
        KEPT.computeIfAbsent(
            List.of(format, place, settings), unused -> at(format, place, settings));
    if (KEPT.size() > MOST_KEPT) {
      KEPT.remove(KEPT.keySet().iterator().next());
    }
    return store;
  }

  private static TableStore at(String format, String place, Map<String, String> options) {
    try {
      return format(format).at(place, options);
    } catch (RunException e) {
      throw refusal(e, null);
    }
  }

  /** A failure to open a table or to read its log, as a check reports it. */
  public static SuretyException refusal(RunException failure, @Nullable Location namedAt) {
    String message = String.valueOf(failure.getMessage());
    return failure.kind() == RunException.Kind.UNSUPPORTED
        ? new UnsupportedException(
            "", List.of(new Diagnostic(PlanException.UNSUPPORTED, message, namedAt, null)))
        : new BadInputException("bad_data_file", message, namedAt, null);
  }

  private static String absolute(Path folder, String location) {
    try {
      Path path = folder.resolve(location).toAbsolutePath();
      // After a symbolic link, ".." leads elsewhere than the text says.
      return (path.toString().contains("..") ? path : path.normalize()).toString();
    } catch (InvalidPathException e) {
      throw new BadInputException(
          "bad_value", "the location of a table is no path: " + e.getReason(), null, null);
    }
  }

  /** Reads {@code options} in a project file. The values are as written, for {@link #expand}. */
  public static Map<String, Snippet> options(@Nullable YamlNode node) {
    Map<String, Snippet> options = new LinkedHashMap<>();
    if (node != null) {
      for (YamlNode.Entry option : node.entries("options")) {
        String key = option.key().text();
        options.put(key, option.value().scalar("the option " + key));
      }
    }
    return Collections.unmodifiableMap(options);
  }

  /** Options with their variables replaced, as by {@link Locations#expand}. */
  public static Map<String, String> expand(Map<String, Snippet> options) {
    Map<String, String> expanded = new LinkedHashMap<>();
    options.forEach((key, value) -> expanded.put(key, Locations.expand(value)));
    return expanded;
  }
}
