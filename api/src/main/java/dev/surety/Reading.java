package dev.surety;

import dev.surety.duckdb.source.CsvOptions;
import dev.surety.duckdb.source.JdbcSource;
import dev.surety.duckdb.source.RowLog;
import dev.surety.duckdb.source.SourceData;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;

/**
 * The answer of a {@link Source}. Its token is any text by which the source knows these rows again.
 * It is only handed back, and never stored or shown. Immutable.
 */
public final class Reading {
  private final String token;
  private final boolean whole;
  private final Edits edits;

  private Reading(String token, boolean whole, Edits edits) {
    this.token = Objects.requireNonNull(token, "token");
    this.whole = whole;
    this.edits = edits;
  }

  /** What changed since the token that the source was given; with no token, since it was empty. */
  public static Reading changes(String token, Changes changes) {
    return new Reading(token, false, changes::edits);
  }

  /** All the rows, as in {@link Sources#rows}. */
  public static Reading rows(String token, Iterable<?> rows) {
    return new Reading(token, true, Changes.insert(rows)::edits);
  }

  /**
   * All the rows are those of a query, as in {@link Sources#jdbc}. It is executed after {@link
   * Source#read} returns, so if the token must match its rows, let the query end at that token.
   */
  public static Reading query(String token, Connection connection, String query) {
    return all(token, JdbcSource.on(connection, query));
  }

  /** As {@link #query(String, Connection, String)}, on a connection that is taken and closed. */
  public static Reading query(String token, DataSource pool, String query) {
    return all(token, JdbcSource.on(pool, query));
  }

  /** All the rows are those of a file or a glob, as in {@link Sources#file}. */
  public static Reading files(String token, Path path) {
    return all(token, Sources.files(path, CsvOptions.DEFAULTS));
  }

  private static Reading all(String token, SourceData data) {
    return new Reading(token, true, (name, schema, log) -> List.of(log.insertion(data)));
  }

  /** These rows as new ones, which come on top of those held rather than in their place. */
  public Reading appended() {
    return new Reading(token, false, edits);
  }

  String token() {
    return token;
  }

  boolean isWhole() {
    return whole;
  }

  List<RowLog.Edit> edits(String name, Schema schema, RowLog log) {
    return edits.of(name, schema, log);
  }

  private interface Edits {
    List<RowLog.Edit> of(String name, Schema schema, RowLog log);
  }
}
