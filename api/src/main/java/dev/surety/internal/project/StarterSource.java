package dev.surety.internal.project;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.source.ColumnSummary;
import dev.surety.internal.yaml.YamlScalars;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a first project says of one data file. */
final class StarterSource {
  static final String MODEL_PREFIX = "stg_";

  private static final Pattern KEY_NAME = Pattern.compile("(?is)(.*_)?(id|key)");
  private static final Pattern FINITE = Pattern.compile("-?[\\d.]+(e[-+]?\\d+)?");

  /** A bound is a power of ten, at least a billion and a thousand times the largest value. */
  private static final int LEAST_ZEROS = 9;

  /** The product of two larger DECIMALs would outgrow the 18 digits that DuckDB gives it. */
  private static final int LEAST_ZEROS_OF_DECIMAL = 6;

  private static final int SPARE_ZEROS = 3;
  private static final int MOST_ZEROS_SPELLED = 18;

  private final String name;
  private final String location;
  private final List<ColumnSummary> columns;

  StarterSource(String name, String location, List<ColumnSummary> columns) {
    this.name = name;
    this.location = location;
    this.columns = columns;
  }

  String model() {
    return MODEL_PREFIX + name;
  }

  String sql() {
    return Lists.map(columns, column -> "  " + column.column()).stream()
        .collect(Collectors.joining(",\n", "SELECT\n", "\nFROM " + name + "\n"));
  }

  String sourceEntry() {
    StringBuilder entry = new StringBuilder("  " + YamlScalars.block(name) + ":\n");
    entry.append("    path: ").append(YamlScalars.block(location)).append("\n    columns:\n");
    List<String> requires = new ArrayList<>(key());
    for (ColumnSummary column : columns) {
      String type = column.column().type().sql() + (isFilled(column) ? " NOT NULL" : "");
      entry.append(
          "      "
              + YamlScalars.block(column.column().name())
              + ": "
              + YamlScalars.block(type)
              + "\n");
      bound(column).ifPresent(requires::add);
    }
    return entry + list("requires", requires);
  }

  String modelEntry() {
    return "  "
        + model()
        + ":\n"
        + list("ensures", Lists.concat(List.of("same_count(" + name + ")"), key()));
  }

  /** Many columns are unique in a sample by chance, so only a first one named as a key counts. */
  private List<String> key() {
    ColumnSummary first = columns.get(0);
    return isFilled(first) && first.unique() && KEY_NAME.matcher(first.column().name()).matches()
        ? List.of("unique(" + first.column() + ")")
        : List.of();
  }

  private static boolean isFilled(ColumnSummary column) {
    return column.rows() > 0 && column.nulls() == 0;
  }

  private static Optional<String> bound(ColumnSummary summary) {
    Column column = summary.column();
    List<String> extremes = List.of(summary.min().orElse("0"), summary.max().orElse("0"));
    if (!column.type().isNumeric() || !extremes.stream().allMatch(FINITE.asMatchPredicate())) {
      return Optional.empty();
    }
    BigDecimal largest = Collections.max(Lists.map(extremes, text -> new BigDecimal(text).abs()));
    int least = column.type().is(Type.Kind.DECIMAL) ? LEAST_ZEROS_OF_DECIMAL : LEAST_ZEROS;
    int zeros = Math.max(least, largest.precision() - largest.scale() + SPARE_ZEROS);
    BigDecimal limit = BigDecimal.TEN.pow(zeros);
    if (limit.compareTo(column.type().max()) >= 0) {
      return Optional.empty();
    }
    String high =
        column.type().isFloating() && zeros > MOST_ZEROS_SPELLED ? "1e" + zeros : limit.toString();
    String low = column.type().min().signum() == 0 ? "0" : "-" + high;
    String where = isFilled(summary) ? "" : " where " + column + " IS NOT NULL";
    return Optional.of(column + " BETWEEN " + low + " AND " + high + where);
  }

  private static String list(String key, List<String> clauses) {
    return clauses.isEmpty()
        ? ""
        : "    "
            + key
            + ":\n"
            + String.join(
                "", Lists.map(clauses, clause -> "      - " + YamlScalars.block(clause) + "\n"));
  }
}
