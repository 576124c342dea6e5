package dev.surety.core.store;

import dev.surety.core.plan.Type;
import java.util.Map;
import java.util.Optional;

/** A format of tables, found by {@link java.util.ServiceLoader} when first used. */
public interface TableFormat {
  /** Its key in a project file. */
  String name();

  /**
   * The type that holds every value of {@code type} exactly, if the format has one. The writer may
   * offer another type in place of one that it has not.
   */
  Optional<Type> storedAs(Type type);

  /**
   * The table at a location, which need not exist. Nothing is read yet.
   *
   * @param location an absolute path or a URI, or a table's name if the options name a catalog
   */
  TableStore at(String location, Map<String, String> options);
}
