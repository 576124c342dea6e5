package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the type of each column of a copied file by trying the conversions that a run uses. */
final class Summarizer {
  /** Planning a query takes time for each column of its table, so a wide one is cut in slices. */
  private static final int SLICE = 32;

  private final TempDatabase database;

  private final List<Type> candidates;
  private final CsvOptions options;

  Summarizer(TempDatabase database, List<Type> candidates, CsvOptions options) {
    this.database = database;

    this.candidates = candidates;
    this.options = options;
  }

  List<ColumnSummary> summarize(String table, List<Column> columns) {
    if (columns.size() <= SLICE) {
      return Lists.map(columns, column -> summarize(table, column));
    }
    List<ColumnSummary> summaries = new ArrayList<>();
    for (int start = 0; start < columns.size(); start += SLICE) {
      List<Column> some = columns.subList(start, Math.min(start + SLICE, columns.size()));
      String slice = database.newName();
      String names = Part.list(some.size(), i -> Names.quote(some.get(i).name()));
      database.execute("CREATE TABLE " + slice + " AS SELECT " + names + " FROM " + table);
      summaries.addAll(summarize(slice, some));
      database.execute("DROP TABLE " + slice);
    }
    return summaries;
  }

  private ColumnSummary summarize(String table, Column column) {
    String rows = "SELECT " + Names.quote(column.name()) + " AS r0 FROM " + table;
    Converted typed =
        guess(column, rows)
            .orElse(
                new Converted(rows, List.of(new TypedConversion(column.type(), column.type()))));
    List<Optional<String>> found =
        database
            .query(
                "SELECT count(*), count(v0), count(DISTINCT v0), min(v0), max(v0)" + typed.from())
            .get(0);
    List<Long> counts = Lists.map(found.subList(0, 3), cell -> Long.parseLong(cell.orElseThrow()));
    long nulls = counts.get(0) - counts.get(1);
    return new ColumnSummary(
        new Column(column.name(), typed.conversion(0).type),
        counts.get(0),
        nulls,
        nulls <= 1 && counts.get(1).equals(counts.get(2)),
        found.get(3).orElse(null),
        found.get(4).orElse(null));
  }

  private Optional<Converted> guess(Column column, String rows) {
    if (!column.type().is(Type.Kind.VARCHAR) || !any(rows, "r0 IS NOT NULL")) {
      return Optional.empty();
    }
    return candidates.stream()
        .filter(type -> !any(rows, "NOT " + Conversion.matches("r0", look(type))))
        .map(type -> new Converted(rows, List.of(Conversion.fromText(type, options))))
        .map(typed -> typed.settle(0, database))
        .filter(typed -> typed.allFit(0, database))
        .findFirst();
  }

  /** A run accepts more: but 007 is likelier a code than a number, and 1.0 no count. */
  private static String look(Type type) {
    switch (type.kind()) {
      case BOOLEAN:
        return "(?i)true|false";
      case INTEGER:
        return "-?(0|[1-9]\\d*)";
      case DOUBLE:
        return "(?i)-?((0|[1-9]\\d*)([^\\d].*)?|[.,]\\d.*|inf|infinity|nan)";
      case DATE:
        return "[^:]*\\d[^:]*";
      case TIMESTAMP:
        return "[^:]*\\d(:[\\d:.]+( [AP]M)?)?";
      default:
        return ".*\\d.*";
    }
  }

  private boolean any(String rows, String condition) {
    return !database
        .query("SELECT 1 FROM (" + rows + ") WHERE " + condition + " LIMIT 1")
        .isEmpty();
  }
}
