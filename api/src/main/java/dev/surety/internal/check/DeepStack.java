package dev.surety.internal.check;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work on a thread whose stack holds the deepest query and the longest chain of models. */
public final class DeepStack {
  /** Only the pages that are touched take memory. */
  private static final long STACK_BYTES = 512L << 20;

  private DeepStack() {}

  /** Waits for the work, and throws what it throws. */
  public static <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, DeepStack::start).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : e;
    }
  }

  private static void start(Runnable work) {
    new Thread(null, work, "surety", STACK_BYTES).start();
  }
}
