package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Filter;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.Rows;
import dev.surety.core.rewrite.RaiseOnFaults;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Two runs on the same rows, neither of which raises, that give different bags. */
final class Varying implements Goal {
  /** Aggregates that give back one of their arguments, and so round nothing. */
  private static final Set<String> SELECTING =
      Set.of(
          ("min max first last any_value arbitrary arg_min arg_max min_by max_by mode lag lead "
                  + "first_value last_value nth_value")
              .split(" "));

  private static final Pattern NEGATIVE_ZERO = Pattern.compile("-(0\\.0)(?!\\d)");
  private static final double TOLERANCE = 1e-4;
  private static final int MAX_MODEST = 1000;

  private final Trial trial;
  private final Rel plan;
  private final Table subject;
  private final Clause clause;
  private final boolean rounds;

  Varying(Trial trial, Rel plan, Table subject, Clause clause) {
    this.trial = trial;
    this.plan = plan;
    this.subject = subject;
    this.clause = clause;
    this.rounds =
        trial.anyNode(plan, node -> Plans.aggregateCalls(node).stream().anyMatch(Varying::rounds));
  }

  private static boolean rounds(AggregateCall call) {
    return call.output().type().isFloating() && !SELECTING.contains(call.name());
  }

  @Override
  public void describe(Hints hints) {
    hints.claim(plan, subject, clause);
    hints.focus(plan.columns());
  }

  @Override
  public Rel inquiry(List<Rel> breaches) {
    return bothWays(label -> trial.rough(ask(label, Mark.DROP.onFaults(rows())), breaches));
  }

  private Inquiry exact(Inquiry.Label label) {
    return ask(label, RaiseOnFaults.apply(rows()));
  }

  private Rel rows() {
    return Filter.of(
        plan, Plans.substitute(clause.where(), Plans.pair(subject.columns(), plan.columns())));
  }

  private Inquiry ask(Inquiry.Label label, Rel rows) {
    return new Inquiry(plan.columns()).rows(label, rows);
  }

  /** Two runs in one statement, so that they read the same clock. */
  private Rel bothWays(Function<Inquiry.Label, Rel> run) {
    return new Inquiry(plan.columns())
        .also(Ties.broken(run.apply(Inquiry.Label.OUTPUT), false))
        .also(Ties.broken(run.apply(Inquiry.Label.OTHER_OUTPUT), true))
        .plan();
  }

  @Override
  public boolean isShownBy(Answer answer) {
    return !answer.raised()
        && differ(
            answer.world(),
            answer.rows(Inquiry.Label.OUTPUT),
            answer.rows(Inquiry.Label.OTHER_OUTPUT));
  }

  /** Two orders of the rows are the better evidence, since anyone can replay them. */
  @Override
  public Optional<Counterexample> confirm(World world) {
    Optional<Counterexample> reordered =
        trial.anyNode(plan, Varying::isImpure) ? Optional.empty() : reorder(world);
    return reordered.or(
        () ->
            trial
                .ask(bothWays(label -> trial.exact(exact(label), world)), world)
                .flatMap(answer -> compare(answer, answer.rows(Inquiry.Label.OTHER_OUTPUT))));
  }

  private Optional<Counterexample> reorder(World world) {
    return trial
        .ask(exact(Inquiry.Label.OUTPUT), world)
        .flatMap(
            first ->
                trial
                    .ask(exact(Inquiry.Label.OUTPUT), world.reversed())
                    .flatMap(second -> compare(first, second.rows(Inquiry.Label.OUTPUT))));
  }

  private Optional<Counterexample> compare(Answer answer, List<List<Optional<String>>> other) {
    List<List<Optional<String>>> output = answer.rows(Inquiry.Label.OUTPUT);
    if (!differ(answer.world(), output, other)) {
      return Optional.empty();
    }
    return Optional.of(
        new Counterexample(
            answer.world().asText(),
            new Rows(subject.columns(), output),
            Set.of(),
            new Rows(subject.columns(), other)));
  }

  private static boolean isImpure(Rel node) {
    return node.expressions().stream().anyMatch(Varying::isImpure);
  }

  private static boolean isImpure(Expr expr) {
    return Catalogue.determinism(expr) != Determinism.PURE
        || expr.operands().stream().anyMatch(Varying::isImpure);
  }

  private boolean differ(
      World world, List<List<Optional<String>>> first, List<List<Optional<String>>> second) {
    if (first.equals(second) || anyCell(world, Varying::isNegativeZero)) {
      return false;
    }
    if (first.size() != second.size()) {
      return true;
    }
    // Sums of modest numbers differ by little; those of others can differ by any amount.
    double tolerance = anyCell(world, Varying::isImmodest) ? Double.NaN : TOLERANCE;
    Map<List<Optional<String>>, List<List<Optional<String>>>> left = new HashMap<>();
    first.forEach(row -> left.computeIfAbsent(exactPart(row), key -> new ArrayList<>()).add(row));
    for (List<Optional<String>> row : second) {
      List<List<Optional<String>>> alike = left.getOrDefault(exactPart(row), new ArrayList<>());
      Optional<List<Optional<String>>> match =
          alike.stream().filter(other -> isClose(row, other, tolerance)).findFirst();
      if (match.isEmpty()) {
        return true;
      }
      alike.remove(match.get());
    }
    return false;
  }

  /** The row without the signs of its zeros, and without the cells that may have been rounded. */
  private List<Optional<String>> exactPart(List<Optional<String>> row) {
    return Lists.zip(
        row,
        plan.columns(),
        (cell, column) ->
            mayBeRounded(column.type())
                ? Optional.empty()
                : cell.map(text -> NEGATIVE_ZERO.matcher(text).replaceAll("$1")));
  }

  private boolean mayBeRounded(Type type) {
    return rounds && (type.isFloating() || type.sql().matches(".*\\b(DOUBLE|FLOAT)\\b.*"));
  }

  private boolean isClose(List<Optional<String>> row, List<Optional<String>> other, double within) {
    for (int i = 0; rounds && i < row.size(); i++) {
      if (plan.columns().get(i).type().isFloating()) {
        double first = number(row.get(i));
        double second = number(other.get(i));
        if (Math.abs(first - second) > within * (1 + Math.abs(first))) {
          return false;
        }
      }
    }
    return true;
  }

  /** NaN, which is never far from anything, unless the cell holds a finite number. */
  private static double number(Optional<String> cell) {
    return cell.filter(text -> !text.contains("n")).map(Double::parseDouble).orElse(Double.NaN);
  }

  private static boolean anyCell(World world, Predicate<Literal> test) {
    return world.tables().values().stream()
        .anyMatch(rows -> rows.stream().anyMatch(row -> row.stream().anyMatch(test)));
  }

  private static boolean isNegativeZero(Literal cell) {
    return Double.valueOf(-0.0).equals(cell.value());
  }

  /** Whether it is a number other than a small multiple of a quarter. */
  private static boolean isImmodest(Literal cell) {
    if (!cell.type().isNumeric() || cell.isNull()) {
      return false;
    }
    double number = ((Number) Objects.requireNonNull(cell.value())).doubleValue();
    return !(Math.abs(number) <= MAX_MODEST && Math.rint(4 * number) == 4 * number);
  }
}
