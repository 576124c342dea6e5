package dev.surety;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.dsl.Clause;
import dev.surety.dsl.Frame;
import dev.surety.duckdb.run.ArrowExport;
import dev.surety.duckdb.source.SourceData;
import dev.surety.internal.NodeAccess;
import dev.surety.internal.check.CheckedProject;
import dev.surety.internal.check.StandIn;
import dev.surety.internal.check.Step;
import dev.surety.internal.check.Storability;
import dev.surety.internal.check.Stored;
import dev.surety.internal.project.ClauseSpec;
import dev.surety.internal.refresh.Refresher;
import dev.surety.internal.run.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/**
 * A table in a pipeline: a source, or the result of a step that is proved already.
 *
 * <pre>{@code
 * Node byRegion = orders.pipe(paid).pipe(revenue, regions);
 * try (Result result = byRegion.run()) {
 *   result.values().forEach(System.out::println);
 * }
 * }</pre>
 *
 * <p>A node holds plans and proofs, but no native resource, and no rows unless it is {@linkplain
 * #refresh refreshed} without a sink. It is immutable and safe to share between threads.
 */
public final class Node {
  /** The name by which a step in plain SQL may call the node that it is applied to. */
  private static final String INPUT = "input";

  static {
    NodeAccess.install(new Access());
  }

  private final CheckedProject lineage;
  private final Table table;
  @Nullable private Node kept;
  @Nullable private Group group;

  Node(CheckedProject lineage, Table table) {
    this.lineage = lineage;
    this.table = table;
  }

  /** A source whose clauses name no other table, and whose rows, if any, come from {@code data}. */
  static Node source(Source source, @Nullable SourceData data, String zone) {
    InCode.name(source.table().name(), "a source");
    return new Node(CheckedProject.of(source, data, zone), source.table());
  }

  /**
   * Applies a transform to this node and to any others, in the order of its inputs. It is proved
   * now, from what is proved of its inputs, and no data is read.
   *
   * @throws CompositionException if one of its preconditions is not proved of an earlier step
   * @throws VerificationException if a postcondition or its safety is not proved
   * @throws BadInputException if its body or a clause does not fit these inputs
   * @throws UnsupportedException if it uses something that Surety cannot handle
   */
  public Node pipe(Transform transform, Node... others) {
    return proved(transform, Lists.concat(List.of(this), List.of(others)));
  }

  /**
   * Applies a query that has no contract, and proves that it cannot raise. It calls this node
   * {@code input} or by its {@link #name()}, and the others by theirs. It throws as {@link
   * #pipe(Transform, Node...)} does.
   */
  public Node pipe(String sql, Node... others) {
    List<Node> nodes = new ArrayList<>(List.of(others));
    List<String> names = new ArrayList<>(Lists.map(nodes, Node::name));
    for (String own : List.of(INPUT, name())) {
      if (names.stream().noneMatch(taken -> Names.fold(taken).equals(Names.fold(own)))) {
        names.add(0, own);
        nodes.add(0, this);
      }
    }
    if (nodes.size() == others.length) {
      throw new BadInputException(
          "duplicate_name",
          "other inputs have both names of " + name(),
          null,
          "use a Transform, which names its inputs");
    }
    return proved(step().from(names.toArray(new String[0])).as(sql), nodes);
  }

  /**
   * Applies a function that has no contract, and proves that its query cannot raise. It throws as
   * {@link #pipe(Transform, Node...)} does.
   */
  public Node pipe(UnaryOperator<Frame> function) {
    return pipe(step().from(name()).as(function));
  }

  /** As {@link #pipe(UnaryOperator)}, for this node and another. */
  public Node pipe(BinaryOperator<Frame> function, Node other) {
    boolean clash = Names.fold(name()).equals(Names.fold(other.name()));
    return pipe(step().from(name(), other.name() + (clash ? "_2" : "")).as(function), other);
  }

  private static Node proved(Transform transform, List<Node> inputs) {
    return transform.verify(inputs).target().accepted(Mode.VERIFIED).node();
  }

  private Transform.Builder step() {
    return Transform.named("step_" + (lineage.models().size() + 1));
  }

  /**
   * This source with more preconditions. Every step may assume them, and every run checks them.
   *
   * @throws BadInputException if a clause has a mistake, or this is not a source
   */
  public Node requires(String clause, String... more) {
    return requiring(InCode.clauses("requires of " + name(), clause, more), List.of());
  }

