package dev.surety.delta;

import static dev.surety.delta.Tables.commit;
import static dev.surety.delta.Tables.locations;
import static dev.surety.delta.Tables.put;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.store.Folder;
import dev.surety.core.store.LocalFolder;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  /** A real folder, one of whose calls fails, before or after it has had its effect. */
  private static final class Failing implements InvocationHandler {
    private final Folder real;
    private final boolean afterwards;
    private int callsLeft;

    Failing(Path table, int call, boolean afterwards) {
      this.real = new LocalFolder(table);
      this.callsLeft = call;
      this.afterwards = afterwards;
    }

    @Override
    @Nullable
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
      if (method.getExceptionTypes().length == 0 || callsLeft-- != 0) {
        return method.invoke(real, arguments);
      }
      if (afterwards) {
        method.invoke(real, arguments);
        throw new Folder.UndecidedException("injected", null);
      }
      throw new IOException("injected");
    }

    TableStore store() {
      Class<?>[] faces = {Folder.class};
      return new DeltaStore(
          (Folder) Proxy.newProxyInstance(Folder.class.getClassLoader(), faces, this), Map.of());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whicheverStepFailsTheTableIsWholeAndTheOutcomeIsTold(
      boolean afterwards, @TempDir Path root) {
    Set<Kind> seen = new HashSet<>();
    for (int call = 0; ; call++) {
      Path table = root.resolve("table" + call);
      TableState before = Tables.create(Tables.at(table), Map.of("delta.checkpointInterval", "1"));
      Failing failing = new Failing(table, call, afterwards);
      TableStore store = failing.store();
      List<List<String>> allowed = new ArrayList<>(List.of(locations(before.files())));
      try {
        List<StoredFile> added = List.of(put(store));
        try {
          store.commit(commit(before, added, before.files()));
        } catch (RunException e) {
          if (e.kind() == Kind.COMMIT_UNKNOWN) {
            allowed.add(locations(added));
          }
          throw e;
        }
        allowed.set(0, locations(added));
        store.tidy(Duration.ZERO);
      } catch (RunException e) {
        seen.add(e.kind());
      }

      List<String> files = locations(Tables.at(table).latest().orElseThrow().files());
      assertThat(allowed).as("after call %d", call).contains(files);
      assertThat(table.resolve(files.get(0))).hasContent("rows");
      if (failing.callsLeft >= 0) {
        break;
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(Kind.WRITE_FAILED, Kind.COMMIT_UNKNOWN);
  }
}
