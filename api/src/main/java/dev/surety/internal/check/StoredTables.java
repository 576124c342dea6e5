package dev.surety.internal.check;

import dev.surety.BadInputException;
import dev.surety.Location;
import dev.surety.UnsupportedException;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.store.Field;
import dev.surety.duckdb.table.TableSource;
import dev.surety.internal.project.Stores;
import dev.surety.sql.bind.Environment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/** The columns that a Delta or Iceberg table gives itself. */
public final class StoredTables {
  private StoredTables() {}

  /**
   * A source with the columns and NOT NULLs of the table's newest version. No rows are read.
   *
   * @param namedAt where a project names the table
   * @throws BadInputException if there is no table, or it cannot be read
   * @throws UnsupportedException if it has a feature that cannot be read
   */
  public static Source describe(
      String name, TableSource table, String zone, @Nullable Location namedAt) {
    Environment inZone = Environment.of(List.of()).withZone(zone);
    List<Column> columns = new ArrayList<>();
    List<Clause> notNull = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field field : fields(table, namedAt)) {
      if (!names.add(Names.fold(field.name()))) {
        throw new BadInputException(
            "duplicate_name",
            name + " has more than one column named " + field.name(),
            namedAt,
            "names match without regard to case");
      }
      Column column = new Column(field.name(), inZone.inZone(field.type()));
      columns.add(column);
      if (field.required()) {
        notNull.add(RowCondition.notNull(column));
      }
    }
    return new Source(new Table(name, columns), notNull);
  }

  private static List<Field> fields(TableSource table, @Nullable Location namedAt) {
    try {
      return table.fields();
    } catch (RunException e) {
      throw Stores.refusal(e, namedAt);
    }
  }
}
