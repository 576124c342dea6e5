package com.example.revenue;

import static dev.surety.dsl.Clauses.unique;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.sum;

import dev.surety.Node;
import dev.surety.Result;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;
import java.nio.file.Path;

/** The regions that bring in the most. */
public final class Revenue {
  private static final Transform PAID =
      Transform.named("paid")
          .from("orders")
          .as("SELECT id, region, total FROM orders WHERE status = 'paid' AND total > 0")
          .ensures("total > 0", "unique(id)");

  private static final Transform BY_REGION =
      Transform.named("by_region")
          .from("sales", "regions")
          .as(
              (sales, regions) ->
                  sales
                      .join(regions, col("region").eq(regions.col("id")))
                      .groupBy("name")
                      .agg(sum("total").as("revenue")))
          .requires("sales", col("total").gt(0))
          .ensures(col("revenue").gt(0), unique("name"));

  private static final Transform BEST =
      Transform.named("best")
          .from("revenues")
          .as("SELECT name, revenue FROM revenues ORDER BY revenue DESC, name LIMIT 2")
          .requires("revenues", "unique(name)")
          .ensures("max_rows(2)", "revenue > 0", "deterministic");

  private Revenue() {}

  /** Builds and proves the pipeline over the files in a folder, without reading them. */
  static Node pipeline(Path data) {
    Node regions =
        Sources.file(
                "regions",
                data.resolve("regions.csv"),
                Schema.of("id BIGINT NOT NULL", "name VARCHAR NOT NULL"))
            .requires("unique(id)");
    Node orders =
        Sources.file(
                "orders",
                data.resolve("orders.csv"),
                Schema.of("id BIGINT NOT NULL", "region BIGINT", "total BIGINT", "status VARCHAR"))
            .requires("unique(id)")
            .requires("region references regions(id)", regions);
    return orders.pipe(PAID).pipe(BY_REGION, regions).pipe(BEST);
  }

  public static void main(String[] args) {
    Node best = pipeline(Path.of("data"));
    System.out.println(best.report());
    try (Result result = best.run()) {
      result.lines(Result.Format.TABLE).forEach(System.out::println);
    }
  }
}
