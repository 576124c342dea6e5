package dev.surety.core.function.aggregate;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** All that is known of one call of an aggregate or window function. */
public final class AggregateRule {
  /** When a result is NULL. Rows that FILTER or {@link #skipsNullsOf} leave out do not count. */
  public enum Nulls {
    /** Never. Over no rows it is zero. */
    NEVER,
    /** Just when there is no row. */
    IF_NO_ROWS,
    /** When there is no row, and perhaps otherwise. */
    IF_NO_ROWS_OR_MORE,
    /** Nothing is known. */
    UNKNOWN
  }

  /** What a ranking function numbers within its partition, from 1. */
  public enum Numbering {
    NONE,
    /** Each row has a number of its own. */
    ROWS,
    /** Rows share a number just if they tie. */
    PEERS
  }

  private final Type type;
  private final List<Expr> skipsNullsOf;
  private final Nulls nulls;
  private final boolean picksMember;
  private final boolean readsFrame;
  private final Numbering numbering;
  private final OrderSensitivity orderSensitivity;
  private final List<Expr> order;
  private final Function<Group, ValueSet> transfer;
  private final Map<FaultKind, Predicate<Group>> faults;
  @Nullable private final String assumption;

  AggregateRule(Entry entry) {
    this.type = entry.call.output().type();
    this.skipsNullsOf = entry.skipsNullsOf;
    this.nulls = entry.nulls;
    this.picksMember = entry.picksMember;
    this.readsFrame = entry.readsFrame;
    this.numbering = entry.numbering;
    this.orderSensitivity = entry.orderSensitivity;
    this.order = entry.order;
    this.transfer = entry.transfer;
    this.faults = new LinkedHashMap<>(entry.faults);
    this.assumption = entry.assumption;
  }

  /** The arguments in which a NULL makes the function pass over the row. */
  public List<Expr> skipsNullsOf() {
    return skipsNullsOf;
  }

  public Nulls nulls() {
    return nulls;
  }

  /** Whether a result that is not NULL equals the first argument on one of the rows. */
  public boolean picksMember() {
    return picksMember;
  }

  /** Whether, over a window, it sees its frame rather than the whole partition. */
  public boolean readsFrame() {
    return readsFrame;
  }

  public Numbering numbering() {
    return numbering;
  }

  /** For an aggregate over a window, this is about the rows of a given frame. */
  public OrderSensitivity orderSensitivity() {
    return orderSensitivity;
  }

  /**
   * What puts the rows in order for this call: its own ORDER BY, after the second argument of
   * {@code arg_min} and its kin.
   */
  public List<Expr> order() {
    return order;
  }

  /** What a proof that uses this rule takes on trust, as a sentence for the report; or null. */
  @Nullable
  public String assumption() {
    return assumption;
  }

  /** A set that holds every result that does not raise. */
  public ValueSet transfer(Group group) {
    if (nulls == Nulls.UNKNOWN) {
      return ValueSet.any(type);
    }
    ValueSet overNone =
        nulls == Nulls.NEVER
            ? ValueSet.of(Literal.of(type, 0))
            : ValueSet.none(type).withNull(true);
    if (group.isEmpty()) {
      return overNone;
    }
    ValueSet result = transfer.apply(group);
    ValueSet overSome = nulls == Nulls.IF_NO_ROWS_OR_MORE ? result : result.withNull(false);
    return group.minRows() == 0 ? overSome.union(overNone) : overSome;
  }

  /** Whether it can raise on some rows of its types. */
  public boolean canRaise() {
    return !faults.isEmpty();
  }

  /** A way in which the function itself may raise on these rows, under the reference semantics. */
  public Optional<FaultKind> possibleFault(Group group) {
    return faults.entrySet().stream()
        .filter(fault -> !group.isEmpty() && fault.getValue().test(group))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
