package dev.surety.internal.check;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs work on a thread whose stack holds the deepest query and the longest chain of models. */
public final class DeepStack {
  /** Only the pages that are touched take memory. */
  private static final long STACK_BYTES = 512L << 20;

  /** A thread waits this long for more work, and then gives its stack back. */
  private static final long IDLE_SECONDS = 5;

  private static final Executor THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          DeepThread::new);

  private DeepStack() {}

  /** Waits for the work, and throws what it throws. */
  public static <T> T call(Supplier<T> work) {
    if (Thread.currentThread() instanceof DeepThread) {
      return work.get();
    }
    return await(start(work));
  }

  /** Starts the work on another thread. */
  static <T> CompletableFuture<T> start(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, THREADS);
  }

  /** Waits for work that was started, and throws what it throws. */
  static <T> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : e;
    }
  }

  private static final class DeepThread extends Thread {
    DeepThread(Runnable work) {
      super(null, work, "surety", STACK_BYTES, false);
      setDaemon(true);
    }
  }
}
