package dev.surety.duckdb.source;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty folder, whose name has all that a reader could take amiss. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InFolder {
  final TempDatabase database = TempDatabase.open("UTC");
  Path path;
  Folder folder;

  @BeforeEach
  void makeFolder(@TempDir Path temp) {
    path = temp.resolve("it's [a] folder (2)");
    folder = new Folder(path, database);
  }

  @AfterAll
  void closeDatabase() {
    database.close();
  }
}
