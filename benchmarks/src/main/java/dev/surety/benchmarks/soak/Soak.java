package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Rel;
import dev.surety.core.prove.Tools;
import dev.surety.core.smt.Solver;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.duckdb.replay.DuckDbReplay;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs the soak: {@code Soak FIRST_SEED PLANS THREADS [EFFORT]}. It prints each failure as it is
 * found, then the counts, and exits with 1 if anything failed.
 *
 * <p>A seed makes one pipeline of up to three models, each of which counts as a plan. So {@code
 * Soak SEED 1 1} shows the failures of one seed again. Without an {@link Effort}, half of the plans
 * go to the solver.
 */
public final class Soak {
  private static final int MODELS = 3;

  /** This many seeds in a row share their sources and data. */
  private static final int SEEDS_PER_SETTING = 50;

  private final long firstSeed;
  private final long plans;
  private final List<Effort> efforts;
  private final Tally tally;
  private final AtomicLong nextSetting;

  Soak(long firstSeed, long plans, List<Effort> efforts, Tally tally) {
    this.efforts = efforts;
    this.firstSeed = firstSeed;
    this.plans = plans;
    this.tally = tally;
    this.nextSetting = new AtomicLong(firstSeed / SEEDS_PER_SETTING);
  }

  /** Runs the soak. */
  public static void main(String[] args) throws InterruptedException, ExecutionException {
    if (!String.join(" ", args).matches("\\d{1,15} \\d{1,15} [1-9]\\d?( FACTS| DIRECT| FULL)?")) {
      System.err.println("usage: Soak FIRST_SEED PLANS THREADS [FACTS|DIRECT|FULL]");
      System.exit(2);
    }
    Tally tally = new Tally(System.out::println);
    List<Effort> efforts = args.length > 3 ? List.of(Effort.valueOf(args[3])) : Effort.MIXED;
    Soak soak = new Soak(Long.parseLong(args[0]), Long.parseLong(args[1]), efforts, tally);
    int threads = Integer.parseInt(args[2]);
    long start = System.nanoTime();
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Future<Tally>> workers =
        Lists.map(Collections.<Callable<Tally>>nCopies(threads, soak::work), pool::submit);
    pool.shutdown();
    while (!pool.awaitTermination(1, TimeUnit.MINUTES)) {
      System.err.println(tally.count(Tally.PLANS) + " plans so far");
    }
    for (Future<Tally> worker : workers) {
      worker.get();
    }
    System.out.printf(
        Locale.ROOT, "%s%n%,12d  seconds%n", tally, (System.nanoTime() - start) / 1_000_000_000);
    System.exit(tally.failures().isEmpty() ? 0 : 1);
  }

  /** Checks seeds until there have been enough plans. Several threads may call this at once. */
  Tally work() throws SQLException, IOException {
    try (DuckDbOracle oracle = new DuckDbOracle();
        Solver solver = Solver.open();
        DuckDbReplay replay = new DuckDbReplay()) {
      SqlReader reader = new SqlReader(oracle);
      Tools tools =
          new Tools(
              solver,
              (text, table) -> reader.clause(text, table, Environment.of(List.of(table))),
              replay);
      while (!isDone()) {
        long index = nextSetting.getAndIncrement();
        Effort effort = efforts.get((int) (index % efforts.size()));
        long seed = Math.max(firstSeed, index * SEEDS_PER_SETTING);
        while (seed < (index + 1) * SEEDS_PER_SETTING && !isDone()) {
          // A failure may leave the database unusable, so the seeds after it get a new one.
          try (Setting setting = new Setting(index, reader, effort, tools)) {
            boolean sound = true;
            while (sound && seed < (index + 1) * SEEDS_PER_SETTING && !isDone()) {
              sound = check(setting, seed++);
            }
          }
        }
      }
    }
    return tally;
  }

  private boolean isDone() {
    return tally.count(Tally.PLANS) >= plans;
  }

  /** Checks the models of one seed, and says whether the database can be used again. */
  private boolean check(Setting setting, long seed) {
    Dice dice = new Dice(seed);
    Pipeline pipeline = new Pipeline(setting, seed);
    List<World> worlds = dice.shuffled(setting.worlds);
    for (int i = 0; i < MODELS; i++) {
      String sql = Queries.next(dice.fork(), pipeline.tables());
      try {
        Optional<Rel> plan = bind(pipeline, sql);
        Dice own = dice.fork();
        if (plan.isPresent()) {
          new Trial(pipeline, "m" + i, sql, plan.get(), own, tally).check(worlds);
        }
        if (setting.database.isSpoiled()) {
          return false;
        }
      } catch (SQLException | RuntimeException | AssertionError e) {
        StringWriter trace = new StringWriter();
        e.printStackTrace(new PrintWriter(trace));
        tally.fail("exception: " + pipeline.describe(null, sql, null) + "\n" + trace);
        return false;
      }
    }
    return true;
  }

  private Optional<Rel> bind(Pipeline pipeline, String sql) {
    SqlReader reader = pipeline.setting.reader;
    try {
      return Optional.of(reader.bind(reader.parse(sql), pipeline.environment()));
    } catch (PlanException e) {
      tally.add("queries left out as " + e.code(), 1);
      return Optional.empty();
    }
  }
}
