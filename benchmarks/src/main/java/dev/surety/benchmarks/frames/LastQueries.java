package dev.surety.benchmarks.frames;

import static dev.surety.dsl.Functions.avg;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.count;
import static dev.surety.dsl.Functions.decimal;
import static dev.surety.dsl.Functions.exists;
import static dev.surety.dsl.Functions.max;
import static dev.surety.dsl.Functions.not;
import static dev.surety.dsl.Functions.scalar;
import static dev.surety.dsl.Functions.substring;
import static dev.surety.dsl.Functions.sum;
import static dev.surety.dsl.Functions.when;

import dev.surety.dsl.Expression;
import dev.surety.dsl.Frame;
import java.util.List;
import java.util.function.Function;

/** Queries 12 to 22. */
final class LastQueries extends Tpch {
  LastQueries(Function<String, Frame> tables) {
    super(tables);
  }

  List<Frame> all() {
    return List.of(q12(), q13(), q14(), q15(), q16(), q17(), q18(), q19(), q20(), q21(), q22());
  }

  private Frame q12() {
    Expression priority = col("o_orderpriority");
    Expression high = priority.eq("1-URGENT").or(priority.eq("2-HIGH"));
    Expression low = priority.ne("1-URGENT").and(priority.ne("2-HIGH"));
    return orders
        .join(lineitem, on("o_orderkey", "l_orderkey"))
        .filter(col("l_shipmode").in("MAIL", "SHIP"))
        .filter(col("l_commitdate").lt(col("l_receiptdate")))
        .filter(col("l_shipdate").lt(col("l_commitdate")))
        .filter(during("l_receiptdate", "1994-01-01", "1995-01-01"))
        .groupBy("l_shipmode")
        .agg(
            sum(when(high, 1).otherwise(0)).as("high_line_count"),
            sum(when(low, 1).otherwise(0)).as("low_line_count"))
        .orderBy("l_shipmode");
  }

  private Frame q13() {
    Expression ordinary = col("o_comment").notLike("%special%requests%");
    return customer
        .leftJoin(orders, on("c_custkey", "o_custkey").and(ordinary))
        .groupBy("c_custkey")
        .agg(count("o_orderkey").as("c_count"))
        .groupBy("c_count")
        .agg(count().as("custdist"))
        .orderBy(col("custdist").desc(), col("c_count").desc());
  }

  private Frame q14() {
    Expression promoted = when(col("p_type").like("PROMO%"), DISCOUNTED).otherwise(0);
    return lineitem
        .join(part, on("l_partkey", "p_partkey"))
        .filter(during("l_shipdate", "1995-09-01", "1995-10-01"))
        .agg(decimal("100.00").times(sum(promoted)).dividedBy(sum(DISCOUNTED)).as("promo_revenue"));
  }

  private Frame q15() {
    Frame revenue =
        lineitem
            .filter(during("l_shipdate", "1996-01-01", "1996-04-01"))
            .groupBy(col("l_suppkey").as("supplier_no"))
            .agg(sum(DISCOUNTED).as("total_revenue"));
    return supplier
        .join(revenue, on("s_suppkey", "supplier_no"))
        .filter(col("total_revenue").eq(scalar(revenue.agg(max("total_revenue")))))
        .select("s_suppkey", "s_name", "s_address", "s_phone", "total_revenue")
        .orderBy("s_suppkey");
  }

  private Frame q16() {
    Frame criticized =
        supplier.filter(col("s_comment").like("%Customer%Complaints%")).select("s_suppkey");
    return partsupp
        .join(part, on("p_partkey", "ps_partkey"))
        .filter(col("p_brand").ne("Brand#45").and(col("p_type").notLike("MEDIUM POLISHED%")))
        .filter(col("p_size").in(49, 14, 23, 45, 19, 3, 36, 9))
        .filter(col("ps_suppkey").notIn(criticized))
        .groupBy("p_brand", "p_type", "p_size")
        .agg(count("ps_suppkey").distinct().as("supplier_cnt"))
        .orderBy(col("supplier_cnt").desc(), col("p_brand"), col("p_type"), col("p_size"));
  }

  private Frame q17() {
    Frame small =
        lineitem
            .filter(col("l_partkey").eq(part.outer("p_partkey")))
            .agg(decimal("0.2").times(avg("l_quantity")));
    return lineitem
        .join(part, on("p_partkey", "l_partkey"))
        .filter(col("p_brand").eq("Brand#23").and(col("p_container").eq("MED BOX")))
        .filter(col("l_quantity").lt(scalar(small)))
        .agg(sum("l_extendedprice").dividedBy(decimal("7.0")).as("avg_yearly"));
  }

