package dev.surety.core.function.aggregate;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.SortKey;
import dev.surety.core.plan.Type;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/**
 * Collects the parts of an {@link AggregateRule}. Unless told otherwise, a function skips no row,
 * has any value, is NULL just over no rows, does not depend on order and cannot raise.
 */
final class Entry {
  final AggregateCall call;
  final Map<FaultKind, Predicate<Group>> faults = new LinkedHashMap<>();
  List<Expr> skipsNullsOf = List.of();
  AggregateRule.Nulls nulls = AggregateRule.Nulls.IF_NO_ROWS;
  boolean picksMember;
  boolean readsFrame = true;
  AggregateRule.Numbering numbering = AggregateRule.Numbering.NONE;
  OrderSensitivity orderSensitivity = OrderSensitivity.NONE;
  List<Expr> order;
  Function<Group, ValueSet> transfer;
  @Nullable String assumption;

  Entry(AggregateCall call) {
    this.call = call;
    this.order = Lists.map(call.order(), SortKey::value);
    this.transfer = group -> ValueSet.any(call.output().type());
  }

  Type type() {
    return call.output().type();
  }

  int arity() {
    return call.arguments().size();
  }

  /** The type of the first argument. */
  Type inputType() {
    return call.argument(0).type();
  }

  /** Passes over the rows on which one of the first {@code count} arguments is NULL. */
  Entry skipsNulls(int count) {
    skipsNullsOf = call.arguments().subList(0, count);
    return this;
  }

  Entry nulls(AggregateRule.Nulls behaviour) {
    nulls = behaviour;
    return this;
  }

  Entry mayBeNull() {
    return nulls(AggregateRule.Nulls.IF_NO_ROWS_OR_MORE);
  }

  Entry sensitive(OrderSensitivity sensitivity) {
    orderSensitivity = sensitivity;
    return this;
  }

  /** Order matters only in which of several equal values of the first argument is taken. */
  Entry picksAmongEquals() {
    return sensitive(
        inputType().equalMeansIdentical() ? OrderSensitivity.NONE : OrderSensitivity.SIGN_OF_ZERO);
  }

  /** Gives the first argument of one of the rows, if it gives that type at all. */
  Entry picksMember() {
    picksMember = type().equals(inputType());
    return picksMember ? gives(group -> group.argument(0)) : this;
  }

  Entry gives(Function<Group, ValueSet> values) {
    transfer = values;
    return this;
  }

  /** Gives ordinary values in a range, and never NULL over a row. */
  Entry within(Function<Group, Range> range) {
    return gives(group -> ValueSet.of(type(), range.apply(group)));
  }

  Entry raises(FaultKind kind, Predicate<Group> possible) {
    faults.put(kind, possible);
    return this;
  }

  /** A function of which nothing is known. */
  Entry opaque() {
    assumption = call.name() + "() does not raise";
    return nulls(AggregateRule.Nulls.UNKNOWN).sensitive(OrderSensitivity.ALWAYS);
  }
}
