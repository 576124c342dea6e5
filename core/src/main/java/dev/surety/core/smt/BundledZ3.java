package dev.surety.core.smt;

import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The Z3 library that ships with Surety. Making one throws a LinkageError where it cannot load. */
final class BundledZ3 implements Channel {
  /**
   * A context starts with 17 MB of tables. Made on one thread, each takes the room that an earlier
   * one left; made on any, they would leave that much in each of glibc's arenas.
   */
  private static final Executor MAKER = Executors.newSingleThreadExecutor(BundledZ3::daemon);

  private final long context;

  BundledZ3() {
    try {
      context = CompletableFuture.supplyAsync(BundledZ3::newContext, MAKER).join();
    } catch (CompletionException e) {
      throw new LinkageError("Z3 cannot be started", e.getCause());
    }
  }

  private static long newContext() {
    long config = Native.mkConfig();
    long context = Native.mkContextRc(config);
    Native.delConfig(config);
    Native.setInternalErrorHandler(context);
    return context;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "surety-z3");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public String send(String commands) throws IOException {
    try {
      return Native.evalSmtlib2String(context, commands);
    } catch (Z3Exception e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    Native.delContext(context);
  }
}
