package dev.surety.cli;

import dev.surety.Project;
import dev.surety.UnsupportedException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code surety sql}. */
@Command(name = "sql", description = "Print a model's checked plan as SQL.")
final class SqlCommand extends ModelCommand {
  enum Dialect {
    DUCKDB,
    SPARK,
    DATAFUSION,
    SNOWFLAKE
  }

  @Option(names = "--dialect", paramLabel = "NAME", description = "Only duckdb is supported.")
  Dialect dialect = Dialect.DUCKDB;

  @Option(names = "--unverified", description = "Print even what is not proved.")
  boolean unverified;

  @Override
  int run(Console console) {
    if (dialect != Dialect.DUCKDB) {
      throw new UnsupportedException("--dialect " + label(dialect));
    }
    Project project = unverified ? project(folder).unverified() : project(folder);
    console.print(project.sql(modelName()));
    return Exit.DONE;
  }
}
