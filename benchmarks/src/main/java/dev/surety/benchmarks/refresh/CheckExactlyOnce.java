package dev.surety.benchmarks.refresh;

import dev.surety.SuretyException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * {@code CheckExactlyOnce STRIDE KILLS ROUNDS}: on both formats, fails every STRIDE-th file access
 * of a refresh, kills KILLS refreshes, and has four processes race for ROUNDS rounds. After each,
 * every sink must be readable and hold the result of one version of its source.
 */
public final class CheckExactlyOnce {
  private static final int RACERS = 4;

  private final Format format;
  private final Path root;
  private final Random random = new Random(1);

  private CheckExactlyOnce(Format format, Path root) {
    this.format = format;
    this.root = root;
  }

  /**
   * Runs the checks, and ends with an exception at the first fault. A count of 0 leaves one out.
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path root = Files.createTempDirectory("exactly-once");
    FailingFiles files = FailingFiles.install(root);
    for (Format format : Format.values()) {
      CheckExactlyOnce check = new CheckExactlyOnce(format, root);
      check.failures(files, Integer.parseInt(args[0]));
      check.kills(Integer.parseInt(args[1]));
      check.races(Integer.parseInt(args[2]));
    }
    Folders.delete(root);
  }

  private Path newFolder() throws IOException {
    return Files.createTempDirectory(root, format.toString());
  }

  /** Of a first refresh, which makes the tables, and of a later one. */
  private void failures(FailingFiles files, int stride) throws IOException {
    Map<String, Integer> outcomes = new TreeMap<>();
    for (int mode = 0; mode < 4 && stride > 0; mode++) {
      boolean failed = true;
      for (int step = random.nextInt(stride); failed; step += stride) {
        Path folder = newFolder();
        Ledger ledger = new Ledger(format, folder, mode);
        Pipeline pipeline = new Pipeline(format, folder);
        if (mode >= 2) {
          IntStream.range(0, 2).forEach(i -> ledger.advance());
          pipeline.refresh();
          ledger.verify(pipeline, true);
          ledger.rewrite();
        }
        files.arm(step, mode % 2 == 1);
        String outcome = attempt(pipeline);
        failed = files.disarm();
        outcomes.merge(failed ? outcome : "untouched", 1, Integer::sum);
        ledger.verify(pipeline, outcome.equals("done"));
        ledger.advance();
        pipeline.refresh();
        ledger.verify(pipeline, true);
        Folders.delete(folder);
      }
    }
    System.out.println(format + ": refreshes with a failing file access: " + outcomes);
  }

  private static String attempt(Pipeline pipeline) {
    try {
      pipeline.totals.refresh();
      return "done";
    } catch (SuretyException e) {
      return "refused";
    } catch (Exception e) {
      // The failure also comes out of calls that declare none, such as File.exists.
      return "threw " + e.getClass().getSimpleName();
    }
  }

  private void kills(int count) throws IOException, InterruptedException {
    Path folder = newFolder();
    Ledger ledger = new Ledger(format, folder, 1);
    Pipeline pipeline = new Pipeline(format, folder);
    long longest = TimeUnit.MILLISECONDS.toNanos(300);
    int missed = 0;
    for (int kills = 0; kills < count; ) {
      try (Worker worker = new Worker(format, folder)) {
        worker.begin();
        worker.await();
        ledger.verify(pipeline, true);
        while (true) {
          ledger.advance();
          worker.begin();
          TimeUnit.NANOSECONDS.sleep((long) (random.nextDouble() * longest));
          if (!worker.hasAnswered()) {
            break;
          }
          // The pauses settle at a little over the length of a refresh.
          worker.await();
          longest -= longest / 8;
          missed++;
        }
      }
      longest += longest / 32;
      kills++;
      ledger.verify(pipeline, false);
      Folders.delete(folder.resolve("tmp"));
    }
    pipeline.refresh();
    ledger.verify(pipeline, true);
    System.out.printf(
        "%s: %d kills during a refresh; %d more refreshes ended first%n", format, count, missed);
  }

  private void races(int rounds) throws IOException {
    Path folder = newFolder();
    Ledger ledger = new Ledger(format, folder, 2);
    Pipeline pipeline = new Pipeline(format, folder);
    List<Worker> workers = new ArrayList<>();
    int[] written = new int[RACERS];
    try {
      while (rounds > 0 && workers.size() < RACERS) {
        workers.add(new Worker(format, folder));
      }
      for (int round = 0; round < rounds; round++) {
        for (Worker worker : workers) {
          worker.begin();
        }
        // In every other round the source moves on meanwhile, so that they read different versions.
        boolean moving = round % 2 == 1;
        if (moving) {
          ledger.advance();
        }
        for (int i = 0; i < RACERS; i++) {
          written[i] += workers.get(i).await();
        }
        ledger.verify(pipeline, !moving);
        ledger.advance();
      }
    } finally {
      workers.forEach(Worker::close);
    }
    System.out.printf(
        "%s: %d rounds of a race; sinks written by each process: %s%n",
        format, rounds, Arrays.toString(written));
  }
}
