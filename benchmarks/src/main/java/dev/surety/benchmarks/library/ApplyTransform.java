package dev.surety.benchmarks.library;

import dev.surety.Node;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Times applying small transforms in a warm JVM. The optional argument is the number of rounds. */
public final class ApplyTransform {
  private static final Node ORDERS =
      Sources.table(
              "orders",
              Schema.of("id BIGINT NOT NULL", "qty BIGINT", "total BIGINT", "cost BIGINT"))
          .requires("unique(id)");

  private ApplyTransform() {}

  public static void main(String[] args) {
    int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 5_000;
    Transform units = unitPrices(50);
    Transform margins = margins(1000);
    Transform copy = Transform.named("copy").from("t").as("SELECT * FROM t WHERE qty > 0");
    Node deep = ORDERS;
    for (int i = 0; i < 100; i++) {
      deep = deep.pipe(copy);
    }
    Node hundredth = deep;

    System.out.printf("%-44s %10s %10s%n", "transform", "median ms", "p99 ms");
    time("proved by the facts", rounds, i -> ORDERS.pipe(units));
    time("the same, with new SQL each time", rounds, i -> ORDERS.pipe(unitPrices(i)));
    time("the same, on a node of 100 steps", rounds, i -> hundredth.pipe(units));
    time("proved by the solver", rounds, i -> ORDERS.pipe(margins));
    time("the same, with new bounds each time", rounds, i -> ORDERS.pipe(margins(1000 + i)));
  }

  private static Transform unitPrices(int least) {
    return Transform.named("unit_prices")
        .from("orders")
        .as("SELECT id, total // qty AS unit FROM orders WHERE qty > 0 AND total > " + least)
        .requires("orders", "not_null(id)")
        .ensures("unit >= 0", "unique(id)");
  }

  private static Transform margins(int most) {
    return Transform.named("margins")
        .from("orders")
        .as("SELECT id, total - 2 * cost AS margin FROM orders")
        .requires(
            "orders", "total BETWEEN 0 AND " + most, "cost BETWEEN 0 AND 1000", "cost * 3 <= total")
        .ensures("margin >= 0");
  }

  /** As many rounds warm the JVM up as are then timed. */
  private static void time(String name, int rounds, IntConsumer round) {
    IntStream.range(0, rounds).forEach(round);
    long[] nanos = new long[rounds];
    for (int i = 0; i < rounds; i++) {
      long start = System.nanoTime();
      round.accept(rounds + i);
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    System.out.printf(
        Locale.ROOT,
        "%-44s %10.3f %10.3f%n",
        name,
        nanos[rounds / 2] / 1e6,
        nanos[rounds * 99 / 100] / 1e6);
  }
}
