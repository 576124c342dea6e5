package dev.surety.core.function.time;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.function.Fault;
import dev.surety.core.function.Faults;
import dev.surety.core.function.Operands;
import dev.surety.core.function.Rule;
import dev.surety.core.function.Site;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import javax.annotation.Nullable;

/**
 * A function that is well behaved on ordinary operands: there it does not raise, is not NULL, and
 * lies within its {@link #estimate}. Of times near the limits of their types, where DuckDB's
 * functions each fail in their own way, nothing is claimed.
 */
class TimeRule implements Rule {
  /** What an infinite time gives. */
  enum AtInfinity {
    /** The same infinity. */
    ITSELF,
    NULL,
    /** Any value, or a fault; not NULL. */
    UNKNOWN
  }

  private final Expr expr;
  private final AtInfinity atInfinity;

  TimeRule(Expr expr, AtInfinity atInfinity) {
    this.expr = expr;
    this.atInfinity = atInfinity;
  }

  /**
   * Bounds on the result of ordinary operands, or null if there are none. Unless {@link #results}
   * is overridden, they are at their least and greatest where the operands are.
   */
  @Nullable
  Estimate estimate(Calendar calendar, List<Term> operands) {
    return null;
  }

  /** The ordinary values of an operand, or null if {@link #estimate} does not read it. */
  @Nullable
  Range ordinary(int operand) {
    return type(operand).isTemporal() ? Times.ordinary(type(operand)) : null;
  }

  /** Every result that is not NULL, whatever the operands. */
  ValueSet anyResult() {
    return ValueSet.any(type()).withNull(false);
  }

  /** How it raises on operands that are not ordinary; null if it never does. */
  @Nullable
  FaultKind faultKind() {
    return FaultKind.OVERFLOW;
  }

  /** See {@link Fault#condition}. */
  Optional<Expr> faultCondition() {
    return Optional.empty();
  }

  final Type type() {
    return expr.type();
  }

  final Type type(int operand) {
    return expr.operands().get(operand).type();
  }

  @Override
  public Nulls nulls() {
    return atInfinity == AtInfinity.NULL ? Nulls.STRICT_OR_MORE : Nulls.STRICT;
  }

  @Override
  public List<Fault> faults() {
    FaultKind kind = faultKind();
    return kind == null
        ? List.of()
        : List.of(Faults.unless(kind, this::areOrdinary, this::isSafe, this::faultCondition));
  }

  @Override
  public ValueSet transfer(List<ValueSet> operands) {
    return areOrdinary(operands)
        ? anyResult().intersect(results(operands))
        : anyResult().withNull(nulls() != Nulls.STRICT);
  }

  /** The results of ordinary operands. */
  ValueSet results(List<ValueSet> operands) {
    if (!type().hasRange()) {
      return anyResult();
    }
    ValueSet listed = Operands.evaluate(read(operands), anyResult(), this::evaluate);
    if (listed.members() != null) {
      return listed;
    }
    List<List<BigDecimal>> ends =
        Lists.map(
            Lists.map(read(operands), Operands::range),
            range -> range.isPoint() ? List.of(range.low()) : List.of(range.low(), range.high()));
    Range hull = null;
    for (List<BigDecimal> corner : Objects.requireNonNull(Operands.combinations(ends))) {
      Range range = at(corner);
      hull = hull == null ? range : hull.hull(range);
    }
    return ValueSet.of(type(), hull);
  }

  /** The bounds on the result of constant operands. */
  final Range at(List<BigDecimal> operands) {
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      terms.add(TypeTerms.number(type(i), operands.get(i)));
    }
    Estimate estimate = estimate(Calendar.of(new Formula()), terms);
    return estimate == null ? Operands.range(anyResult()) : estimate.range();
  }

  private Optional<Literal> evaluate(List<Literal> operands) {
    Range range = at(Lists.map(operands, operand -> Objects.requireNonNull(operand.number())));
    return range.isPoint() ? Optional.of(Literal.of(type(), range.low())) : Optional.empty();
  }

  /** The operands, with zero for those that are not read. */
  private List<ValueSet> read(List<ValueSet> operands) {
    List<ValueSet> read = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      read.add(ordinary(i) == null ? ValueSet.of(Literal.of(Type.INTEGER, 0)) : operands.get(i));
    }
    return read;
  }

  @Override
  public Symbolic encode(Site site) {
    Formula formula = site.formula();
    Symbolic result = site.opaque();
    List<Term> operands = Lists.map(site.operands(), Symbolic::value);
    Estimate estimate = estimate(Calendar.of(formula), operands);
    formula.axiom(
        areOrdinary(site)
            .implies(
                result
                    .isPresent()
                    .and(estimate == null ? Term.TRUE : estimate.holds(result.value()))));
    Term exact = estimate == null ? null : estimate.value();
    if (exact != null && type().isTemporal()) {
      // It follows from the above, but only by a cut that the solver may never find.
      formula.axiom(
          areOrdinary(site)
              .implies(Times.day(type(), result.value()).eq(Times.day(type(), exact))));
    }
    for (int i = 0; i < operands.size(); i++) {
      Type type = type(i);
      if (type.isTemporal() && atInfinity == AtInfinity.NULL) {
        formula.axiom(isInfinite(type, operands.get(i)).implies(result.isNull()));
      } else if (type.isTemporal() && atInfinity == AtInfinity.ITSELF) {
        Term infinity = operands.get(i).gt(0).ite(infinity(type()), infinity(type()).negate());
        formula.axiom(
            isInfinite(type, operands.get(i))
                .implies(result.isPresent().and(result.value().eq(infinity))));
      }
    }
    return result;
  }

  final boolean areOrdinary(List<ValueSet> operands) {
    for (int i = 0; i < operands.size(); i++) {
      Range ordinary = ordinary(i);
      if (ordinary != null && !(type(i).hasRange() && Operands.liesIn(operands.get(i), ordinary))) {
        return false;
      }
    }
    return true;
  }

  final Term areOrdinary(Site site) {
    return allOperands(site, i -> Term.FALSE);
  }

  private Term isSafe(Site site) {
    return allOperands(
        site,
        i ->
            type(i).isTemporal() && atInfinity != AtInfinity.UNKNOWN
                ? isInfinite(type(i), site.value(i))
                : Term.FALSE);
  }

  private Term allOperands(Site site, IntFunction<Term> isExcused) {
    List<Term> each = new ArrayList<>();
    for (int i = 0; i < site.operands().size(); i++) {
      Range ordinary = ordinary(i);
      if (ordinary != null) {
        each.add(Operands.liesIn(site, i, ordinary).or(isExcused.apply(i)));
      }
    }
    return Term.all(each);
  }

  private static Term isInfinite(Type type, Term time) {
    return time.eq(infinity(type)).or(time.eq(infinity(type).negate()));
  }

  private static Term infinity(Type type) {
    return Term.integer(type.max());
  }
}
