package dev.surety.internal.check;

import dev.surety.core.smt.Solver;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.duckdb.replay.DuckDbReplay;
import dev.surety.sql.bind.SqlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * The native tools of a check. They are slow to open, so checks that follow each other share one
 * box, and checks that run at once take one each.
 */
public final class Toolbox {
  private static final BlockingDeque<Toolbox> IDLE =
      new LinkedBlockingDeque<>(Math.max(16, 2 * Runtime.getRuntime().availableProcessors()));

  private static final AtomicBoolean WARMED = new AtomicBoolean();

  private final DuckDbOracle oracle = new DuckDbOracle();
  private final SqlReader reader = new SqlReader(oracle);
  private final Solver solver = Solver.open().remembering();
  private final DuckDbReplay replay = new DuckDbReplay();

  private Toolbox() {}

  /** Lends a box to some work, which runs on a {@link DeepStack}. */
  static <T> T use(Function<Toolbox, T> work) {
    Toolbox tools = take();
    try {
      return DeepStack.call(() -> work.apply(tools));
    } finally {
      tools.release();
    }
  }

  /** Starts to open the tools that the next check will get, the first time that it is called. */
  public static void warmUp() {
    if (WARMED.getAndSet(true)) {
      return;
    }
    Toolbox tools = take();
    inBackground(() -> tools.reader.parse("SELECT 1"));
    inBackground(tools.solver::isAvailable);
    tools.release();
  }

  private static void inBackground(Runnable opening) {
    // The task keeps a failure to itself: the check that needs the tool meets it again.
    FutureTask<Boolean> task = new FutureTask<>(opening, true);
    Thread thread = new Thread(task, "surety-warm-up");
    thread.setDaemon(true);
    thread.start();
    // A process that exits while a native library is starting may crash.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> awaitEnd(thread)));
  }

  private static void awaitEnd(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Toolbox take() {
    Toolbox idle = IDLE.pollFirst();
    return idle == null ? new Toolbox() : idle;
  }

  private void release() {
    if (!IDLE.offerFirst(this)) {
      close();
    }
  }

  /** Closes the boxes that no check is using. */
  public static void closeIdle() {
    List<Toolbox> idle = new ArrayList<>();
    IDLE.drainTo(idle);
    idle.forEach(Toolbox::close);
  }

  private void close() {
    oracle.close();
    solver.close();
    replay.close();
  }

  /** What limited the verification of some models on this machine. */
  List<String> notes(List<CheckedModel> checked) {
    boolean missed =
        !checked.stream().allMatch(model -> model.result().proved()) && solver.wasMissed();
    return missed ? List.of(Solver.INSTALL_HINT) : List.of();
  }

  SqlReader reader() {
    return reader;
  }

  Solver solver() {
    return solver;
  }

  DuckDbReplay replay() {
    return replay;
  }
}
