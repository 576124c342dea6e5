package dev.surety.cli;

import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Logs the step at hand every few seconds, so that quick work prints nothing. */
final class Progress implements Consumer<String>, AutoCloseable {
  private static final long PERIOD_MILLIS = 5_000;

  private final Console console;
  private final Timer timer = new Timer("surety-progress", true);
  private volatile String step = "starting";

  Progress(Console console) {
    this.console = console;
  }

  @Override
  public void accept(String next) {
    step = next;
  }

  <T> T during(Supplier<T> work) {
    long start = System.nanoTime();
    TimerTask line =
        new TimerTask() {
          @Override
          public void run() {
            console.note(step + " (" + (System.nanoTime() - start) / 1_000_000_000 + " s)");
          }
        };
    timer.schedule(line, PERIOD_MILLIS, PERIOD_MILLIS);
    try {
      return work.get();
    } finally {
      line.cancel();
    }
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
