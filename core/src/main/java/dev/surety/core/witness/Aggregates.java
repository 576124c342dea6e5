package dev.surety.core.witness;

import dev.surety.core.facts.RelationFacts;
import dev.surety.core.function.nested.Elements;
import dev.surety.core.function.number.Products;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.ValueSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The aggregate values of one group, tied to its members. One with no lemma has only its facts. */
final class Aggregates {
  /** Each is NULL just when no member has a value. */
  private static final Set<String> NULL_WITHOUT_VALUES =
      Set.of("string_agg", "group_concat", "listagg", "product", "bit_and", "bit_or", "bit_xor");

  final Group group;
  private final Relation owner;
  private final Map<List<Object>, Group.Chosen> chosen = new HashMap<>();
  private final Quantiles quantiles = new Quantiles(this);
  @Nullable private Sums sums;

  Aggregates(Group group) {
    this.group = group;
    this.owner = group.owner;
  }

  Sums sums() {
    if (sums == null) {
      sums = new Sums(group);
    }
    return sums;
  }

  Symbolic value(AggregateCall call) {
    Symbolic value = derive(call);
    return (value != null ? value : group.unknown(call.output()))
        .withLikely(ValueSet.any(call.output().type()));
  }

  @Nullable
  private Symbolic derive(AggregateCall call) {
    if (!call.expressions().stream().allMatch(SameRows::isRepeatable)) {
      return null;
    }
    int arity = call.arguments().size();
    switch (call.name()) {
      case "count_star":
      case "count":
        return present(call.distinct() ? distinctCount(call) : count(call));
      case "sum":
        return sum(call);
      case "avg":
      case "mean":
        return call.argument(0).type().isNumeric() ? Means.average(this, call) : null;
      case "min":
      case "bool_and":
        return arity == 1 ? valueAt(call, extreme(call, 0, false)) : null;
      case "max":
      case "bool_or":
        return arity == 1 ? valueAt(call, extreme(call, 0, true)) : null;
      case "arg_min":
      case "argmin":
      case "min_by":
        return arity == 2 ? valueAt(call, extreme(call, 1, false)) : null;
      case "arg_max":
      case "argmax":
      case "max_by":
        return arity == 2 ? valueAt(call, extreme(call, 1, true)) : null;
      case "first":
      case "arbitrary":
      case "last":
      case "any_value":
        return valueAt(call, firstInOrder(call));
      case "mode":
        return valueAt(call, someMember(call));
      case "quantile_disc":
      case "quantile":
        return arity == 2 ? quantiles.discrete(call) : null;
      case "median":
      case "quantile_cont":
        return quantiles.interpolated(call);
      case "count_if":
      case "countif":
        return countOfTrue(call);
      case "var_pop":
      case "stddev_pop":
        return call.distinct() ? null : spread(call, 1);
      case "var_samp":
      case "variance":
      case "stddev_samp":
      case "stddev":
      case "covar_samp":
        return call.distinct() ? null : spread(call, 2);
      case "list":
      case "array_agg":
        return list(call);
      default:
        return NULL_WITHOUT_VALUES.contains(call.name()) ? nullWithoutValues(call) : null;
    }
  }

  private static Symbolic present(Term count) {
    return new Symbolic(Term.FALSE, count, ValueSet.any(Type.BIGINT));
  }

  Symbolic argument(AggregateCall call, Row row) {
    return owner.evaluated(row, call.argument(0));
  }

  private Term passesFilter(AggregateCall call, Row row) {
    return owner.evaluated(row, call.filter()).isTrue();
  }

  /** That a member passes the filter and has no NULL argument. */
  private Term counts(AggregateCall call, Row row) {
    return passesFilter(call, row)
        .and(
            Term.all(
                Lists.map(
                    call.arguments(), argument -> owner.evaluated(row, argument).isPresent())));
  }

