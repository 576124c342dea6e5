package dev.surety.core.refute;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Table;
import dev.surety.core.result.Counterexample;
import dev.surety.core.result.Rows;
import dev.surety.core.rewrite.RaiseOnFaults;
import dev.surety.core.rewrite.Violations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** A run that does not raise, and whose rows break a clause. */
final class Breaking implements Goal {
  private final Trial trial;
  private final Rel plan;
  private final Table subject;
  private final Clause clause;
  private final boolean despiteTies;

  private boolean hangsOnTie;

  /** If {@code despiteTies}, they must break it whichever way ties break. */
  Breaking(Trial trial, Rel plan, Table subject, Clause clause, boolean despiteTies) {
    this.trial = trial;
    this.plan = plan;
    this.subject = subject;
    this.clause = clause;
    this.despiteTies = despiteTies;
  }

  @Override
  public void describe(Hints hints) {
    hints.claim(plan, subject, clause);
  }

  @Override
  public Rel inquiry(List<Rel> breaches) {
    if (!despiteTies) {
      return trial.rough(roughInquiry(Inquiry.Label.FOUND), breaches);
    }
    return new Inquiry(List.of())
        .also(Ties.broken(trial.rough(roughInquiry(Inquiry.Label.FOUND), breaches), false))
        .also(Ties.broken(trial.rough(roughInquiry(Inquiry.Label.FOUND_TOO), List.of()), true))
        .plan();
  }

  private Inquiry roughInquiry(Inquiry.Label label) {
    Cte result = result(Mark.DROP::onFaults);
    Rel rows = CteScan.of(result);
    RowCondition never = new RowCondition("", clause.where(), Literal.FALSE);
    return new Inquiry(List.of())
        .whether(label, Violations.of(clause, subject, CteScan.of(result)))
        .whether(Inquiry.Label.NEAR, Violations.of(never, subject, rows));
  }

  private Inquiry exactInquiry() {
    Cte result = result(RaiseOnFaults::apply);
    Inquiry inquiry = new Inquiry(plan.columns()).rows(Inquiry.Label.OUTPUT, CteScan.of(result));
    Rel violations = Violations.of(clause, subject, CteScan.of(result));
    return clause instanceof SameCount
        ? inquiry.whether(Inquiry.Label.FOUND, violations)
        : inquiry.rows(Inquiry.Label.FOUND, violations);
  }

  private Cte result(UnaryOperator<Rel> onFaults) {
    return new Cte("result", onFaults.apply(plan));
  }

  @Override
  public boolean isShownBy(Answer answer) {
    return !answer.raised()
        && answer.has(Inquiry.Label.FOUND)
        && (!despiteTies || answer.has(Inquiry.Label.FOUND_TOO));
  }

  @Override
  public Optional<Counterexample> confirm(World world) {
    Optional<Counterexample> found = replay(world);
    hangsOnTie = false;
    if (world.equals(world.reversed()) || !trial.anyNode(plan, Ties::matter)) {
      return found;
    }
    Optional<Counterexample> reversed = replay(world.reversed());
    hangsOnTie = found.isPresent() != reversed.isPresent();
    return despiteTies && hangsOnTie ? Optional.empty() : found.or(() -> reversed);
  }

  /** Whether the world last confirmed breaks the clause in only one order of its rows. */
  boolean hangsOnTie() {
    return hangsOnTie;
  }

  private Optional<Counterexample> replay(World world) {
    return trial
        .ask(exactInquiry(), world)
        .filter(answer -> answer.has(Inquiry.Label.FOUND))
        .map(
            answer -> {
              List<List<Optional<String>>> output = answer.rows(Inquiry.Label.OUTPUT);
              Rows rows = new Rows(subject.columns(), output);
              return new Counterexample(world.asText(), rows, offending(answer), null);
            });
  }

  private Set<Integer> offending(Answer answer) {
    Map<List<Optional<String>>, Integer> left = new HashMap<>();
    if (!(clause instanceof SameCount)) {
      answer.rows(Inquiry.Label.FOUND).forEach(row -> left.merge(row, 1, Integer::sum));
    }
    List<List<Optional<String>>> output = answer.rows(Inquiry.Label.OUTPUT);
    Set<Integer> offending = new TreeSet<>();
    for (int i = output.size() - 1; i >= 0; i--) {
      if (left.merge(output.get(i), -1, Integer::sum) >= 0) {
        offending.add(i);
      }
    }
    return offending;
  }
}
