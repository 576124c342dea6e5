package dev.surety.benchmarks.cases;

import static java.util.Objects.requireNonNull;

import dev.surety.Node;
import dev.surety.PreconditionException;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Model;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Interval;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Audit;
import dev.surety.core.refute.Replay;
import dev.surety.core.refute.World;
import dev.surety.core.result.ClauseResult;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.ModelResult;
import dev.surety.core.result.Verdict;
import dev.surety.duckdb.replay.DuckDbReplay;
import dev.surety.internal.NodeAccess;
import dev.surety.internal.check.Admissible;
import dev.surety.internal.check.CheckedProject;
import dev.surety.testing.Cases;
import dev.surety.testing.Inputs;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;
import net.jqwik.api.Shrinkable;

/**
 * The check of one model. All its inputs are tested in batches, and the largest also by a real run,
 * which is too slow for all.
 */
final class CaseCheck {
  private static final int INPUTS = 100;

  private final String name;
  private final Node node;
  private final CheckedProject lineage;
  private final ModelResult verdicts;
  private final Map<String, Integer> counts = new LinkedHashMap<>();
  private final List<String> faults = new ArrayList<>();

  private CaseCheck(String name, Node node) {
    this.name = name;
    this.node = node;
    this.lineage = NodeAccess.get().lineage(node);
    this.verdicts = lineage.models().get(0).result();
  }

  /** Checks a node that is one step over sources. */
  static CaseCheck of(String name, Node node) {
    CaseCheck check = new CaseCheck(name, node);
    try (DuckDbReplay replay = new DuckDbReplay()) {
      check.run(replay);
    }
    return check;
  }

  Map<String, Integer> counts() {
    return counts;
  }

  List<String> faults() {
    return faults;
  }

  private void run(Replay replay) {
    List<Inputs> inputs =
        Cases.cases(node).generator(INPUTS).stream(new Random(name.hashCode()))
            .limit(INPUTS)
            .map(Shrinkable::value)
            .collect(Collectors.toList());
    List<World> worlds = Lists.map(inputs, this::world);
    int filled =
        Lists.filter(worlds, world -> world.tables().values().stream().noneMatch(List::isEmpty))
            .size();
    counts.put("inputs", worlds.size());
    counts.put("distinct inputs", Set.copyOf(worlds).size());
    counts.put("inputs with a row", Lists.filter(worlds, world -> world.size() > 0).size());
    counts.put("inputs with a row in every table", filled);
    if (2 * filled <= INPUTS) {
      fault("only " + filled + " inputs have a row in every table");
    }

    Model model = verdicts.model();
    Audit audit =
        Audit.of(
                replay,
                new Admissible(lineage),
                requireNonNull(model.plan()),
                model.table(),
                Lists.map(lineage.sources(), Source::table))
            .orElseThrow();
    audit.refused(worlds).stream()
        .limit(1)
        .forEach(world -> fault("a precondition fails on " + world));
    List<World> raising = audit.raising(worlds);
    counts.put("inputs on which the model raises", raising.size());
    if (verdicts.safety().verdict() == Verdict.PROVED && !raising.isEmpty()) {
      fault("FALSE PROOF of safety: it raises on " + raising.get(0));
    }
    List<World> quiet = Lists.filter(worlds, world -> !raising.contains(world));
    List<Clause> proved = clauses(Verdict.PROVED);
    counts.put("proved clauses", proved.size());
    counts.put("tests of a proved clause on an input", proved.size() * quiet.size());
    for (Clause clause : proved) {
      audit
          .breaking(clause, quiet)
          .ifPresent(found -> fault("FALSE PROOF of " + clause + " on " + rows(found)));
    }
    // How many of the false clauses these inputs expose says what passing the true ones is worth.
    List<Clause> refuted = clauses(Verdict.REFUTED);
    counts.put("refuted clauses", refuted.size());
    counts.put(
        "refuted clauses that an input breaks",
        Lists.filter(refuted, clause -> audit.breaking(clause, quiet).isPresent()).size());
    quiet.stream()
        .max(Comparator.comparing(World::complexity))
        .ifPresent(world -> runInFull(inputs.get(worlds.indexOf(world))));
  }

  private List<Clause> clauses(Verdict verdict) {
    return Lists.map(
        Lists.filter(verdicts.ensures(), each -> each.verdict() == verdict), ClauseResult::clause);
  }

  private void runInFull(Inputs inputs) {
    counts.put("real runs", 1);
    try {
      inputs.applyTo(node).audit().close();
    } catch (PreconditionException e) {
      List<String> proved = Lists.map(clauses(Verdict.PROVED), Clause::text);
      boolean excused =
          !e.violations().isEmpty()
              && e.violations().stream()
                  .allMatch(
                      each ->
                          each.kind() == PreconditionException.Kind.ENSURES
                              && !proved.contains(each.clause()));
      if (!excused) {
        fault("a real run fails: " + e.getMessage() + "\n" + inputs);
      }
    }
  }

  private void fault(String text) {
    faults.add(name + ": " + text);
  }

  private static String rows(Counterexample found) {
    return Lists.map(
            found.inputs().entrySet(), table -> table.getKey() + "=" + table.getValue().cells())
        .toString();
  }

  /** Reads the inputs as a test would, so that what is checked is what a test gets. */
  private World world(Inputs inputs) {
    Map<Table, List<List<Literal>>> tables = new LinkedHashMap<>();
    for (Node source : node.sources()) {
      Table table = NodeAccess.get().table(source);
      tables.put(
          table,
          Lists.map(
              inputs.read(source).tuples(),
              row ->
                  Lists.zip(table.columns(), row, (column, cell) -> literal(column.type(), cell))));
    }
    return new World(tables);
  }

  private static Literal literal(Type type, @Nullable Object cell) {
    if (cell instanceof Number) {
      return new Literal(
          type,
          type.isFloating()
              ? (Object) ((Number) cell).doubleValue()
              : new BigDecimal(cell.toString()));
    }
    if (cell instanceof LocalDate) {
      return Literal.of(type, ((LocalDate) cell).toEpochDay());
    }
    if (cell instanceof LocalDateTime && type.isTemporal()) {
      return literal(type, ((LocalDateTime) cell).atOffset(ZoneOffset.UTC));
    }
    if (cell instanceof OffsetDateTime) {
      Instant instant = ((OffsetDateTime) cell).toInstant();
      return Literal.of(type, instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000);
    }
    if (cell instanceof Period) {
      Period period = (Period) cell;
      return new Literal(
          type, new Interval(Math.toIntExact(period.toTotalMonths()), period.getDays(), 0));
    }
    if (cell instanceof Duration) {
      return new Literal(
          type, new Interval(0, 0, ((Duration) cell).dividedBy(ChronoUnit.MICROS.getDuration())));
    }
    return cell == null || cell instanceof Boolean
        ? new Literal(type, cell)
        : Literal.of(cell.toString());
  }
}
