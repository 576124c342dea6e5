package dev.surety.benchmarks.soak;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    // Random's first values are alike for seeds that are near each other.
    this.random = new Random(new SplittableRandom(seed).nextLong());
  }

  /** Dice whose throws do not depend on how often these are thrown from now on. */
  Dice fork() {
    return new Dice(random.nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  int between(int low, int high) {
    return low + below(high - low + 1);
  }

  boolean oneIn(int times) {
    return below(times) == 0;
  }

  String pick(String... options) {
    return options[below(options.length)];
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  /** The text once in so many times, and otherwise nothing. */
  String sometimes(int times, Supplier<String> text) {
    return oneIn(times) ? text.get() : "";
  }

  <T> List<T> shuffled(Collection<T> items) {
    List<T> copy = new ArrayList<>(items);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** From one to {@code most} different items. */
  <T> List<T> some(List<T> items, int most) {
    return shuffled(items).subList(0, between(1, Math.min(most, items.size())));
  }

  <T> List<T> times(int count, Supplier<T> item) {
    return Stream.generate(item).limit(count).collect(Collectors.toList());
  }
}