  /**
   * This source with a precondition that calls other nodes by their names, such as {@code region
   * references regions(id)}. It throws as {@link #requires(String, String...)} does.
   */
  public Node requires(String clause, Node named, Node... more) {
    return requiring(
        InCode.clauses("requires of " + name(), clause),
        Lists.concat(List.of(named), List.of(more)));
  }

  /** As {@link #requires(String, String...)}, with clauses in the DSL. */
  public Node requires(Clause clause, Clause... more) {
    return requiring(InCode.clauses(clause, more), List.of());
  }

  /** As {@link #requires(String, Node, Node...)}, with a clause in the DSL. */
  public Node requires(Clause clause, Node named, Node... more) {
    return requiring(InCode.clauses(clause), Lists.concat(List.of(named), List.of(more)));
  }

  Node requiring(List<ClauseSpec> clauses, List<Node> named) {
    if (!isSource()) {
      throw new BadInputException(
          "not_a_source",
          name() + " is a step, so nothing can be assumed of it",
          null,
          "let its transform ensure the clause, or the next one require it");
    }
    Map<String, Table> names = new LinkedHashMap<>();
    named.forEach(node -> names.put(node.name(), node.table));
    Step step = new Step(lineageOf(Lists.concat(List.of(this), named)), names, Map.of());
    return new Node(step.require(table, clauses).only(table), table);
  }

  /**
   * The name of the source, or of the transform that made this node. A transform whose name is
   * taken upstream gets a number, as {@code clean_2}.
   */
  public String name() {
    return table.name();
  }

  /** Whether this is a source rather than the result of a step. */
  public boolean isSource() {
    return lineage.models().stream().noneMatch(model -> model.table() == table);
  }

  /** The columns, and for a step what is proved of each. */
  public List<ColumnReport> columns() {
    return isSource()
        ? Lists.map(table.columns(), column -> new ColumnReport(column, List.of()))
        : report().model().columns();
  }

  /** The sources that a run loads: those that it reads, and those that a clause names. */
  public List<Node> sources() {
    return Lists.map(
        lineage.sources(), source -> new Node(lineage.only(source.table()), source.table()));
  }

  /**
   * What the proofs take for granted and a run therefore checks, by table: the clauses of the
   * sources, what steps require of them, and the inferred preconditions that steps assume.
   */
  public Map<String, List<String>> preconditions() {
    return ByTable.texts(lineage.preconditions());
  }

  /** The verdicts on every step up to this node. {@link Report#model()} gives its own. */
  public Report report() {
    return new Report("", lineage, isSource() ? null : table);
  }

  /**
   * This node with the rows of other sources, each in place of its own source of the same name. The
   * proofs stay, and so do the declared types and preconditions, which the new rows must meet. The
   * sinks do not.
   *
   * @throws BadInputException if one is not a source with rows, or no source here has its name
   */
  public Node withData(Node... replacements) {
    List<Table> own = Lists.map(lineage.sources(), Source::table);
    Map<Table, SourceData> data = new HashMap<>();
    for (Node other : replacements) {
      SourceData rows = other.lineage.data().get(other.table);
      if (rows == null) {
        throw new BadInputException(
            "not_a_source", other.name() + " is not a source that has rows", null, null);
      }
      if (data.put(
              InCode.find(other.name(), own, "unknown_table", name() + " has no source "), rows)
          != null) {
        throw new BadInputException(
            "duplicate_name", "there are two sets of rows for " + other.name(), null, null);
      }
    }
    return new Node(lineage.withData(data), table);
  }

  /**
   * Checks the preconditions on the data, and computes the rows. Steps are fused into one query,
   * but for those whose rows must be checked or are read twice.
   *
   * @throws PreconditionException if the data is refused
   * @throws BadInputException if a source has no rows, or they cannot be read
   */
  public Result run() {
    return target().run(Mode.VERIFIED);
  }

  /** Runs this node, and returns all its rows. It throws as {@link #run()} does. */
  public List<Row> rows() {
    try (Result result = run()) {
      return result.rows();
    }
  }

  /**
   * Runs this node now, and fetches its rows as they are read. It throws as {@link #run()} does.
   * Close the stream, which frees the run.
   */
  public Stream<Row> stream() {
    Result result = run();
    try {
      return result.stream().onClose(result::close);
    } catch (RuntimeException e) {
      result.close();
      throw e;
    }
  }

