package dev.surety.benchmarks.equivalence;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.duckdb.parse.Catalog;
import dev.surety.duckdb.parse.DeclaredTable;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.sql.Connection;
import java.sql.SQLException;

/** Reads queries over the tables that a database has. */
final class Planner {
  private final SqlReader reader;
  private final Environment environment;

  Planner(SqlReader reader, Connection connection) throws SQLException {
    this.reader = reader;
    this.environment = Environment.of(Lists.map(Catalog.read(connection), DeclaredTable::table));
  }

  Rel plan(String sql) {
    return reader.bind(reader.parse(sql), environment);
  }
}
