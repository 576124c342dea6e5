package dev.surety.duckdb.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.Source;
import dev.surety.core.engine.Loaded;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes data files and reads them back as sources, all in one database. */
final class Folder {
  private final Path path;
  private final TempDatabase database;

  Folder(Path path, TempDatabase database) {
    this.path = path;
    this.database = database;
  }

  /** A source of columns such as "id BIGINT NOT NULL; note VARCHAR". */
  static Source source(String declaration) {
    List<Column> columns = new ArrayList<>();
    List<Clause> requires = new ArrayList<>();
    for (String each : declaration.split("; ", -1)) {
      String[] parts = each.replace(" NOT NULL", "").split(" ", 2);
      Column column = new Column(parts[0], Type.named(parts[1]));
      columns.add(column);
      if (each.endsWith(" NOT NULL")) {
        requires.add(RowCondition.notNull(column));
      }
    }
    return new Source(new Table("t", columns), requires);
  }

  /** Settings given as keys and values in turn. */
  static CsvOptions options(String... settings) {
    CsvOptions options = CsvOptions.DEFAULTS;
    for (int i = 0; i < settings.length; i += 2) {
      options = options.with(settings[i], settings[i + 1]);
    }
    return options;
  }

  Folder write(String name, String text) {
    return write(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Folder write(String name, byte[] bytes) {
    try {
      Files.createDirectories(path.resolve(name).getParent());
      Files.write(path.resolve(name), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Folder parquet(String name, String query) {
    write(name, "");
    String file = LiteralText.quote(path.resolve(name).toString());
    database.execute("COPY (" + query + ") TO " + file + " (FORMAT parquet)");
    return this;
  }

  /** The rows, with "|" between cells. Any breach is thrown. */
  List<String> read(String location, String declaration, String... settings) {
    Source source = source(declaration);
    String target = database.newName();
    Loaded loaded =
        new FileSource(path, location, options(settings))
            .copy(source, Set.copyOf(source.table().columns()), database, target);
    if (!loaded.breaches().isEmpty()) {
      throw new RunException(loaded.breaches());
    }
    return rows("FROM " + target);
  }

  List<String> rows(String query) {
    return Lists.map(
        database.query(query),
        row -> String.join("|", Lists.map(row, cell -> cell.orElse("NULL"))));
  }

  RunException refusal(String location, String declaration, String... settings) {
    RunException refusal =
        catchThrowableOfType(() -> read(location, declaration, settings), RunException.class);
    assertThat(refusal).as("the refusal of " + location).isNotNull();
    return refusal;
  }
}
