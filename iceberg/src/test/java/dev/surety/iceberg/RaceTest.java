package dev.surety.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.store.Commit;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writers that each add a file and count it in a property, with no retention to shield them. */
class RaceTest {
  private static final int ROUNDS = 15;

  /** Commits until it is killed, and prints a line after each commit. */
  public static void main(String[] arguments) {
    Writing writing = Writing.in(Path.of(arguments[0]), arguments[1]);
    while (!System.out.checkError()) {
      System.out.println(countOnce(writing));
    }
  }

  private static String countOnce(Writing writing) {
    while (true) {
      try {
        TableState base = writing.store.latest().orElse(null);
        int count = base == null ? 1 : base.files().size() + 1;
        StoredFile file = writing.put(count);
        writing.store.commit(
            new Commit(
                base,
                Writing.ID_AND_PART,
                List.of(),
                List.of(file),
                List.of(),
                Map.of("count", "" + count),
                true));
        writing.store.tidy(Duration.ZERO);
        return file.location();
      } catch (RunException e) {
        if (e.kind() != Kind.CONFLICT) {
          throw e;
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"path", "jdbc"})
  void threadsAndKilledProcessLoseNoCommit(String type, @TempDir Path folder) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                RaceTest.class.getName(),
                folder.toString(),
                type)
            .redirectError(folder.resolve("errors").toFile())
            .start();
    ExecutorService threads = Executors.newFixedThreadPool(2);
    List<String> acknowledged = new ArrayList<>();
    try (BufferedReader printed =
        new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
      acknowledged.add(printed.readLine());
      Callable<List<String>> writer =
          () -> {
            Writing writing = Writing.in(folder, type);
            return Stream.generate(() -> countOnce(writing))
                .limit(ROUNDS)
                .collect(Collectors.toList());
          };
      for (Future<List<String>> written : threads.invokeAll(List.of(writer, writer))) {
        acknowledged.addAll(written.get());
      }
      assertThat(process.isAlive()).as(Files.readString(folder.resolve("errors"))).isTrue();
      process.toHandle().destroyForcibly();
      printed.lines().forEach(acknowledged::add);
    } finally {
      threads.shutdown();
      process.destroyForcibly().waitFor();
    }

    Writing writing = Writing.in(folder, type);
    acknowledged.add(countOnce(writing));
    List<String> files = Writing.locations(writing.latest().files());
    assertThat(files)
        .containsAll(acknowledged)
        .doesNotHaveDuplicates()
        .allMatch(file -> Files.exists(Path.of(file)));
    assertThat(writing.latest().properties()).containsEntry("count", "" + files.size());
    assertThat(Writing.opened(folder, type).newScan().planFiles()).hasSameSizeAs(files);
  }
}
