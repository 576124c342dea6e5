package dev.surety.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/**
 * Runs the SQL on each line of its input, and ends with that input. It answers with a line for each
 * row, which starts with {@code +}, and then with a {@code .} or else a {@code !} and the error.
 * All text is in Base64.
 */
public final class SparkServer {
  private SparkServer() {}

  /** The argument is a folder for Spark's files. A system property overrides any setting. */
  public static void main(String[] arguments) throws IOException {
    PrintStream answers = System.out;
    System.setOut(System.err);
    // The end of the input would go unseen while a statement runs.
    ProcessHandle.current()
        .parent()
        .ifPresent(parent -> parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
    try (BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
      SparkSession spark = SparkSession.builder().config(settings(arguments[0])).getOrCreate();
      spark.sparkContext().setLogLevel("WARN");
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        try {
          rows(spark.sql(new String(Base64.getDecoder().decode(line), UTF_8)))
              .forEach(row -> answers.println("+" + encode(row)));
          answers.println(".");
        } catch (Exception e) {
          e.printStackTrace();
          answers.println("!" + encode(e.toString()));
        }
        answers.flush();
      }
    } catch (RuntimeException | Error e) {
      e.printStackTrace();
    } finally {
      // Spark's threads would keep the process alive.
      Runtime.getRuntime().halt(0);
    }
  }

  private static SparkConf settings(String folder) {
    return new SparkConf()
        .set("spark.driver.host", "127.0.0.1")
        .set("spark.driver.bindAddress", "127.0.0.1")
        .set("spark.ui.enabled", "false")
        .setIfMissing("spark.master", "local[*]")
        .setIfMissing("spark.app.name", "peer")
        .setIfMissing("spark.sql.warehouse.dir", folder + "/warehouse")
        .setIfMissing("spark.sql.session.timeZone", "UTC")
        .setIfMissing(
            "spark.sql.extensions",
            "io.delta.sql.DeltaSparkSessionExtension,"
                + "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
        .setIfMissing(
            "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
        .setIfMissing("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog")
        .setIfMissing("spark.sql.catalog.ice.type", "hadoop")
        .setIfMissing("spark.sql.catalog.ice.warehouse", folder + "/ice")
        // It would hide another writer's commits for half a minute.
        .setIfMissing("spark.sql.catalog.ice.cache-enabled", "false")
        .setIfMissing("spark.sql.iceberg.handle-timestamp-without-timezone", "true");
  }

  private static List<String> rows(Dataset<Row> result) {
    String[] names =
        IntStream.range(0, result.columns().length).mapToObj(i -> "c" + i).toArray(String[]::new);
    if (names.length == 0) {
      return List.of();
    }
    Column[] cells =
        Stream.of(names)
            .map(
                name ->
                    functions.coalesce(functions.col(name).cast("string"), functions.lit("\\N")))
            .toArray(Column[]::new);
    return result.toDF(names).select(cells).collectAsList().stream()
        .map(row -> row.mkString("\t"))
        .collect(Collectors.toList());
  }

  private static String encode(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
