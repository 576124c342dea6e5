package dev.surety.testing;

import static dev.surety.testing.TestRows.row;
import static dev.surety.testing.TestRows.tuples;

import dev.surety.Node;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;

/** A pipeline of two steps, and data for it. */
final class Shop {
  static final Node REGIONS =
      Sources.table("regions", Schema.of("id BIGINT NOT NULL", "name VARCHAR NOT NULL"))
          .requires("unique(id)");

  static final Node ORDERS =
      Sources.table(
              "orders", Schema.of("id BIGINT NOT NULL", "region BIGINT", "total BIGINT NOT NULL"))
          .requires("unique(id)")
          .requires("region references regions(id)", REGIONS);

  static final Transform PAID =
      Transform.named("paid")
          .from("orders")
          .as("SELECT * FROM orders WHERE total > 0")
          .ensures("total > 0");

  static final Transform REVENUE =
      Transform.named("revenue")
          .from("sales", "regions")
          .as(
              "SELECT name, sum(total) AS revenue FROM sales JOIN regions ON region = regions.id GROUP BY name")
          .requires("sales", "total > 0")
          .ensures("revenue > 0", "unique(name)");

  static final Node BY_REGION = ORDERS.pipe(PAID).pipe(REVENUE, REGIONS);

  static final Inputs DATA =
      data(tuples(row(1, 1, 10), row(2, 1, 5), row(3, 2, 7), row(4, 2, -3), row(5, null, 1)));

  private Shop() {}

  static Inputs data(TestRows orders) {
    return Inputs.of("orders", orders).and("regions", tuples(row(1, "north"), row(2, "south")));
  }
}
