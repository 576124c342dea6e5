package dev.surety.duckdb.parse;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.sql.bind.Lexer;
import dev.surety.sql.bind.Token;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** Reads the tables of an open database, and their constraints, from DuckDB's catalogue. */
public final class Catalog {

  /** Joins a list of names into one cell, since it is in no name. */
  private static final String SEPARATOR = "\0";

  private final Connection connection;

  private final String own;

  private Catalog(Connection connection, String database) {
    this.connection = connection;

    this.own = " WHERE database_name IN (" + LiteralText.quote(database) + ", 'temp')";
  }

  /** The tables in the order of their creation. */
  public static List<DeclaredTable> read(Connection connection) throws SQLException {
    return read(connection, connection.getCatalog());
  }

  /** The tables of a database, which becomes the connection's default, in the order of creation. */
  static List<DeclaredTable> read(Connection connection, String database) throws SQLException {
    // A CHECK may call the database's macros. Those may take any name, so functions are qualified.
    Queries.run(connection, "USE " + Names.quote(database));
    return new Catalog(connection, database).tables();
  }

  private List<DeclaredTable> tables() throws SQLException {
    Map<String, List<List<String>>> columns =
        byTable(
            "SELECT table_oid, column_name, data_type, is_nullable FROM system.duckdb_columns()"
                + own
                + " AND NOT internal ORDER BY column_index");
    Map<String, List<List<String>>> constraints =
        byTable(
            "SELECT table_oid, constraint_type, expression, "
                + "system.list_aggr(constraint_column_names, 'string_agg', system.chr(0)), referenced_table, "
                + "system.list_aggr(referenced_column_names, 'string_agg', system.chr(0)) "
                + "FROM system.duckdb_constraints()"
                + own
                + " AND constraint_type <> 'NOT NULL' ORDER BY constraint_index");
    List<DeclaredTable> tables = new ArrayList<>();
    List<List<String>> tableRows =
        Queries.rows(
            connection,
            "SELECT table_oid, schema_name, table_name, sql FROM system.duckdb_tables()"
                + own
                + " ORDER BY table_oid");

    for (List<String> row : tableRows) {
      String schema = row.get(1).equals("main") ? "" : row.get(1);
      tables.add(
          table(
              schema,
              row.get(2),
              collations(row.get(3)),
              columns.getOrDefault(row.get(0), List.of()),
              constraints.getOrDefault(row.get(0), List.of())));
    }
    return tables;
  }

  private Map<String, List<List<String>>> byTable(String query) throws SQLException {
    return Queries.rows(connection, query).stream()
        .collect(Collectors.groupingBy(row -> row.get(0)));
  }

  private DeclaredTable table(
      String schema,
      String name,
      Map<String, String> collations,
      List<List<String>> columnRows,
      List<List<String>> constraints)
      throws SQLException {
    List<Column> columns = new ArrayList<>();
    Set<String> nullable = new HashSet<>();
    Set<String> requires = new LinkedHashSet<>();
    for (List<String> row : columnRows) {
      String column = row.get(1);
      columns.add(new Column(column, Type.named(row.get(2) + collations.getOrDefault(column, ""))));
      if (Boolean.parseBoolean(row.get(3))) {
        nullable.add(column);
      } else {
        requires.add("not_null(" + Names.quoteIfNeeded(column) + ")");
      }
    }
    for (List<String> constraint : constraints) {
      requires.add(clause(constraint, schema, name, nullable));
    }
    Table table = new Table(schema.isEmpty() ? name : schema + "." + name, columns);
    return new DeclaredTable(table, List.copyOf(requires), Expr.NOWHERE);
  }

  private String clause(List<String> constraint, String schema, String table, Set<String> nullable)
      throws SQLException {
    String qualifier = schema.isEmpty() ? "" : Names.quoteIfNeeded(schema) + ".";
    List<String> key = names(constraint.get(3));
    List<String> mayBeNull = Lists.filter(key, nullable::contains);
    switch (constraint.get(1)) {
      case "CHECK":
        String condition = constraint.get(2);
        String describe =
            "DESCRIBE SELECT " + condition + " FROM " + qualifier + Names.quote(table);
        Type type = Type.named(Queries.rows(connection, describe).get(0).get(1));
        return Checks.clause(condition, type, key, mayBeNull);
      case "FOREIGN KEY":
        return (key.size() == 1 ? list(key) : "(" + list(key) + ")")
            + " references "
            + qualifier
            + Names.quoteIfNeeded(constraint.get(4))
            + "("
            + list(names(constraint.get(5)))
            + ")";
      default:
        return "unique(" + list(key) + ")" + whereNotNull(mayBeNull);
    }
  }

  static String whereNotNull(List<String> columns) {
    List<String> tests = Lists.map(columns, name -> Names.quoteIfNeeded(name) + " IS NOT NULL");
    return columns.isEmpty() ? "" : " where " + String.join(" AND ", tests);
  }

  private static List<String> names(@Nullable String joined) {
    return joined == null
        ? List.of()
        : List.copyOf(new LinkedHashSet<>(List.of(joined.split(SEPARATOR))));
  }

  private static String list(List<String> names) {
    return String.join(", ", Lists.map(names, Names::quoteIfNeeded));
  }

  /** The COLLATE of each column that has one, which only the table's own SQL shows. */
  private static Map<String, String> collations(String createTable) {
    Map<String, String> collations = new HashMap<>();
    List<Token> body = Lists.filter(Lexer.tokens(createTable), token -> token.depth() > 0);
    for (List<Token> column : Lexer.split(body, ",", 1)) {
      List<List<Token>> parts = Lexer.split(column, "collate", 1);
      if (parts.size() > 1) {
        Token collation = parts.get(1).get(0);
        List<List<Token>> rest = Lexer.split(parts.get(1), ".", 1);
        Token last = rest.get(rest.size() - 1).get(0);
        collations.put(
            column.get(0).name(),
            " COLLATE " + createTable.substring(collation.start(), last.end()));
      }
    }
    return collations;
  }
}
