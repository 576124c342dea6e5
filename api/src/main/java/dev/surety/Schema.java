package dev.surety;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.source.RowLog;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.check.DeclaredColumn;
import dev.surety.sql.bind.Environment;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/**
 * The declared columns of a source. Immutable.
 *
 * <pre>{@code
 * Schema.of("id BIGINT NOT NULL", "total DECIMAL(12,2)", "\"paid at\" TIMESTAMP")
 * }</pre>
 */
public final class Schema {
  private final List<DeclaredColumn> columns;
  private final String zone;

  private Schema(List<DeclaredColumn> columns, String zone) {
    this.columns = columns;
    this.zone = zone;
  }

  /**
   * Columns as in CREATE TABLE: each a name, one of DuckDB's types, and perhaps NOT NULL.
   *
   * @throws BadInputException if a type is unknown, a name repeats, or there is no column
   */
  public static Schema of(String... columns) {
    if (columns.length == 0) {
      throw new BadInputException("missing_columns", "a schema needs a column", null, null);
    }
    return new Schema(DeclaredColumn.readAll(List.of(columns)), "UTC");
  }

  /**
   * This schema with TIMESTAMPTZ in another time zone than UTC. All the sources of one pipeline
   * must have the same.
   *
   * @throws BadInputException if the zone is an offset rather than a region
   */
  public Schema inZone(ZoneId region) {
    return new Schema(columns, zone(region));
  }

  static String zone(ZoneId region) {
    if (!ZoneId.getAvailableZoneIds().contains(region.getId())) {
      throw new BadInputException(
          "bad_value",
          "unknown time zone " + region,
          null,
          "name a region, such as Europe/Berlin or UTC");
    }
    return region.getId();
  }

  /** The names of the columns, in order. */
  public List<String> names() {
    return Lists.map(columns, DeclaredColumn::name);
  }

  /** A new source with these columns, whose rows, if it has any, come from {@code data}. */
  Node source(String name, @Nullable SourceData data) {
    Table table = table(name);
    List<Clause> notNull = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).notNull()) {
        notNull.add(RowCondition.notNull(table.columns().get(i)));
      }
    }
    return Node.source(new Source(table, notNull), data, zone);
  }

  /** A place for changing rows that have these columns. */
  RowLog newLog(String name) {
    return new RowLog(table(name), zone);
  }

  private Table table(String name) {
    Environment inZone = Environment.of(List.of()).withZone(zone);
    return new Table(
        name, Lists.map(columns, each -> new Column(each.name(), inZone.inZone(each.type()))));
  }

  @Override
  public String toString() {
    return String.join(", ", Lists.map(columns, DeclaredColumn::toString));
  }
}