  private boolean countsAll(AggregateCall call) {
    RelationFacts facts = owner.encoding.facts.of(group.input.place.node);
    return call.filter().equals(Literal.TRUE)
        && call.arguments().stream().noneMatch(argument -> facts.values(argument).mayBeNull());
  }

  private static List<Object> counted(AggregateCall call) {
    return List.of(call.arguments(), call.filter());
  }

  private Term count(AggregateCall call) {
    group.countMembers();
    if (countsAll(call)) {
      return group.size;
    }
    Term count = sums().count(counted(call), row -> counts(call, row));
    group.state(hasValues(call).eq(count.ge(1)));
    return count;
  }

  @Nullable
  private Symbolic countOfTrue(AggregateCall call) {
    if (call.distinct() || !call.argument(0).type().is(Type.Kind.BOOLEAN)) {
      return null;
    }
    Term count =
        sums()
            .count(
                List.of("true", counted(call)),
                row -> counts(call, row).and(argument(call, row).value()));
    return new Symbolic(hasValues(call).not(), count, ValueSet.any(call.output().type()));
  }

  /** A variance or its kin, which is NULL over fewer values than {@code fewest}. */
  private Symbolic spread(AggregateCall call, int fewest) {
    Symbolic value = group.unknown(call.output());
    Term count = count(call);
    if (fewest == 1) {
      group.state(count.eq(1).implies(value.value().eq(0)));
    }
    return new Symbolic(count.lt(fewest), value.value(), value.likely());
  }

  /** A list has an element for each member that passes the filter, NULL or not, twins apart. */
  private Symbolic list(AggregateCall call) {
    AggregateCall rows =
        new AggregateCall(
            call.output(),
            "count_star",
            List.of(),
            false,
            call.filter(),
            List.of(),
            call.position());
    Symbolic list = group.unknown(call.output());
    Term length = Elements.length(owner.formula, list);
    group.state(
        hasValues(rows)
            .implies(
                call.distinct()
                    ? length.between(Term.of(1), count(rows))
                    : length.eq(count(rows))));
    return new Symbolic(hasValues(rows).not(), list.value(), list.likely());
  }

  /** That some member counts. */
  Term hasValues(AggregateCall call) {
    return countsAll(call) ? group.nonEmpty : group.hasAny(counted(call), row -> counts(call, row));
  }

  private Term distinctCount(AggregateCall call) {
    Term distinct = group.number(List.of("distinct", counted(call)));
    Term all = count(call);
    group.state(distinct.between(Term.of(0), all).and(distinct.eq(0).eq(all.eq(0))));
    owner.encoding.agenda.later(1, () -> stateTwins(call, distinct, all));
    owner.encoding.agenda.later(2, () -> stateRoom(call, distinct, all));
    return distinct;
  }

  /** Fewer distinct values than values means twins. */
  private void stateTwins(AggregateCall call, Term distinct, Term all) {
    Row one = group.witness(List.of("twin", counted(call)));
    Row other = group.witness(List.of("other twin", counted(call)));
    Term twins =
        Term.all(
            group.has(one),
            group.has(other),
            counts(call, one),
            counts(call, other),
            one.isSameRow(other).not(),
            argument(call, one).sameAs(argument(call, other)));
    group.state(distinct.lt(all).implies(twins));
  }

  /** There are no more distinct values than fit between the extremes. */
  private void stateRoom(AggregateCall call, Term distinct, Term all) {
    if (!call.argument(0).type().isNested()) {
      Term least = argument(call, extreme(call, 0, false).row).value();
      Term greatest = argument(call, extreme(call, 0, true).row).value();
      Term room =
          least.sort() == TermSort.INT ? distinct.le(greatest.minus(least).plus(1)) : Term.TRUE;
      group.state(all.ge(1).implies(distinct.eq(1).eq(least.eq(greatest)).and(room)));
    }
  }

