package dev.surety.iceberg;

import static dev.surety.iceberg.Writing.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.store.TableStore;
import dev.surety.core.store.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationsTest {
  private static TableStore at(String location, Map<String, String> options) {
    return new IcebergFormat().at(location, options);
  }

  @Test
  void storeWithNoAtomicRenameNeedsCatalog() {
    Home home = new PathHome("s3://bucket/t", Map.of());
    assertRefused(() -> home.folder(null), Kind.UNSUPPORTED, "a catalog is needed");
  }

  @Test
  void refusesOtherStores() {
    assertRefused(
        () -> at("ftp:///t", Map.of()).latest(),
        Kind.UNSUPPORTED,
        "ftp:// locations are not supported");
  }

  @Test
  void readsFileUris(@TempDir Path folder) {
    Version version = Writing.in(folder, "path").append(1).version();
    for (String prefix : List.of("file:", "file://")) {
      assertThat(at(prefix + Writing.tableIn(folder), Map.of()).latest().orElseThrow().version())
          .isEqualTo(version);
    }
  }

  @Test
  void saysWhatIsWrongWithOptions(@TempDir Path folder) {
    assertRefused(() -> at("db.t", Map.of("type", "glue")).latest(), Kind.BAD_INPUT, "not glue");
    assertRefused(() -> at("db.t", Map.of("type", "hadoop")), Kind.BAD_INPUT, "warehouse");
    assertRefused(() -> at("db.t", Map.of("type", "hive")).latest(), Kind.BAD_INPUT, "HiveCatalog");
    assertRefused(() -> at("db.t", Map.of("warehouse", "/w")), Kind.BAD_INPUT, "no type");
    Writing.in(folder, "jdbc").append(1);
    assertRefused(() -> Writing.in(folder, "path").latest(), Kind.BAD_INPUT, "catalog");
  }

  @Test
  void keepsCredentialsOutOfMessages() {
    Map<String, String> options =
        Map.of("type", "jdbc", "warehouse", "/w", "uri", "jdbc:nosuch:db?password=hunter2");
    assertThatThrownBy(() -> at("db.t", options).latest())
        .hasMessageContaining("No suitable driver")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
    assertThatThrownBy(() -> at("s3://key:hun/ter2@bucket/t", Map.of()))
        .hasMessageContaining("credentials")
        .hasMessageNotContaining("ter2");
  }

  @Test
  void keepsCredentialsOutOfTables(@TempDir Path folder) throws IOException {
    Map<String, String> options = new HashMap<>(Writing.options(folder, "jdbc"));
    options.put("jdbc.password", "hunter2");
    options.put("fs.s3a.secret.key", "hunter2");
    new Writing(folder, "db.t", options).append(1);
    List<String> files = Storage.list(new Storage(), Writing.tableIn(folder).toString());
    assertThat(files).isNotEmpty();
    for (String file : files) {
      assertThat(new String(Files.readAllBytes(Path.of(file)), UTF_8)).doesNotContain("hunter2");
    }
  }

  @Test
  void refusesLaterFormatsAndDamage(@TempDir Path folder) throws IOException {
    Writing writing = Writing.in(folder, "path");
    writing.append(1);
    Path metadata = Writing.tableIn(folder).resolve("metadata/v1.metadata.json");
    String json = Files.readString(metadata);
    Files.writeString(metadata, json.replace("\"format-version\":2", "\"format-version\":3"));
    assertRefused(writing::latest, Kind.UNSUPPORTED, "format version 3");
    Files.writeString(metadata, json.substring(0, 100));
    assertRefused(writing::latest, Kind.BAD_INPUT, "v1.metadata.json is damaged");
  }
}
