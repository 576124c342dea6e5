package dev.surety.benchmarks.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * Spark in local mode, in a JVM of its own. A Delta table is {@code delta.`PATH`}, and the Iceberg
 * table {@code ice.db.t} lies in {@code ice/db/t} of the peer's folder.
 */
public final class SparkPeer implements AutoCloseable {
  private static final String SERVER = "dev.surety.peer.SparkServer";
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");

  private final Process process;
  private final Path log;
  private final BufferedReader answers;
  private final PrintStream requests;

  private SparkPeer(Process process, Path log) {
    this.process = process;
    this.log = log;
    this.answers = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    this.requests = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  /**
   * Starts Spark, and does not wait for it. It ends when closed, or with this process.
   *
   * @param folder for its warehouses, its temporary files and {@code spark.log}
   * @param jvmOptions such as {@code -Xmx4g}, or {@code -Dspark.sql.shuffle.partitions=2}
   */
  public static SparkPeer start(Path folder, String... jvmOptions) {
    try {
      Path home = folder.toAbsolutePath();
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
      command.add("-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")));
      command.add("-Dfile.encoding=UTF-8");
      command.addAll(List.of(jvmOptions));
      command.addAll(List.of("-cp", classpath(), SERVER, home.toString()));
      Path log = home.resolve("spark.log");
      ProcessBuilder builder =
          new ProcessBuilder(command).directory(home.toFile()).redirectError(log.toFile());
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
      builder.environment().put("SPARK_LOCAL_HOSTNAME", "127.0.0.1");
      return new SparkPeer(builder.start(), log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The server's jar or folder, then Spark's jars, which its build has listed. */
  private static String classpath() throws IOException {
    String name = "/dev/surety/peer/classpath";
    URL list = SparkPeer.class.getResource(name);
    if (list == null) {
      throw new IllegalStateException("surety-peer, as Maven builds it, is not on the class path");
    }
    String server = list.toString().replaceFirst("^jar:", "").replaceFirst("!?" + name + "$", "");
    try (InputStream in = list.openStream()) {
      return Path.of(URI.create(server))
          + File.pathSeparator
          + new String(in.readAllBytes(), UTF_8).trim();
    }
  }

  /**
   * Runs a statement. Each row is its cells cast to strings, between tabs, with {@code \N} for
   * NULL.
   *
   * @throws IllegalStateException if Spark raises, or has ended
   */
  public synchronized List<String> sql(String text) {
    requests.println(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    List<String> rows = new ArrayList<>();
    try {
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        if (line.equals(".")) {
          return rows;
        } else if (line.startsWith("!")) {
          throw new IllegalStateException(decode(line) + "\nin: " + text);
        } else if (line.startsWith("+")) {
          rows.add(decode(line));
        }
      }
      throw new IllegalStateException("Spark has ended:\n" + Files.readString(log));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String decode(String line) {
    return new String(Base64.getDecoder().decode(line.substring(1)), UTF_8);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
