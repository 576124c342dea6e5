package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.store.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileVersionsTest {
  private static final Schema SCHEMA = Schema.of("x BIGINT");

  private Path folder = Path.of("");

  @BeforeEach
  void useFolder(@TempDir Path folder) {
    this.folder = folder;
  }

  private Path write(String name, int value) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), "x\n" + value + "\n");
  }

  private Node files(String location) {
    return Sources.file("t", folder.resolve(location), SCHEMA);
  }

  @Test
  void newFilesAreAppends() throws IOException {
    write("b.csv", 1);
    Version first = Pinned.version(files("*.csv"));
    write("a.csv", 2);
    write("c.csv", 1);

    try (Pinned now = new Pinned(files("*.csv"))) {
      write("d.csv", 4);
      assertThat(now.since(first)).containsExactly("+1", "+2");
      assertThat(now.rows()).containsExactly("1", "1", "2");
      assertThat(now.snapshot.version().number()).hasSize(3 * 16);
    }
  }

  @Test
  void aRewriteIsNoticedThoughSizeAndTimeStay() throws IOException {
    Path file = write("a.csv", 1);
    FileTime time = Files.getLastModifiedTime(file);
    for (int value = 2; value < 6; value++) {
      Version before = Pinned.version(files("*.csv"));
      Files.setLastModifiedTime(write("a.csv", value), time);

      assertThat(Pinned.since(files("*.csv"), before))
          .containsExactly("the file " + file + " changed");
    }
  }

  @Test
  void aFileThatChangesAfterItsVersionIsTakenIsRefused() throws IOException {
    write("a.csv", 1);
    try (Pinned now = new Pinned(files("a.csv"))) {
      write("a.csv", 2);
      assertThatThrownBy(now::rows).hasMessageContaining("changed while it was read");
    }
  }

  @Test
  void aRemovedFileAndOtherSettingsAreNamed() throws IOException {
    write("a.csv", 1);
    Path second = write("b.csv", 2);
    Version both = Pinned.version(files("*.csv"));

    assertThat(
            Pinned.since(
                Sources.csv("t", folder.resolve("*.csv"), SCHEMA, Map.of("nullstr", "1")), both))
        .containsExactly("its csv settings changed");
    Files.delete(second);
    assertThat(Pinned.since(files("*.csv"), both)).containsExactly("a file was removed or renamed");
  }

  @Test
  void aMovedFolderKeepsItsVersionAndALookalikeHasAnother() throws IOException {
    write("here/a.csv", 1);
    write("other/a.csv", 2);
    Version here = Pinned.version(files("here/*.csv"));
    Files.move(folder.resolve("here"), folder.resolve("there"));

    assertThat(Pinned.version(files("there/*.csv"))).isEqualTo(here);
    assertThat(Pinned.version(files("other/*.csv"))).isNotEqualTo(here);
  }

  @Test
  void aLinkToAFileCountsAsOneMore() throws IOException {
    Path file = write("one/a.csv", 1);
    Version first = Pinned.version(files("*/a.csv"));
    Files.createSymbolicLink(Files.createDirectory(folder.resolve("two")).resolve("a.csv"), file);

    assertThat(Pinned.since(files("*/a.csv"), first)).containsExactly("+1");
  }

  private Database database(String sql) throws SQLException {
    Path file = folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:" + file);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
    return Sources.duckdb(file);
  }

  @Test
  void aDatabaseHasOneVersionUntilItsFileOrItsLogChanges() throws SQLException {
    Node table = database("CREATE TABLE t AS SELECT 1 AS x").table("t");
    Version first = Pinned.version(table);
    assertThat(table.rows()).hasSize(1);
    assertThat(Pinned.version(table)).isEqualTo(first);

    database("UPDATE t SET x = 2");
    Version second = Pinned.version(table);
    assertThat(Pinned.since(table, first)).singleElement().asString().endsWith("shop.db changed");

    database("PRAGMA disable_checkpoint_on_shutdown; INSERT INTO t VALUES (3)");
    assertThat(folder.resolve("shop.db.wal")).exists();
    assertThat(Pinned.version(table)).isNotEqualTo(second);
    assertThat(table.rows()).hasSize(2);
  }

  @Test
  void aGeneratedColumnMayChangeByItself() throws SQLException {
    Node table = database("CREATE TABLE t (x INT, y DOUBLE AS (random()))").table("t");

    assertThat(Pinned.since(table, Pinned.version(table)))
        .containsExactly("it has a generated column");
  }
}
