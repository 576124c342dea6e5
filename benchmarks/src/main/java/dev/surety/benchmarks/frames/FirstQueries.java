package dev.surety.benchmarks.frames;

import static dev.surety.dsl.Functions.avg;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.count;
import static dev.surety.dsl.Functions.date;
import static dev.surety.dsl.Functions.decimal;
import static dev.surety.dsl.Functions.exists;
import static dev.surety.dsl.Functions.lit;
import static dev.surety.dsl.Functions.min;
import static dev.surety.dsl.Functions.scalar;
import static dev.surety.dsl.Functions.sum;
import static dev.surety.dsl.Functions.when;
import static dev.surety.dsl.Functions.year;

import dev.surety.dsl.Expression;
import dev.surety.dsl.Frame;
import java.util.List;
import java.util.function.Function;

/** Queries 1 to 11. */
final class FirstQueries extends Tpch {
  FirstQueries(Function<String, Frame> tables) {
    super(tables);
  }

  List<Frame> all() {
    return List.of(q1(), q2(), q3(), q4(), q5(), q6(), q7(), q8(), q9(), q10(), q11());
  }

  private Frame q1() {
    return lineitem
        .filter(col("l_shipdate").le(date("1998-09-02")))
        .groupBy("l_returnflag", "l_linestatus")
        .agg(
            sum("l_quantity").as("sum_qty"),
            sum("l_extendedprice").as("sum_base_price"),
            sum(DISCOUNTED).as("sum_disc_price"),
            sum(DISCOUNTED.times(lit(1).plus(col("l_tax")))).as("sum_charge"),
            avg("l_quantity").as("avg_qty"),
            avg("l_extendedprice").as("avg_price"),
            avg("l_discount").as("avg_disc"),
            count().as("count_order"))
        .orderBy("l_returnflag", "l_linestatus");
  }

  private Frame q2() {
    Frame offers =
        partsupp
            .join(supplier, on("s_suppkey", "ps_suppkey"))
            .join(nation, on("s_nationkey", "n_nationkey"))
            .join(region, on("n_regionkey", "r_regionkey"))
            .filter(col("r_name").eq("EUROPE"));
    Frame cheapest =
        offers.filter(part.outer("p_partkey").eq(col("ps_partkey"))).agg(min("ps_supplycost"));
    return part.join(offers, on("p_partkey", "ps_partkey"))
        .filter(col("p_size").eq(15).and(col("p_type").like("%BRASS")))
        .filter(col("ps_supplycost").eq(scalar(cheapest)))
        .select(
            "s_acctbal",
            "s_name",
            "n_name",
            "p_partkey",
            "p_mfgr",
            "s_address",
            "s_phone",
            "s_comment")
        .orderBy(col("s_acctbal").desc(), col("n_name"), col("s_name"), col("p_partkey"))
        .limit(100);
  }

