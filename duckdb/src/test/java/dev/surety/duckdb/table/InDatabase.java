package dev.surety.duckdb.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.store.TableStore;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A database in a zone that is not UTC, and ways to put rows in and get them out. */
abstract class InDatabase {
  /** As Delta: no unsigned numbers, no local timestamps, and few other types. */
  static final Function<Type, Optional<Type>> NARROW =
      type ->
          type.is(Type.Kind.TIMESTAMP)
              ? Optional.of(Type.TIMESTAMPTZ)
              : Optional.of(type).filter(it -> !it.sql().matches("U.*|TIME|TIME.*_NS"));

  @TempDir Path folder = Path.of("");
  final TempDatabase database = TempDatabase.open("America/New_York");

  @AfterEach
  void close() {
    database.close();
  }

  static TableSink sink(TableStore store, String... partitionBy) {
    return new TableSink(store, NARROW, List.of(partitionBy), Duration.ZERO);
  }

  String view(String query) {
    String name = database.newName();
    database.execute("CREATE VIEW " + name + " AS " + query);
    return name;
  }

  Table model(String relation) {
    return new Table("t", database.describe("FROM " + relation));
  }

  String load(SourceData data, Table table) {
    String target = database.newName();
    Loaded loaded =
        data.copy(new Source(table, List.of()), Set.copyOf(table.columns()), database, target);
    assertThat(loaded.breaches()).isEmpty();
    return target;
  }

  /** The rows in the order of their text, with "|" between cells. */
  List<String> rows(String relation) {
    return database.query("FROM " + relation).stream()
        .map(row -> String.join("|", Lists.map(row, cell -> cell.orElse("NULL"))))
        .sorted()
        .collect(Collectors.toList());
  }

  List<String> rows(SourceData data, Table table) {
    return rows(load(data, table));
  }

  List<String> rows(Optional<SourceData> data, Table table) {
    return data.map(some -> rows(some, table)).orElse(List.of());
  }

  List<String> rows(Contents contents, Table table) {
    return rows(contents.snapshot().rows(), table);
  }

  static void assertRefused(Runnable action, RunException.Kind kind, String message) {
    assertThatThrownBy(action::run)
        .isInstanceOfSatisfying(RunException.class, e -> assertThat(e.kind()).isEqualTo(kind))
        .hasMessageContaining(message);
  }
}
