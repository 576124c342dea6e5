package dev.surety.core.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/** List operations that plans use everywhere. Every result is unmodifiable. */
public final class Lists {
  private Lists() {}

  public static <A, B> List<B> map(
      Collection<? extends A> items, Function<? super A, ? extends B> mapper) {
    List<B> result = new ArrayList<>(items.size());
    for (A item : items) {
      result.add(mapper.apply(item));
    }
    return Collections.unmodifiableList(result);
  }

  public static <A, B> List<B> flatMap(
      Collection<? extends A> items,
      Function<? super A, ? extends Collection<? extends B>> mapper) {
    List<B> result = new ArrayList<>();
    for (A item : items) {
      result.addAll(mapper.apply(item));
    }
    return Collections.unmodifiableList(result);
  }

  public static <A> List<A> filter(Collection<? extends A> items, Predicate<? super A> keep) {
    List<A> result = new ArrayList<>(items);
    result.removeIf(keep.negate());
    return Collections.unmodifiableList(result);
  }

  /** Combines two lists of one length, by position. */
  public static <A, B, C> List<C> zip(
      List<? extends A> left,
      List<? extends B> right,
      BiFunction<? super A, ? super B, ? extends C> combine) {
    List<C> result = new ArrayList<>(left.size());
    for (int i = 0; i < left.size(); i++) {
      result.add(combine.apply(left.get(i), right.get(i)));
    }
    return Collections.unmodifiableList(result);
  }

  @SafeVarargs
  public static <A> List<A> concat(Collection<? extends A>... parts) {
    List<A> result = new ArrayList<>();
    for (Collection<? extends A> part : parts) {
      result.addAll(part);
    }
    return Collections.unmodifiableList(result);
  }
}