  private Frame q18() {
    Frame large =
        lineitem
            .groupBy("l_orderkey")
            .agg(sum("l_quantity").as("quantity"))
            .filter(col("quantity").gt(300))
            .select("l_orderkey");
    return customer
        .join(orders, on("c_custkey", "o_custkey"))
        .join(lineitem, on("o_orderkey", "l_orderkey"))
        .filter(col("o_orderkey").in(large))
        .groupBy("c_name", "c_custkey", "o_orderkey", "o_orderdate", "o_totalprice")
        .agg(sum("l_quantity"))
        .orderBy(col("o_totalprice").desc(), col("o_orderdate"))
        .limit(100);
  }

  private Frame q19() {
    return lineitem
        .join(part, on("p_partkey", "l_partkey"))
        .filter(col("l_shipmode").in("AIR", "AIR REG"))
        .filter(col("l_shipinstruct").eq("DELIVER IN PERSON"))
        .filter(
            kind("Brand#12", List.of("SM CASE", "SM BOX", "SM PACK", "SM PKG"), 1, 5)
                .or(kind("Brand#23", List.of("MED BAG", "MED BOX", "MED PKG", "MED PACK"), 10, 10))
                .or(kind("Brand#34", List.of("LG CASE", "LG BOX", "LG PACK", "LG PKG"), 20, 15)))
        .agg(sum(DISCOUNTED).as("revenue"));
  }

  private static Expression kind(String brand, List<String> containers, int quantity, int size) {
    return col("p_brand")
        .eq(brand)
        .and(col("p_container").in(containers))
        .and(col("l_quantity").between(quantity, quantity + 10))
        .and(col("p_size").between(1, size));
  }

  private Frame q20() {
    Frame halfShipped =
        lineitem
            .filter(col("l_partkey").eq(partsupp.outer("ps_partkey")))
            .filter(col("l_suppkey").eq(partsupp.outer("ps_suppkey")))
            .filter(during("l_shipdate", "1994-01-01", "1995-01-01"))
            .agg(decimal("0.5").times(sum("l_quantity")));
    Frame forest = part.filter(col("p_name").like("forest%")).select("p_partkey");
    Frame overstocked =
        partsupp
            .filter(col("ps_partkey").in(forest).and(col("ps_availqty").gt(scalar(halfShipped))))
            .select("ps_suppkey");
    return supplier
        .join(nation, on("s_nationkey", "n_nationkey"))
        .filter(col("s_suppkey").in(overstocked).and(col("n_name").eq("CANADA")))
        .select("s_name", "s_address")
        .orderBy("s_name");
  }

  private Frame q21() {
    Expression late = col("l_receiptdate").gt(col("l_commitdate"));
    Frame others =
        lineitem
            .filter(col("l_orderkey").eq(lineitem.outer("l_orderkey")))
            .filter(col("l_suppkey").ne(lineitem.outer("l_suppkey")));
    return supplier
        .join(lineitem, on("s_suppkey", "l_suppkey"))
        .join(orders, on("o_orderkey", "l_orderkey"))
        .join(nation, on("s_nationkey", "n_nationkey"))
        .filter(col("o_orderstatus").eq("F").and(col("n_name").eq("SAUDI ARABIA")))
        .filter(late.and(exists(others)).and(not(exists(others.filter(late)))))
        .groupBy("s_name")
        .agg(count().as("numwait"))
        .orderBy(col("numwait").desc(), col("s_name"))
        .limit(100);
  }

  private Frame q22() {
    Expression code = substring(col("c_phone"), 1, 2);
    Frame local = customer.filter(code.in("13", "31", "23", "29", "30", "18", "17"));
    Frame average = local.filter(col("c_acctbal").gt(decimal("0.00"))).agg(avg("c_acctbal"));
    Frame ownOrders = orders.filter(col("o_custkey").eq(customer.outer("c_custkey")));
    return local
        .filter(col("c_acctbal").gt(scalar(average)).and(not(exists(ownOrders))))
        .groupBy(code.as("cntrycode"))
        .agg(count().as("numcust"), sum("c_acctbal").as("totacctbal"))
        .orderBy("cntrycode");
  }
}
