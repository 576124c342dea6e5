package dev.surety.duckdb.table;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Contents;
import dev.surety.duckdb.version.SinkData;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Keeps a model's rows on the JVM's heap. No other tool reads them, so any encoding will do. */
public final class MemorySink implements SinkData {
  private final MemoryStore store = new MemoryStore();

  private MemorySink() {}

  /** A new sink, which holds nothing. */
  public static SinkData create() {
    return new MemorySink();
  }

  @Override
  public String label() {
    return store.label();
  }

  @Override
  public Optional<String> refusal(Column column, ValueSet values) {
    return storedAs(column.type()).isPresent()
        ? Optional.empty()
        : Optional.of(
            column.name() + " holds a VARIANT, which cannot be kept exactly; cast it to a type");
  }

  @Override
  public Contents open(Table model, TempDatabase database) {
    return TableContents.open(
        store, model, MemorySink::storedAs, List.of(), Duration.ZERO, database);
  }

  private static Optional<Type> storedAs(Type type) {
    TypeTree tree = TypeTree.of(type);
    return tree.leaves().contains(Type.named("VARIANT"))
        ? Optional.empty()
        : Optional.of(tree.withLeaves(MemorySink::leaf));
  }

  private static Type leaf(Type type) {
    if (type.is(Type.Kind.INTERVAL)) {
      return Recast.INTERVAL_PARTS;
    }
    if (type.sql().matches("TIMESTAMP_M?S")) {
      return Type.TIMESTAMP;
    }
    return StoredTypes.isNative(type) ? type : Type.VARCHAR;
  }
}
