package dev.surety.duckdb.source;

import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import org.duckdb.DuckDBAppender;

/**
 * Rows in which each value has one spelling, so that two are equal just if they load as identical
 * rows. A value that does not fit its type stays as it came, for loading to refuse.
 */
final class NormalRows {
  private NormalRows() {}

  /** Respells rows of Java values. DuckDB is asked only about what Java cannot spell alone. */
  static List<List<Object>> of(List<? extends List<?>> rows, List<Column> columns, String zone) {
    List<Object[]> normal = Lists.map(rows, row -> new Object[columns.size()]);
    Map<Integer, Set<String>> doubtful = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Type type = columns.get(i).type();
      boolean isText = Conversion.isText(type);
      for (int row = 0; row < rows.size(); row++) {
        Object value = rows.get(row).get(i);
        Object spelled = value == null ? null : spell(value, type);
        normal.get(row)[i] = spelled;
        if (spelled instanceof String && !isText && (value instanceof String || isPrinted(type))) {
          doubtful.computeIfAbsent(i, unused -> new LinkedHashSet<>()).add((String) spelled);
        }
      }
    }
    if (!doubtful.isEmpty()) {
      try (TempDatabase database = TempDatabase.open(zone)) {
        doubtful.forEach(
            (i, texts) -> {
              Map<Object, Object> respelled = new HashMap<>();
              respell(List.copyOf(texts), columns.get(i).type(), database, respelled);
              normal.forEach(row -> row[i] = respelled.getOrDefault(row[i], row[i]));
            });
      }
    }
    return Lists.map(normal, Arrays::asList);
  }

  /** Reads all the rows of other data, which must have the declared types. */
  static List<List<Object>> of(SourceData data, Source source, String zone) {
    List<Column> columns = source.table().columns();
    List<CellReader<?>> readers = Lists.map(columns, column -> reader(column.type()));
    String cells =
        Part.list(columns.size(), i -> readers.get(i).select(Names.quote(columns.get(i).name())));
    try (TempDatabase database = TempDatabase.open(zone)) {
      String name = database.newName();
      data.copy(source, Set.copyOf(columns), database, name);
      ResultSet result = database.compute("SELECT " + cells + " FROM " + name);
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        Object[] row = new Object[columns.size()];
        for (int i = 0; i < row.length; i++) {
          String text = result.getString(i + 1);
          row[i] = text == null ? null : spell(readers.get(i).parse(text), columns.get(i).type());
        }
        rows.add(Arrays.asList(row));
      }
      return rows;
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /** A cell of a normal row, as a {@link RowLoader} takes it. */
  @Nullable
  static Object value(@Nullable Object cell) {
    return cell instanceof Unspelled ? ((Unspelled) cell).value : cell;
  }

  /** Notes the one spelling of each text that fits the type. */
  private static void respell(
      List<String> texts, Type type, TempDatabase database, Map<Object, Object> respelled) {
    Converted rows =
        new Converted("FROM " + stage(texts, database), List.of(new PlainConversion(type)));
    CellReader<?> reader = reader(type);
    try {
      for (List<Optional<String>> row :
          database.query(
              String.format(
                  "SELECT r0, CASE WHEN %s THEN %s END%s",
                  rows.fits(0), reader.select("v0"), rows.from()))) {
        row.get(1)
            .ifPresent(
                text -> respelled.put(row.get(0).orElseThrow(), spell(reader.parse(text), type)));
      }
    } catch (DuckDbFailure e) {
      // A cast to a list or a struct raises on a bad text, which is then found by halving.
      if (!e.is("Conversion", "Invalid Input")) {
        throw e;
      }
      if (texts.size() > 1) {
        respell(texts.subList(0, texts.size() / 2), type, database, respelled);
        respell(texts.subList(texts.size() / 2, texts.size()), type, database, respelled);
      }
    }
  }

  private static String stage(List<String> texts, TempDatabase database) {
    String table = database.newName();
    database.execute("CREATE TABLE " + table + " (r0 VARCHAR)");
    try (DuckDBAppender appender = database.appender(table)) {
      for (String text : texts) {
        appender.beginRow().append(text).endRow();
      }
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
    return table;
  }

  /** Whether the one spelling is DuckDB's, since Java has several for a value, or none. */
  private static boolean isPrinted(Type type) {
    return type.is(Type.Kind.INTERVAL) || type.is(Type.Kind.OTHER);
  }

  private static CellReader<?> reader(Type type) {
    return isPrinted(type) ? CellReader.TEXT : CellReader.of(type);
  }

  private static Object spell(Object value, Type type) {
    try {
      return JavaValues.spell(value, type);
    } catch (JavaValues.Misfit misfit) {
      return new Unspelled(value);
    }
  }

  /** A value that has no text in its column. An equal one deletes it, be it an array. */
  private static final class Unspelled {
    final Object value;
    private final int hash;

    Unspelled(Object value) {
      this.value = value;
      this.hash = Arrays.deepHashCode(new Object[] {value});
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Unspelled && Objects.deepEquals(value, ((Unspelled) other).value);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
