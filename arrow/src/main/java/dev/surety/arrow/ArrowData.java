package dev.surety.arrow;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.source.Relation;
import dev.surety.duckdb.source.SourceData;
import dev.surety.duckdb.source.TempDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.types.pojo.Field;

/** Record batches as the rows of a source, handed to DuckDB by Arrow's C stream interface. */
final class ArrowData implements SourceData {
  private final Callable<Batches> opener;

  ArrowData(Callable<Batches> opener) {
    this.opener = opener;
  }

  /** A source with the types that DuckDB gives the fields. Reads no batch. */
  Source declare(String name) {
    try (TempDatabase database = TempDatabase.open("UTC")) {
      return scan(
          name,
          database,
          (view, fields) -> {
            List<Column> columns =
                Lists.map(database.describe("FROM " + view), ArrowData::storable);
            List<Clause> notNull = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
              if (!fields.get(i).isNullable()) {
                notNull.add(RowCondition.notNull(columns.get(i)));
              }
            }
            return new Source(new Table(name, columns), notNull);
          });
    }
  }

  /** A table stores Arrow's type of nothing but NULLs as an INTEGER. */
  private static Column storable(Column column) {
    return new Column(
        column.name(), Type.named(column.type().sql().replaceFirst("^\"NULL\"", "INTEGER")));
  }

  @Override
  public Loaded copy(Source source, Set<Column> needed, TempDatabase database, String target) {
    String label = source.table().name();
    String staged = database.newName();
    // A reader may reuse its buffers, so each batch must be copied before the next is asked for.
    database.execute("SET threads = 1");
    scan(
        label,
        database,
        (view, fields) -> {
          database.execute("CREATE TABLE " + staged + " AS FROM " + view);
          return staged;
        });
    database.execute("RESET threads");
    return new Relation(label, staged, true).load(source, database, target);
  }

  private <T> T scan(String label, TempDatabase database, BiFunction<String, List<Field>, T> use) {
    try (Batches batches = opener.call()) {
      VettedReader reader = VettedReader.of(label, batches);
      try (ArrowArrayStream stream = ArrowArrayStream.allocateNew(reader.allocator())) {
        Data.exportArrayStream(reader.allocator(), reader, stream);
        try {
          String view = database.register(stream);
          T result = use.apply(view, reader.fields());
          database.execute("DROP VIEW " + view);
          return result;
        } finally {
          // DuckDB takes the stream over only if it scans it.
          if (stream.snapshot().release != 0) {
            stream.release();
          }
          reader.rethrow();
        }
      }
    } catch (RunException e) {
      throw e;
    } catch (Exception e) {
      throw new RunException(
          RunException.Kind.BAD_INPUT,
          label + ": " + Objects.requireNonNullElse(e.getMessage(), e.toString()),
          e);
    }
  }
}
