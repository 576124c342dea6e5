package dev.surety.delta;

import static dev.surety.delta.ForeignLog.file;
import static dev.surety.delta.Tables.commit;
import static dev.surety.delta.Tables.locations;
import static dev.surety.delta.Tables.put;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RaceTest {
  /** Appends for ever, and prints each file whose commit succeeded. */
  public static void main(String[] arguments) {
    TableStore store = Tables.at(Path.of(arguments[0]));
    while (true) {
      StoredFile file = put(store);
      try {
        store.commit(commit(store.latest().orElse(null), List.of(file), List.of()));
        System.out.println(file.location());
      } catch (RunException e) {
        if (e.kind() != Kind.CONFLICT) {
          throw e;
        }
      }
    }
  }

  @Test
  void processesThatRaceAndAreKilledLoseNoCommit(@TempDir Path folder) throws Exception {
    Path table = folder.resolve("table");
    List<Process> writers = new ArrayList<>();
    List<String> acknowledged = new ArrayList<>();
    try {
      for (int i = 0; i < 3; i++) {
        writers.add(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-Djava.io.tmpdir=" + folder,
                    "-cp",
                    System.getProperty("java.class.path"),
                    RaceTest.class.getName(),
                    table.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start());
      }
      for (Process writer : writers) {
        BufferedReader lines =
            new BufferedReader(new InputStreamReader(writer.getInputStream(), UTF_8));
        for (int i = 0; i < 15; i++) {
          acknowledged.add(lines.readLine());
        }
      }
    } finally {
      for (Process writer : writers) {
        writer.destroyForcibly().waitFor();
      }
    }

    TableState state = Tables.at(table).latest().orElseThrow();
    assertThat(locations(state.files()))
        .containsAll(acknowledged)
        .hasSize((int) ((Snapshot) state).number() + 1)
        .allSatisfy(location -> assertThat(table.resolve(location)).hasContent("rows"));
  }
}