  /** The term of a call that is a plain count or exact sum; null for any other. */
  @Nullable
  Term exactSum(AggregateCall call) {
    boolean plain =
        call.name().equals("sum")
            && !call.distinct()
            && call.argument(0).type().isExact()
            && call.output().type().isExact()
            && call.output().type().scale() == call.argument(0).type().scale();
    return plain
        ? sums()
            .add(
                counted(call),
                row -> counts(call, row).ite(argument(call, row).value(), Term.of(0)))
        : null;
  }

  @Nullable
  private Symbolic sum(AggregateCall call) {
    Term exact = exactSum(call);
    if (exact != null) {
      owner.encoding.agenda.later(2, () -> boundByExtremes(call, exact));
      group.state(hasValues(call).or(exact.eq(0)));
      return new Symbolic(hasValues(call).not(), exact, ValueSet.any(call.output().type()));
    }
    return call.argument(0).type().is(Type.Kind.DOUBLE) && !call.distinct()
        ? Means.sumOfDoubles(this, call)
        : null;
  }

  /**
   * A sum lies between the count times the least value and times the greatest, if those are asked
   * for.
   */
  private void boundByExtremes(AggregateCall call, Term sum) {
    for (boolean greatest : List.of(false, true)) {
      Group.Chosen extreme = chosen.get(List.of(greatest, 0, counted(call)));
      if (extreme != null && group.isCounted()) {
        Term bound =
            Products.of(owner.formula).times(count(call), argument(call, extreme.row).value());
        group.state(extreme.found.implies(greatest ? sum.le(bound) : sum.ge(bound)));
      }
    }
  }

  /** The member whose argument at {@code index} is the least or the greatest. */
  Group.Chosen extreme(AggregateCall call, int index, boolean greatest) {
    List<SortKey> order = List.of(new SortKey(call.argument(index), greatest, false));
    // Which of several tied members an arg_min picks may differ from one call to the next.
    Object name = index == 0 ? counted(call) : call;
    return choose(
        List.of(greatest, index, name),
        call,
        (one, other) -> Ordering.isBefore(owner, order, one, other));
  }

  private Group.Chosen choose(
      List<Object> name, AggregateCall call, BiFunction<Row, Row, Term> beats) {
    Group.Chosen known = chosen.get(name);
    if (known == null) {
      known = group.best(name, row -> counts(call, row), beats);
      chosen.put(name, known);
    }
    return known;
  }

  private Group.Chosen firstInOrder(AggregateCall call) {
    boolean last = call.name().equals("last");
    Function<Row, Term> eligible =
        row -> call.name().equals("any_value") ? counts(call, row) : passesFilter(call, row);
    List<SortKey> order = call.distinct() ? List.of() : call.order();
    return group.best(
        call,
        eligible,
        (one, other) -> Ordering.isBefore(owner, order, last ? other : one, last ? one : other));
  }

  /** A member that counts, if any does. */
  Group.Chosen someMember(AggregateCall call) {
    return group.best(call, row -> counts(call, row), (one, other) -> Term.FALSE);
  }

  @Nullable
  Symbolic valueAt(AggregateCall call, Group.Chosen member) {
    return call.argument(0).type().equals(call.output().type())
        ? argument(call, member.row).onlyIf(member.found)
        : null;
  }

  @Nullable
  Symbolic nullWithoutValues(AggregateCall call) {
    if (!call.arguments().stream()
        .skip(1)
        .allMatch(extra -> extra instanceof Literal && !((Literal) extra).isNull())) {
      return null;
    }
    Symbolic value = group.unknown(call.output());
    if (call.output().type().is(Type.Kind.VARCHAR)
        && call.argument(0).type().is(Type.Kind.VARCHAR)) {
      group.state(
          group
              .size
              .eq(1)
              .implies(
                  value
                      .value()
                      .eq(argument(call, group.first).value())
                      .or(counts(call, group.first).not())));
    }
    return new Symbolic(hasValues(call).not(), value.value(), value.likely());
  }
}
