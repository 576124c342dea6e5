package dev.surety.benchmarks.refresh;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.SinkReport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;

/** A process that refreshes a {@link Pipeline} for each line that it reads, and then answers. */
public final class Worker implements AutoCloseable {
  private static final String DONE = "done";

  private final Process process;
  private final BufferedReader answers;

  /** Starts one, and does not wait for it. */
  Worker(Format format, Path folder) throws IOException {
    this.process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                // A process that is killed leaves its native libraries and temporary files behind.
                "-Djava.io.tmpdir=" + Files.createDirectories(folder.resolve("tmp")),
                "-cp",
                System.getProperty("java.class.path"),
                Worker.class.getName(),
                format.name(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    this.answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  /** The process itself: {@code Worker FORMAT FOLDER}. */
  public static void main(String[] args) throws IOException {
    Pipeline pipeline = new Pipeline(Format.valueOf(args[0]), Path.of(args[1]));
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    while (requests.readLine() != null) {
      long commits =
          pipeline.refresh().sinks().stream()
              .filter(sink -> sink.action() != SinkReport.Action.UP_TO_DATE)
              .count();
      System.out.println(DONE + commits);
    }
  }

  void begin() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  /** Waits for the end of a refresh, and gives the number of sinks that it wrote. */
  int await() throws IOException {
    StringBuilder printed = new StringBuilder();
    for (String line = answers.readLine(); line != null; line = answers.readLine()) {
      if (line.startsWith(DONE)) {
        return Integer.parseInt(line.substring(DONE.length()));
      }
      printed.append(line).append('\n');
    }
    throw new AssertionError("a refresh failed:\n" + printed);
  }

  boolean hasAnswered() throws IOException {
    return answers.ready();
  }

  /** Kills it, as {@code kill -9} does. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
