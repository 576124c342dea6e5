package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * Random claims of every kind about a table, with bounds near the values that it was seen to have.
 */
final class Claims {
  private final Dice dice;
  private final List<Term> columns;
  private final List<List<Object>> seen;
  private final List<Relation> inputs;

  Claims(Dice dice, List<Term> columns, List<List<Object>> seen, List<Relation> inputs) {
    this.dice = dice;
    this.columns = columns;
    this.seen = seen;
    this.inputs = inputs;
  }

  Claim next() {
    Term first = dice.pick(columns);
    Term second = partner(first);
    switch (dice.below(20)) {
      case 0:
      case 1:
      case 2:
      case 3:
        return Claim.unique(operands(dice.some(columns, 3))).where(sometimes());
      case 4:
      case 5:
        return inputs.isEmpty() ? next() : references(dice.pick(inputs));
      case 6:
        return inputs.isEmpty()
            ? next()
            : Claim.sameCount(dice.pick(inputs).sql)
                .where(dice.oneIn(2) ? sometimes() : Condition.TRUE);
      case 7:
        return Claim.maxRows(dice.below(4)).where(sometimes());
      case 8:
        return first == second
            ? next()
            : Claim.disjoint(
                    operand(first),
                    operand(second),
                    dice.oneIn(4) ? List.of() : operands(dice.some(columns, 2)))
                .where(dice.oneIn(2) ? sometimes() : isPresent(first));
      case 9:
        return Claim.always(Condition.isNull(operand(first), false)).where(sometimes());
      case 10:
        return Claim.always(Condition.isNull(operand(first), dice.oneIn(2)))
            .where(Condition.isNull(operand(dice.pick(columns)), dice.oneIn(2)));
      case 11:
        return Claim.always(condition().or(condition()));
      case 12:
      case 13:
      case 14:
        return onPresent(bound(first), first, first);
      default:
        return onPresent(relation(first, second), first, second);
    }
  }

  private Claim onPresent(Condition condition, Term first, Term second) {
    Condition present =
        first == second ? isPresent(first) : isPresent(first).and(isPresent(second));
    return Claim.always(condition)
        .where(dice.oneIn(4) ? sometimes() : dice.oneIn(4) ? present.and(condition()) : present);
  }

  private Claim references(Relation target) {
    List<Term> key =
        Lists.filter(
            dice.some(columns, 2), each -> !Term.ofKind(target.columns, each.kind).isEmpty());
    if (key.isEmpty()) {
      return next();
    }
    List<Operand> targetKey =
        Lists.map(
            key,
            each ->
                Operand.column(target.columns, dice.pick(Term.ofKind(target.columns, each.kind))));
    return Claim.references(operands(key), target.sql, targetKey).where(sometimes());
  }

  private Condition sometimes() {
    return dice.oneIn(3) ? condition() : Condition.TRUE;
  }

  Condition condition() {
    Term column = dice.pick(columns);
    switch (dice.below(4)) {
      case 0:
        return Condition.isNull(operand(column), dice.oneIn(3));
      case 1:
        return relation(column, partner(column));
      default:
        return Condition.compare(
            operand(column), comparison(), Operand.constant(value(operand(column), column.kind)));
    }
  }

  private Condition bound(Term column) {
    if (dice.oneIn(6)) {
      return Condition.in(
          operand(column),
          dice.times(dice.between(2, 5), () -> value(operand(column), column.kind)));
    }
    return column.kind == Kind.TEXT && dice.oneIn(2)
        ? bound(operand(column).length(), Kind.INTEGER)
        : bound(operand(column), column.kind);
  }

  /** A bound that the values seen meet, or miss by a little. */
  private Condition bound(Operand operand, Kind kind) {
    List<Object> values = Lists.filter(Lists.map(seen, operand::on), Objects::nonNull);
    if (values.isEmpty() || dice.oneIn(3)) {
      return Condition.compare(
          operand, comparison(), Operand.constant(Cells.ordinary(kind, 3, dice)));
    }
    return dice.oneIn(2)
        ? Condition.compare(
            operand,
            dice.pick(">=", ">"),
            Operand.constant(Collections.min(values, Cells::compare)))
        : Condition.compare(
            operand,
            dice.pick("<=", "<"),
            Operand.constant(Collections.max(values, Cells::compare)));
  }

  private Condition relation(Term first, Term second) {
    if (first == second) {
      return bound(first);
    }
    // Where no rows are seen this may be a precondition, which an overflow would break unnoticed.
    Operand minuend = seen.isEmpty() ? operand(first).widened() : operand(first);
    return first.kind == Kind.INTEGER && dice.oneIn(8)
        ? bound(minuend.minus(operand(second)), Kind.INTEGER)
        : Condition.compare(operand(first), comparison(), operand(second));
  }

  private Object value(Operand operand, Kind kind) {
    Object value = seen.isEmpty() ? null : operand.on(dice.pick(seen));
    return value == null ? Cells.ordinary(kind, 4, dice) : value;
  }

  private String comparison() {
    return dice.pick("=", "<>", "<", "<=", "<=", ">", ">=", ">=");
  }

  /** Another column of the same kind, or this one if there is none. */
  private Term partner(Term column) {
    List<Term> others = Lists.filter(Term.ofKind(columns, column.kind), other -> other != column);
    return others.isEmpty() ? column : dice.pick(others);
  }

  private Condition isPresent(Term column) {
    return Condition.isNull(operand(column), false);
  }

  private Operand operand(Term column) {
    return Operand.column(columns, column);
  }

  private List<Operand> operands(List<Term> terms) {
    return Lists.map(terms, this::operand);
  }
}
