package dev.surety.duckdb.source;

import static java.util.Objects.requireNonNull;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Breach;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.result.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;
import org.duckdb.DuckDBAppender;

/** Takes rows of Java values into a database: first as text, and from there in their types. */
final class RowLoader implements AutoCloseable {
  private final String label;
  private final Source source;
  private final List<Column> columns;
  private final List<Integer> places;
  private final TempDatabase database;
  private final String staged;
  private final DuckDBAppender appender;
  private final Map<Column, Refused> refused = new LinkedHashMap<>();
  private long count;

  /** {@code names} are those of the cells that the rows come with. */
  RowLoader(List<String> names, Source source, TempDatabase database) {
    this.label = source.table().name();
    this.source = source;
    this.columns = source.table().columns();
    this.places = new Header(names).bind(columns, label);
    this.database = database;
    this.staged = database.newName();
    database.execute(
        "CREATE TABLE "
            + staged
            + " (place BIGINT, "
            + Part.list(columns.size(), i -> "r" + i + " VARCHAR")
            + ")");
    this.appender = database.appender(staged);
  }

  /** Rows that have a cell for each name. */
  static SourceData of(List<String> names, List<? extends List<?>> rows) {
    return (source, needed, database, target) -> {
      try (RowLoader loader = new RowLoader(names, source, database)) {
        rows.forEach(row -> loader.add(Lists.map(loader.places(), row::get)));
        return loader.finish(target);
      }
    };
  }

  /** Where each declared column stands among the names. */
  List<Integer> places() {
    return places;
  }

  /** Adds a row, which has a cell for each declared column, with null for NULL. */
  void add(List<?> row) {
    try {
      appender.beginRow().append(++count);
      for (int i = 0; i < columns.size(); i++) {
        appender.append(spell(row, i));
      }
      appender.endRow();
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  @Nullable
  private String spell(List<?> row, int index) {
    Object value = row.get(index);
    Column column = columns.get(index);
    try {
      return value == null ? null : JavaValues.spell(value, column.type());
    } catch (JavaValues.Misfit misfit) {
      Refused ofColumn = refused.computeIfAbsent(column, unused -> new Refused());
      if (ofColumn.count++ < Breach.SHOWN) {
        ofColumn.sample.add(
            Lists.map(row, cell -> Optional.ofNullable(cell).map(JavaValues::show)));
        String shown = Conversion.show(JavaValues.show(requireNonNull(value)));
        ofColumn.details.add(
            String.format(
                "%s, row %s: %s is %s, which %s",
                label, count, column, shown, misfit.getMessage()));
      }
      return null;
    }
  }

  /** Makes the rows visible as {@code target}, unless a value does not fit its type. */
  Loaded finish(String target) {
    close();
    if (!refused.isEmpty()) {
      throw new RunException(
          Lists.map(refused.entrySet(), each -> breach(each.getKey(), each.getValue())));
    }
    Copier copier = new Copier(source, columns, database);
    copier.copy(
        label,
        new Converted(
            "FROM " + staged, Lists.map(columns, column -> new PlainConversion(column.type()))));
    database.execute("DROP TABLE " + staged);
    return copier.finish(target);
  }

  private Breach breach(Column column, Refused values) {
    Rows sample = new Rows(Misfits.asText(columns), values.sample);
    return new Breach(
        source.table(),
        column + " " + column.type(),
        Breach.Role.TYPE,
        values.count,
        sample,
        values.details);
  }

  @Override
  public void close() {
    try {
      appender.close();
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /** The values of one column that have no text. */
  private static final class Refused {
    final List<List<Optional<String>>> sample = new ArrayList<>();
    final List<String> details = new ArrayList<>();
    long count;
  }
}
