package dev.surety.core.plan;

import java.util.Objects;
import java.util.function.UnaryOperator;
import javax.annotation.Nullable;

/** One key of an ORDER BY. */
public final class SortKey {
  private final Expr value;
  private final boolean descending;
  private final boolean nullsFirst;

  public SortKey(Expr value, boolean descending, boolean nullsFirst) {
    this.value = value;
    this.descending = descending;
    this.nullsFirst = nullsFirst;
  }

  public Expr value() {
    return value;
  }

  public boolean descending() {
    return descending;
  }

  public boolean nullsFirst() {
    return nullsFirst;
  }

  public SortKey map(UnaryOperator<Expr> rewrite) {
    return new SortKey(rewrite.apply(value), descending, nullsFirst);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof SortKey)) {
      return false;
    }
    SortKey that = (SortKey) other;
    return value.equals(that.value)
        && descending == that.descending
        && nullsFirst == that.nullsFirst;
  }

  @Override
  public int hashCode() {
    return Objects.hash(value, descending, nullsFirst);
  }
}
