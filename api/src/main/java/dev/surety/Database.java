package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.internal.check.CheckedProject;
import java.util.List;

/**
 * The tables of a DuckDB database file, as sources whose preconditions are their constraints. It
 * holds what the catalogue said and no open file: each run opens the file again, read-only.
 * Immutable.
 */
public final class Database {
  private final CheckedProject sources;

  Database(CheckedProject sources) {
    this.sources = sources;
  }

  /** The names of the tables. One that is not in the schema {@code main} is qualified. */
  public List<String> tables() {
    return Lists.map(sources.tables(), Table::name);
  }

  /**
   * A table as a source. A run that reads it also checks the tables that its foreign keys name.
   *
   * @throws BadInputException if there is no such table
   */
  public Node table(String name) {
    Table table =
        InCode.find(name, sources.tables(), "unknown_table", "the database has no table ");
    return new Node(sources.only(table), table);
  }
}