  private Frame q3() {
    return customer
        .join(orders, on("c_custkey", "o_custkey"))
        .join(lineitem, on("l_orderkey", "o_orderkey"))
        .filter(col("c_mktsegment").eq("BUILDING"))
        .filter(col("o_orderdate").lt(date("1995-03-15")))
        .filter(col("l_shipdate").gt(date("1995-03-15")))
        .groupBy("l_orderkey", "o_orderdate", "o_shippriority")
        .agg(sum(DISCOUNTED).as("revenue"))
        .select("l_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .orderBy(col("revenue").desc(), col("o_orderdate"))
        .limit(10);
  }

  private Frame q4() {
    Frame late =
        lineitem
            .filter(col("l_orderkey").eq(orders.outer("o_orderkey")))
            .filter(col("l_commitdate").lt(col("l_receiptdate")));
    return orders
        .filter(during("o_orderdate", "1993-07-01", "1993-10-01").and(exists(late)))
        .groupBy("o_orderpriority")
        .agg(count().as("order_count"))
        .orderBy("o_orderpriority");
  }

  private Frame q5() {
    return customer
        .join(orders, on("c_custkey", "o_custkey"))
        .join(lineitem, on("l_orderkey", "o_orderkey"))
        .join(supplier, on("l_suppkey", "s_suppkey").and(on("c_nationkey", "s_nationkey")))
        .join(nation, on("s_nationkey", "n_nationkey"))
        .join(region, on("n_regionkey", "r_regionkey"))
        .filter(col("r_name").eq("ASIA").and(during("o_orderdate", "1994-01-01", "1995-01-01")))
        .groupBy("n_name")
        .agg(sum(DISCOUNTED).as("revenue"))
        .orderBy(col("revenue").desc());
  }

  private Frame q6() {
    return lineitem
        .filter(during("l_shipdate", "1994-01-01", "1995-01-01"))
        .filter(col("l_discount").between(decimal("0.05"), decimal("0.07")))
        .filter(col("l_quantity").lt(24))
        .agg(sum(col("l_extendedprice").times(col("l_discount"))).as("revenue"));
  }

  private Frame q7() {
    Expression from = col("n1", "n_name");
    Expression to = col("n2", "n_name");
    return supplier
        .join(lineitem, on("s_suppkey", "l_suppkey"))
        .join(orders, on("o_orderkey", "l_orderkey"))
        .join(customer, on("c_custkey", "o_custkey"))
        .join(nation.as("n1"), col("s_nationkey").eq(col("n1", "n_nationkey")))
        .join(nation.as("n2"), col("c_nationkey").eq(col("n2", "n_nationkey")))
        .filter(from.eq("FRANCE").and(to.eq("GERMANY")).or(from.eq("GERMANY").and(to.eq("FRANCE"))))
        .filter(col("l_shipdate").between(date("1995-01-01"), date("1996-12-31")))
        .groupBy(from.as("supp_nation"), to.as("cust_nation"), year(col("l_shipdate")).as("l_year"))
        .agg(sum(DISCOUNTED).as("revenue"))
        .orderBy("supp_nation", "cust_nation", "l_year");
  }

  private Frame q8() {
    Expression brazilian = when(col("nation").eq("BRAZIL"), col("volume")).otherwise(0);
    return part.join(lineitem, on("p_partkey", "l_partkey"))
        .join(supplier, on("s_suppkey", "l_suppkey"))
        .join(orders, on("l_orderkey", "o_orderkey"))
        .join(customer, on("o_custkey", "c_custkey"))
        .join(nation.as("n1"), col("c_nationkey").eq(col("n1", "n_nationkey")))
        .join(nation.as("n2"), col("s_nationkey").eq(col("n2", "n_nationkey")))
        .join(region, col("n1", "n_regionkey").eq(col("r_regionkey")))
        .filter(col("r_name").eq("AMERICA").and(col("p_type").eq("ECONOMY ANODIZED STEEL")))
        .filter(col("o_orderdate").between(date("1995-01-01"), date("1996-12-31")))
        .select(
            year(col("o_orderdate")).as("o_year"),
            DISCOUNTED.as("volume"),
            col("n2", "n_name").as("nation"))
        .groupBy("o_year")
        .agg(sum(brazilian).dividedBy(sum("volume")).as("mkt_share"))
        .orderBy("o_year");
  }

  private Frame q9() {
    return part.join(lineitem, on("p_partkey", "l_partkey"))
        .join(supplier, on("s_suppkey", "l_suppkey"))
        .join(partsupp, on("ps_suppkey", "l_suppkey").and(on("ps_partkey", "l_partkey")))
        .join(orders, on("o_orderkey", "l_orderkey"))
        .join(nation, on("s_nationkey", "n_nationkey"))
        .filter(col("p_name").like("%green%"))
        .groupBy(col("n_name").as("nation"), year(col("o_orderdate")).as("o_year"))
        .agg(sum(DISCOUNTED.minus(col("ps_supplycost").times(col("l_quantity")))).as("sum_profit"))
        .orderBy(col("nation"), col("o_year").desc());
  }

  private Frame q10() {
    return customer
        .join(orders, on("c_custkey", "o_custkey"))
        .join(lineitem, on("l_orderkey", "o_orderkey"))
        .join(nation, on("c_nationkey", "n_nationkey"))
        .filter(during("o_orderdate", "1993-10-01", "1994-01-01").and(col("l_returnflag").eq("R")))
        .groupBy("c_custkey", "c_name", "c_acctbal", "c_phone", "n_name", "c_address", "c_comment")
        .agg(sum(DISCOUNTED).as("revenue"))
        .select(
            "c_custkey",
            "c_name",
            "revenue",
            "c_acctbal",
            "n_name",
            "c_address",
            "c_phone",
            "c_comment")
        .orderBy(col("revenue").desc())
        .limit(20);
  }

  private Frame q11() {
    Frame stock =
        partsupp
            .join(supplier, on("ps_suppkey", "s_suppkey"))
            .join(nation, on("s_nationkey", "n_nationkey"))
            .filter(col("n_name").eq("GERMANY"));
    Expression value = sum(col("ps_supplycost").times(col("ps_availqty")));
    return stock
        .groupBy("ps_partkey")
        .agg(value.as("value"))
        .filter(col("value").gt(scalar(stock.agg(value.times(decimal("0.0001000000"))))))
        .orderBy(col("value").desc());
  }
}