  /**
   * As {@link #run()}, but takes no proof on trust: it also tests on the rows what every step
   * requires and ensures, apart from {@code deterministic}. That is for tests, since each step with
   * a contract is then computed in full.
   *
   * @throws PreconditionException if rows break a clause; {@link
   *     PreconditionException.Violation#kind()} says of which kind
   */
  public Result audit() {
    return target().run(Mode.AUDITED);
  }

  /**
   * This node, kept in a sink. Nothing is written until it is refreshed. The refresh of a later
   * step reads it from there, and by its changes.
   *
   * @throws SinkException if its rows are not proved deterministic, the sink cannot hold a column,
   *     or one of its sources would read the sink
   */
  public Node write(Destination sink) {
    Node step = asStep();
    Stored stored = new Stored(step.table, sink.place());
    List<Diagnostic> refusals = Storability.refusals(step.lineage, stored);
    if (!refusals.isEmpty()) {
      throw new SinkException("", refusals);
    }
    return new Node(
        step.lineage.withSinks(Lists.concat(step.lineage.sinks(), List.of(stored))), step.table);
  }

  /**
   * Brings its sink, and those of the steps before it, up to date from the changes of the sources.
   * A node without a sink keeps its rows in memory. It throws as {@link Group#refresh()} does.
   */
  public RefreshReport refresh() {
    return group().refresh();
  }

  /**
   * The rows of its last refresh, in no order.
   *
   * @throws SinkException if its sink holds no rows of it
   */
  public Result stored() {
    Node own = kept();
    Report report = own.report();
    Stored sink = Lists.filter(own.lineage.sinks(), each -> each.table() == own.table).get(0);
    try {
      return new Result(report, report.model(), Refresher.rows(sink, lineage.zone()));
    } catch (RunException e) {
      throw Target.translate(e, report);
    }
  }

  /** This node with a sink: its own, or else one in memory, which is always the same. */
  synchronized Node kept() {
    if (kept == null) {
      boolean hasSink = lineage.sinks().stream().anyMatch(sink -> sink.table() == table);
      kept = hasSink ? this : write(Sinks.memory());
    }
    return kept;
  }

  private synchronized Group group() {
    if (group == null) {
      group = Group.of(this);
    }
    return group;
  }

  /** The plan of this step, its verdicts and facts, and the preconditions, as text for a person. */
  public String explain() {
    return target().explain();
  }

  /**
   * All steps as one DuckDB query over tables named as the sources. It checks no precondition, so
   * the proofs speak of it only where those hold.
   */
  public String sql() {
    return target().sql();
  }

  /** The name and the columns. */
  @Override
  public String toString() {
    return name()
        + "("
        + String.join(
            ", ",
            Lists.map(
                table.columns(),
                column -> Names.quoteIfNeeded(column.name()) + " " + column.type().sql()))
        + ")";
  }

  private Target target() {
    return asStep().report().target();
  }

  /** A run computes a model, so a source gets one that passes its rows on. */
  private Node asStep() {
    return isSource() ? pipe("SELECT * FROM " + INPUT) : this;
  }

  Table table() {
    return table;
  }

  static CheckedProject lineageOf(List<Node> nodes) {
    return CheckedProject.merge(Lists.map(nodes, node -> node.lineage));
  }

  private static final class Access extends NodeAccess {
    @Override
    public Node source(Source source, @Nullable SourceData data, String zone) {
      return Node.source(source, data, zone);
    }

    @Override
    public dev.surety.core.engine.Result rows(Result result) {
      return result.inEngine();
    }

    @Override
    public ArrowExport export(Node node, Object allocator) {
      return node.target().export(allocator);
    }

    @Override
    public Table table(Node node) {
      return node.table;
    }

    @Override
    public CheckedProject lineage(Node node) {
      return node.lineage;
    }

    @Override
    public Node givenStored(Node node, Predicate<String> isGiven) {
      CheckedProject cut = node.lineage;
      for (Table model : new LinkedHashSet<>(Lists.map(cut.sinks(), Stored::table))) {
        if (model != node.table && isGiven.test(model.name())) {
          cut = StandIn.forModel(cut, model);
        }
      }
      return new Node(cut.only(node.table), node.table);
    }

    @Override
    public Node withData(Node node, Map<Table, SourceData> data) {
      return new Node(node.lineage.withData(data), node.table);
    }
  }
}
