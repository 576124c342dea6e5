package dev.surety.benchmarks.frames;

import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.date;
import static dev.surety.dsl.Functions.lit;

import dev.surety.dsl.Expression;
import dev.surety.dsl.Frame;
import java.util.function.Function;

/** The tables of TPC-H, and the expressions that many of its queries share. */
abstract class Tpch {
  static final Expression DISCOUNTED =
      col("l_extendedprice").times(lit(1).minus(col("l_discount")));

  final Frame region;
  final Frame nation;
  final Frame part;
  final Frame supplier;
  final Frame partsupp;
  final Frame customer;
  final Frame orders;
  final Frame lineitem;

  Tpch(Function<String, Frame> tables) {
    region = tables.apply("region");
    nation = tables.apply("nation");
    part = tables.apply("part");
    supplier = tables.apply("supplier");
    partsupp = tables.apply("partsupp");
    customer = tables.apply("customer");
    orders = tables.apply("orders");
    lineitem = tables.apply("lineitem");
  }

  static Expression on(String left, String right) {
    return col(left).eq(col(right));
  }

  /** Whether a date is in the days from {@code first} up to, and without, {@code end}. */
  static Expression during(String column, String first, String end) {
    return col(column).ge(date(first)).and(col(column).lt(date(end)));
  }
}
