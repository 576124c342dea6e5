package dev.surety.benchmarks.library;

import dev.surety.Report;
import dev.surety.Surety;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Prints resident memory, on Linux, while it verifies queries that all differ, so that no cache can
 * answer them. One in ten needs the solver, and one in a hundred is refuted on DuckDB. The optional
 * argument is their number. Run it with a fixed heap ({@code -Xms128m -Xmx128m
 * -XX:+AlwaysPreTouch}), so that any growth is a leak and not the collector's choice.
 */
public final class VerifyInALoop {
  private static final int SAMPLES = 10;

  private VerifyInALoop() {}

  public static void main(String[] args) throws IOException {
    int total = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
    long start = System.nanoTime();
    System.out.printf("%13s %8s %12s%n", "verifications", "seconds", "resident MB");
    for (int i = 1; i <= total; i++) {
      boolean holds = i % 100 != 0;
      if (verify(i, holds ? (i % 10 == 0 ? "3 * unit <= total" : "unit >= 0") : "unit > 0").proved()
          != holds) {
        throw new IllegalStateException("verification " + i + " has the wrong verdict");
      }
      if (i % Math.max(1, total / SAMPLES) == 0) {
        System.out.printf(
            Locale.ROOT,
            "%13d %8.1f %12d%n",
            i,
            (System.nanoTime() - start) / 1e9,
            residentKilobytes() / 1024);
      }
    }
  }

  private static Report verify(int number, String clause) {
    return Surety.verify("SELECT id, total, total // 3 AS unit FROM orders WHERE id <> " + number)
        .table("orders", "id BIGINT NOT NULL", "total BIGINT")
        .requires("orders", "total BETWEEN 0 AND " + (number + 100))
        .ensures(clause)
        .report();
  }

  private static long residentKilobytes() throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(each -> each.startsWith("VmRSS:"))
            .findFirst()
            .orElseThrow();
    return Long.parseLong(line.replaceAll("\\D", ""));
  }
}
