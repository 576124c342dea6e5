package dev.surety.duckdb.source;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.DuckDb;
import dev.surety.sql.write.WrittenSql;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * A database that lasts for one run. What does not fit in memory goes to a temporary folder, which
 * is removed when the database is closed or the JVM ends. SQL raises {@link DuckDbFailure}.
 */
public final class TempDatabase implements AutoCloseable {
  private static final Set<Path> OPEN_FOLDERS = ConcurrentHashMap.newKeySet();

  private static final Set<Thread> CLOSING = ConcurrentHashMap.newKeySet();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(TempDatabase::atExit));
  }

  private final DuckDBConnection connection;
  private final Path folder;
  private final List<Connection> streaming = new ArrayList<>();
  private final List<Closeable> files = new ArrayList<>();
  private final Map<Path, DataFile> attached = new HashMap<>();

  private Map<String, String> settings = Map.of();
  private int names;

  private TempDatabase(DuckDBConnection connection, Path folder) {
    this.connection = connection;
    this.folder = folder;
  }

  /** A new, empty database in the given time zone. */
  public static TempDatabase open(String zone) {
    TempDatabase database = create();
    try {
      database.execute("SET temp_directory = " + LiteralText.quote(database.newFile().toString()));
      database.execute(
          "SET GLOBAL Calendar = 'gregorian'; SET GLOBAL TimeZone = " + LiteralText.quote(zone));
      return database;
    } catch (DuckDbFailure e) {
      database.close();
      throw new RunException(RunException.Kind.BAD_INPUT, e.getMessage(), e);
    }
  }

  private static TempDatabase create() {
    try {
      Path folder = Files.createTempDirectory("surety-");
      OPEN_FOLDERS.add(folder);
      return new TempDatabase(DuckDb.open(Map.of()), folder);
    } catch (IOException e) {
      throw new RunException(RunException.Kind.RAISED, "cannot make a temporary folder: " + e, e);
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /**
   * A further connection, whose results are streamed. It is closed with this database at the
   * latest. The driver ends a stream that fails as if it were complete, so the caller must know how
   * many rows to expect.
   */
  public synchronized Connection connectStreaming() throws SQLException {
    streaming.removeIf(TempDatabase::isClosed);
    Connection another = connection.duplicate();
    streaming.add(another);
    try (Statement statement = another.createStatement()) {
      statement.execute("SET jdbc_stream_results = true");
    }
    return another;
  }

  private static boolean isClosed(Connection connection) {
    try {
      return connection.isClosed();
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  public void execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /**
   * Puts in force the settings that a written query needs, and no optimizer is off but for them.
   */
  public void configure(Map<String, String> wanted) {
    if (!wanted.equals(settings)) {
      execute("RESET disabled_optimizers");
      wanted.forEach((name, value) -> execute(WrittenSql.set(name, value)));
      settings = wanted;
    }
  }

  /** The rows of a query, computed in full and held in memory until the database is closed. */
  public ResultSet compute(String sql) {
    try {
      return connection.createStatement().executeQuery(sql);
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /** All the rows of a query that has few, as text, with empty for NULL. */
  public List<List<Optional<String>>> query(String sql) {
    return query(sql, connection);
  }

  /** As {@link #query}, outside any open transaction, which its failure therefore leaves whole. */
  public List<List<Optional<String>>> queryApart(String sql) {
    try (Connection apart = connection.duplicate()) {
      return query(sql, apart);
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  private static List<List<Optional<String>>> query(String sql, Connection connection) {
    String asText = "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (" + sql + ")";
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(asText)) {
      int width = result.getMetaData().getColumnCount();
      List<List<Optional<String>>> rows = new ArrayList<>();
      while (result.next()) {
        List<Optional<String>> row = new ArrayList<>(width);
        for (int i = 1; i <= width; i++) {
          row.add(Optional.ofNullable(result.getString(i)));
        }
        rows.add(row);
      }
      return rows;
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /** The first cell of each row of a query, leaving out NULLs. */
  List<String> column(String sql) {
    return query(sql).stream().flatMap(row -> row.get(0).stream()).collect(Collectors.toList());
  }

  /** The one row of a query that gives only counts. */
  public List<Long> counts(String sql) {
    return Lists.map(query(sql).get(0), cell -> Long.parseLong(cell.orElseThrow()));
  }

  /** The columns of a query, which is not run. */
  public List<Column> describe(String sql) {
    return Lists.map(
        query("DESCRIBE " + sql),
        row -> new Column(row.get(0).orElseThrow(), Type.named(row.get(1).orElseThrow())));
  }

  /** Opens a database file read-only, once, and returns its name here. */
  String attach(DataFile file) {
    if (attached.putIfAbsent(file.path(), file) == null) {
      execute(DuckDb.attach(file.path(), file.path().toString()));
    }
    // What is attached must be the file as it was first found, and as this caller found it.
    attached.getOrDefault(file.path(), file).requireUnchanged();
    file.requireUnchanged();
    return file.path().toString();
  }

  /**
   * Lets go of the database files, once all that is needed of them is computed.
   *
   * @throws RunException if one was changed in spite of its lock
   */
  public void detachAll() {
    attached.forEach(
        (path, file) -> {
          file.requireUnchanged();
          execute("DETACH " + Names.quote(path.toString()));
        });
    attached.clear();
  }

  /** An appender to a table whose name {@link #newName} gave. */
  DuckDBAppender appender(String table) {
    try {
      return connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, unquoted(table));
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    }
  }

  /** Shows an Arrow C stream as a view, which can be scanned once, and returns the view's name. */
  public String register(Object arrowStream) {
    String view = newName();
    connection.registerArrowStream(unquoted(view), arrowStream);
    return view;
  }

  private static String unquoted(String newName) {
    return newName.substring(1, newName.length() - 1);
  }

  /** A table name that is not yet taken. */
  public String newName() {
    return Names.quote("surety scratch " + ++names);
  }

  /** A path in the temporary folder that is not yet taken. */
  public Path newFile() {
    return folder.resolve(Integer.toString(++names));
  }

  /** A file that is open for reading, and is now closed with this database. */
  public synchronized <T extends Closeable> T closing(T file) {
    files.add(file);
    return file;
  }

  /** A new, empty folder in the temporary one. */
  public Path newFolder() {
    try {
      return Files.createDirectory(newFile());
    } catch (IOException e) {
      throw new RunException(RunException.Kind.RAISED, "cannot make a temporary folder: " + e, e);
    }
  }

  @Override
  public synchronized void close() {
    try {
      for (Connection other : streaming) {
        other.close();
      }
      connection.close();
      for (Closeable file : files) {
        file.close();
      }
    } catch (SQLException e) {
      throw DuckDbFailure.of(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      remove(folder.toFile());
      OPEN_FOLDERS.remove(folder);
    }
  }

  /**
   * Closes it without waiting, which can take as long as a refresh, unless it holds a file's lock.
   */
  public void closeInBackground() {
    if (!attached.isEmpty()) {
      close();
      return;
    }
    Thread closing = new Thread(this::close, "surety-close");
    closing.setDaemon(true);
    CLOSING.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    CLOSING.add(closing);
    closing.start();
  }

  /** A process that exits while DuckDB is freeing a database may crash. */
  private static void atExit() {
    try {
      for (Thread closing : CLOSING) {
        closing.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    OPEN_FOLDERS.forEach(open -> remove(open.toFile()));
  }

  /** As far as it can: a file that is left over is no reason to fail a run. */
  public static void remove(File file) {
    for (File child : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
      remove(child);
    }
    file.delete();
  }
}
