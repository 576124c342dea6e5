package dev.surety.cli;

import static dev.surety.cli.Invocation.surety;
import static dev.surety.cli.Invocation.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.BadInputException;
import dev.surety.Node;
import dev.surety.SampleTable;
import dev.surety.Schema;
import dev.surety.Sources;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredTablesTest {
  @TempDir Path folder = Path.of("");

  private void project(String source, String ensures) {
    write(
        folder,
        "surety.yml",
        "sources: {t: {" + source + "}}",
        "models: {m: {sql: FROM t ORDER BY id, ensures: [" + ensures + "]}}");
  }

  private String rows() {
    return surety("run", folder, "--format", "csv").exits(0).out;
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void aTableGivesItsColumnsAndNotNullsUnlessTheyAreDeclared(String format) throws Exception {
    SampleTable.make(folder, format, "lake/t", Map.of());

    project(format + ": lake/t", "not_null(id)");
    assertThat(rows()).isEqualTo("id,note\n1,a\n2,\n");
    assertThat(surety("explain", folder).exits(0).out).contains("Scan t");
    project(format + ": lake/t", "not_null(note)");
    surety("check", folder).exits(1);

    project(format + ": lake/t, columns: {id: BIGINT}", "");
    assertThat(rows()).isEqualTo("id\n1\n2\n");
    project(format + ": lake/t, columns: {id: INT, note: VARCHAR NOT NULL}", "");
    assertThat(surety("run", folder).exits(1).err).contains("note");
  }

  @Test
  void optionsNameACatalog() throws Exception {
    String warehouse = folder.resolve("warehouse").toString();
    Map<String, String> options = Map.of("type", "hadoop", "warehouse", warehouse);
    SampleTable.make(folder, "iceberg", "shop.t", options);

    project("iceberg: shop.t, options: {type: hadoop, warehouse: '" + warehouse + "'}", "");
    assertThat(rows()).isEqualTo("id,note\n1,a\n2,\n");
    assertThat(Sources.iceberg("t", "shop.t", options).rows()).hasSize(2);
  }

  @Test
  void javaReadsBothFormats() throws Exception {
    SampleTable.make(folder, "delta", "d", Map.of());
    SampleTable.make(folder, "iceberg", "i", Map.of());
    Node delta = Sources.delta("d", folder.resolve("d"));
    Node iceberg = Sources.iceberg("i", folder.resolve("i"), Schema.of("id BIGINT"));

    assertThat(delta).hasToString("d(id INTEGER, note VARCHAR)");
    assertThat(delta.pipe("SELECT id FROM d JOIN i USING (id)", iceberg).rows()).hasSize(2);
    assertThat(Sources.delta("d", folder.resolve("d").toUri().toString()).rows()).hasSize(2);
    assertThatThrownBy(() -> Sources.delta("d", folder.resolve("none")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("there is no table");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void whatCannotBeOpenedIsNamed(String format) {
    project(format + ": none", "");
    assertThat(surety("check", folder).exits(2).out).contains("there is no table", "surety.yml:1");
    project(format + ": 'unheard:///t'", "");
    assertThat(surety("check", folder).out)
        .contains("unheard:", "0 of 1 model proved")
        .doesNotContain("internal_error");
  }
}
