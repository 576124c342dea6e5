package dev.surety;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The sources and transforms that the tests of pipelines share. */
final class Shop {
  static final Schema ORDERS =
      Schema.of("id BIGINT NOT NULL", "region BIGINT", "total BIGINT", "status VARCHAR");
  static final Schema REGIONS = Schema.of("id BIGINT NOT NULL", "name VARCHAR NOT NULL");

  static final Transform PAID =
      Transform.named("paid")
          .from("orders")
          .as("SELECT id, region, total FROM orders WHERE status = 'paid' AND total > 0")
          .ensures("total > 0", "unique(id)");

  static final Transform REVENUE =
      Transform.named("revenue")
          .from("sales", "places")
          .as(
              "SELECT name, sum(total) AS revenue FROM sales JOIN places ON region = places.id GROUP BY name ORDER BY name")
          .requires("sales", "total > 0")
          .ensures("revenue > 0", "unique(name)");

  final Node orders;
  final Node regions;
  private final Path folder;

  Shop(Path folder) {
    this.folder = folder;
    this.orders =
        csv(
                "orders",
                ORDERS,
                "id,region,total,status",
                "1,1,10,paid",
                "2,1,5,paid",
                "3,2,7,paid",
                "4,2,-3,paid",
                "5,2,100,open")
            .requires("unique(id)");
    this.regions = csv("regions", REGIONS, "id,name", "1,north", "2,south");
  }

  Node csv(String name, Schema schema, String... lines) {
    try {
      return Sources.file(
          name, Files.write(Files.createTempFile(folder, name, ".csv"), List.of(lines)), schema);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> rows(Node node) {
    return rows(node.run());
  }

  /** Each row as its cells between commas. It closes the result. */
  static List<String> rows(Result result) {
    try (result) {
      return result.text().map(row -> String.join(",", row)).collect(Collectors.toList());
    }
  }
}
