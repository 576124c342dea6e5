package dev.surety.testing;

import static dev.surety.testing.SuretyAssertions.assertEnginesAgree;
import static dev.surety.testing.SuretyAssertions.on;
import static dev.surety.testing.TestRows.row;
import static dev.surety.testing.TestRows.tuples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.Node;
import dev.surety.Result;
import dev.surety.Schema;
import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Public, as are the engines in it, so that {@code ServiceLoader} can make those. */
public class EnginesTest {
  /** DuckDB, giving its rows in another order. */
  public static final class Backwards implements Engine {
    @Override
    public String name() {
      return "backwards";
    }

    @Override
    public Result audit(Node node) {
      return node.pipe("SELECT * FROM input ORDER BY ALL DESC").audit();
    }
  }

  /** DuckDB, losing a row. */
  public static final class Lossy implements Engine {
    @Override
    public String name() {
      return "lossy";
    }

    @Override
    public Result audit(Node node) {
      return node.pipe("SELECT * FROM input ORDER BY ALL OFFSET 1").audit();
    }
  }

  @TempDir Path folder;

  private void withInstalled(List<Class<?>> engines, Runnable test) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.write(services.resolve(Engine.class.getName()), Lists.map(engines, Class::getName));
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, before)) {
      Thread.currentThread().setContextClassLoader(loader);
      test.run();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  @Test
  void duckDbAloneIsInstalled() {
    assertThat(Engine.installed()).containsExactly(Engine.duckDb());
    assertThat(assertEnginesAgree(Shop.BY_REGION, Shop.DATA).size()).isEqualTo(2);
  }

  @Test
  void theOrderOfRowsIsNoDisagreement() throws IOException {
    withInstalled(
        List.of(Backwards.class),
        () -> assertThat(assertEnginesAgree(Shop.BY_REGION, Shop.DATA).size()).isEqualTo(2));
  }

  @Test
  void aLostRowIsADisagreement() throws IOException {
    withInstalled(
        List.of(Lossy.class, Backwards.class),
        () ->
            assertThatThrownBy(() -> assertEnginesAgree(Shop.BY_REGION, Shop.DATA))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(
                    "revenue gives other rows on lossy than on duckdb", "missing", "north"));
  }

  @Test
  void theExtensionRunsATestOnceForEachEngine() throws IOException {
    withInstalled(
        List.of(Lossy.class, Backwards.class),
        () ->
            assertThat(
                    new EngineExtension()
                        .provideTestTemplateInvocationContexts(null)
                        .map(run -> run.getDisplayName(1)))
                .containsExactly("duckdb", "backwards", "lossy"));
  }

  @OnEachEngine
  void theExtensionSuppliesAnEngineAndSources(Engine engine, MemorySources sources, TestInfo info) {
    Node numbers = sources.table("numbers", Schema.of("n INTEGER"), tuples(row(1), row(2)));
    Node total = numbers.pipe("SELECT count(*) AS n FROM numbers");

    assertThat(info.getDisplayName()).isEqualTo(engine.name());
    assertThat(on(engine).assertContract(total, sources.inputs()).column("n")).containsExactly(2L);
    try (Result result = total.run()) {
      assertThat(result.values()).containsExactly(row(2L));
    }
  }
}
