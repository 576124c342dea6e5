package dev.surety;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.Version;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Difference;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A source at one version, as a refresh sees it. Rows are sorted text, with commas between cells.
 */
final class Pinned implements AutoCloseable {
  final Snapshot snapshot;
  private final TempDatabase database = TempDatabase.open("UTC");
  private final dev.surety.core.contract.Source source;

  Pinned(Node node) {
    source = new dev.surety.core.contract.Source(node.table(), List.of());
    SourceData data = Node.lineageOf(List.of(node)).data().get(node.table());
    try {
      snapshot = ((Versioned) requireNonNull(data)).pin(source, database);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  static Version version(Node node) {
    try (Pinned pinned = new Pinned(node)) {
      return pinned.snapshot.version();
    }
  }

  static List<String> since(Node node, Version earlier) {
    try (Pinned pinned = new Pinned(node)) {
      return pinned.since(earlier);
    }
  }

  /** Each changed row after its sign, or else why the change is unknown. */
  List<String> since(Version earlier) {
    Difference difference = snapshot.since(earlier);
    List<String> lines = new ArrayList<>();
    difference.unknown().ifPresent(lines::add);
    difference.inserted().ifPresent(rows -> lines.addAll(text("+", rows)));
    difference.deleted().ifPresent(rows -> lines.addAll(text("-", rows)));
    return lines;
  }

  List<String> rows() {
    return text("", snapshot.rows());
  }

  private List<String> text(String sign, SourceData rows) {
    String name = database.newName();
    rows.copy(source, Set.copyOf(source.table().columns()), database, name);
    return Lists.map(
        database.query("FROM " + name + " ORDER BY ALL"),
        row -> sign + String.join(",", Lists.map(row, cell -> cell.orElse("NULL"))));
  }

  @Override
  public void close() {
    database.close();
  }
}
