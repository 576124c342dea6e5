package dev.surety.benchmarks.equivalence;

import dev.surety.ModelReport;
import dev.surety.Project;
import dev.surety.Result;
import dev.surety.SuretyException;
import dev.surety.benchmarks.data.GenerateData;
import dev.surety.benchmarks.data.Suite;
import dev.surety.duckdb.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBConnection;

/** Checks that one fix proves TPC-H under the default settings, with needs that its data meets. */
public final class CheckFix {
  private static final int AT_LEAST = 20;
  private static final double SCALE = 0.01;

  private CheckFix() {}

  /** Makes the project in a folder that does not exist yet, and exits with 1 if too few run. */
  public static void main(String[] args) throws IOException, SQLException {
    if (args.length != 2) {
      System.err.println("usage: CheckFix DATA_DIR NEW_DIR");
      System.exit(2);
    }
    Project project = write(Path.of(args[0]), Files.createDirectory(Path.of(args[1])));
    Project.Fix fix = project.fix();
    List<ModelReport> models = fix.report().models();
    long ran = models.stream().filter(model -> runs(project, model.name())).count();
    System.out.println(
        "tpch: the fix added "
            + fix.added()
            + " clauses, and "
            + ran
            + " of "
            + models.size()
            + " queries are proved and run");
    System.exit(ran >= AT_LEAST ? 0 : 1);
  }

  private static Project write(Path data, Path folder) throws IOException, SQLException {
    StringBuilder file = new StringBuilder("schema: schema.sql\nsources:\n");
    try (DuckDBConnection connection = DuckDb.open(Map.of())) {
      List<String> tables = GenerateData.load(connection, Suite.TPCH, data, SCALE);
      GenerateData.export(connection, tables, GenerateData.Format.PARQUET, folder);
      tables.forEach(table -> file.append("  " + table + ":\n    path: " + table + ".parquet\n"));
    }
    Files.writeString(folder.resolve("surety.yml"), file);
    Files.writeString(folder.resolve("schema.sql"), Suite.TPCH.schema(data));
    Path models = Files.createDirectory(folder.resolve("models"));
    for (Map.Entry<String, String> query : Suite.TPCH.queries(data).entrySet()) {
      Files.writeString(models.resolve(query.getKey()), query.getValue());
    }
    return Project.at(folder);
  }

  private static boolean runs(Project project, String model) {
    try (Result result = project.run(model)) {
      result.values().forEach(row -> {});
      return true;
    } catch (SuretyException e) {
      System.out.println(model + ": " + e.getMessage());
      return false;
    }
  }
}
