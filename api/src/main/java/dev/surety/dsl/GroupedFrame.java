package dev.surety.dsl;

import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A frame's rows in groups, which {@link #agg} makes a frame again. */
public final class GroupedFrame {
  private static final int MOST_KEYS_OF_A_CUBE = 12;

  private final Frame input;
  private final List<Expression> keys;
  private final List<List<Integer>> sets;

  private GroupedFrame(Frame input, List<Expression> keys, List<List<Integer>> sets) {
    this.input = input;
    this.keys = keys;
    this.sets = sets;
    if (!keys.isEmpty()) {
      // A wrong key fails here, and not at agg.
      input.select(keys);
    }
  }

  static GroupedFrame groupBy(Frame input, List<Expression> keys) {
    return new GroupedFrame(input, keys, List.of(places(keys, place -> true)));
  }

  static GroupedFrame rollup(Frame input, List<Expression> keys) {
    List<List<Integer>> sets = new ArrayList<>();
    for (int count = 0; count <= keys.size(); count++) {
      int end = count;
      sets.add(places(keys, place -> place < end));
    }
    return new GroupedFrame(input, keys, sets);
  }

  static GroupedFrame cube(Frame input, List<Expression> keys) {
    if (keys.size() > MOST_KEYS_OF_A_CUBE) {
      throw Site.mistake("a cube has at most " + MOST_KEYS_OF_A_CUBE + " keys", null);
    }
    List<List<Integer>> sets = new ArrayList<>();
    for (int subset = 0; subset < 1 << keys.size(); subset++) {
      int bits = subset;
      sets.add(places(keys, place -> (bits >> place & 1) == 1));
    }
    return new GroupedFrame(input, keys, sets);
  }

  private static List<Integer> places(List<Expression> keys, IntPredicate chosen) {
    return IntStream.range(0, keys.size()).filter(chosen).boxed().collect(Collectors.toList());
  }

  /** One row for each group: its keys, then these values, which read keys and aggregates. */
  public Frame agg(Expression value, Expression... more) {
    List<Expression> items = Lists.concat(keys, Arguments.all(value, more));
    return Frame.of(
        site ->
            input
                .relation()
                .aggregate(
                    site, Arguments.values(items), Expression.names(items), keys.size(), sets));
  }
}
