package dev.surety.internal;

import static java.util.Objects.requireNonNull;

import dev.surety.Node;
import dev.surety.Result;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.run.ArrowExport;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.check.CheckedProject;
import java.util.Map;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** The inside of a {@link Node}, for Surety's other modules. */
public abstract class NodeAccess {
  @Nullable private static volatile NodeAccess instance;

  /** Called once, by {@link Node}. */
  public static void install(NodeAccess access) {
    instance = access;
  }

  public static NodeAccess get() {
    if (instance == null) {
      try {
        Class.forName(Node.class.getName());
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
    return requireNonNull(instance);
  }

  /** A source whose clauses name no other table. {@code zone} is that of its TIMESTAMPTZs. */
  public abstract Node source(Source source, @Nullable SourceData data, String zone);

  public abstract Table table(Node node);

  /** Runs a node straight into Arrow, with a {@code BufferAllocator}. */
  public abstract ArrowExport export(Node node, Object allocator);

  /** The rows of a result, as its engine holds them. */
  public abstract dev.surety.core.engine.Result rows(Result result);

  /** The node with all that it rests on: sources with their clauses, and steps with their plans. */
  public abstract CheckedProject lineage(Node node);

  /** The node, in which the stored nodes before it whose names pass a test are sources. */
  public abstract Node givenStored(Node node, Predicate<String> isGiven);

  /** The node with other rows for those of its sources that have an entry in {@code data}. */
  public abstract Node withData(Node node, Map<Table, SourceData> data);
}
