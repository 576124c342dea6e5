package dev.surety.delta;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Field;
import dev.surety.core.store.Folder;
import dev.surety.core.store.TableFormat;
import dev.surety.core.store.TableStore;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Delta Lake, which is found by its name, {@code delta}. */
public final class DeltaFormat implements TableFormat {
  /** For {@link java.util.ServiceLoader}. */
  public DeltaFormat() {}

  @Override
  public String name() {
    return "delta";
  }

  @Override
  public Optional<Type> storedAs(Type type) {
    return DeltaTypes.write(type)
        .map(stored -> DeltaTypes.read(DeltaTypes.field("column", stored), "type"));
  }

  /** Why a table cannot have these columns, or be partitioned so. */
  static Optional<String> refusal(List<Field> fields, List<String> partitionedBy) {
    Set<String> seen = new HashSet<>();
    for (Field field : fields) {
      String name = Names.quoteIfNeeded(field.name());
      if (!DeltaTypes.isLegalName(field.name())) {
        return Optional.of(
            "a Delta column cannot be called "
                + name
                + ": rename it without spaces, tabs, line ends and ,;{}()=");
      }
      if (!seen.add(field.name().toLowerCase(Locale.ROOT))) {
        return Optional.of("Delta cannot tell " + name + " from a column that differs in case");
      }
      if (DeltaTypes.write(field.type()).isEmpty()) {
        return Optional.of("Delta has no type for " + name + ", which is " + field.type());
      }
      if (partitionedBy.contains(field.name()) && !Partitions.canWrite(field.type())) {
        return Optional.of(
            "a Delta table cannot be partitioned by " + name + ", which is " + field.type());
      }
    }
    return partitionedBy.size() >= fields.size()
        ? Optional.of("a Delta table needs a column by which it is not partitioned")
        : Optional.empty();
  }

  @Override
  public TableStore at(String location, Map<String, String> options) {
    Folder folder = Folder.at(location, options);
    for (String option : options.keySet()) {
      if (!option.equals(Partitions.ZONE_OPTION) && !option.startsWith("fs.")) {
        throw new RunException(
            RunException.Kind.BAD_INPUT,
            String.format(
                "%s: a Delta table has no option %s, only %s and Hadoop's fs.*",
                folder.label(), option, Partitions.ZONE_OPTION));
      }
    }
    return new DeltaStore(folder, options);
  }
}
