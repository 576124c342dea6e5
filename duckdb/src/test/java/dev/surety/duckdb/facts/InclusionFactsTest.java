package dev.surety.duckdb.facts;

import org.junit.jupiter.api.Test;

/** References, and the row counts and missing NULLs that follow from them. */
final class InclusionFactsTest {
  private final Pipeline data =
      new Pipeline(
          "c(id INT NOT NULL, name VARCHAR NOT NULL); unique(id)",
          "v(id INT NOT NULL); unique(id); id references c(id)",
          "o(id INT NOT NULL, c INT NOT NULL, vip INT, x INT); unique(id); c references c(id);"
              + " vip references v(id)",
          "p(a INT NOT NULL, b INT NOT NULL)",
          "l(a INT NOT NULL, b INT); (a, b) references p(a, b)");

  @Test
  void referencesPassThroughOperators() {
    data.check(
        "SELECT c, max(vip) AS vip, sum(c) AS total FROM o WHERE x > 0 GROUP BY c",
        "+c references c(id)",
        "+vip references v(id)",
        "-total references c(id)");
    data.check("SELECT vip, c FROM o", "+vip references c(id)", "-c references v(id)");
    data.check("SELECT x FROM o SEMI JOIN c ON x = c.id", "+x references c(id)");
    data.check("SELECT x FROM o WHERE EXISTS (FROM c WHERE id = x)", "+x references c(id)");
    data.check("SELECT x FROM o ANTI JOIN c ON x = c.id", "-x references c(id)");
    data.check(
        "SELECT x, name FROM o LEFT JOIN c ON x = c.id",
        "+x references c(id) where name IS NOT NULL",
        "-x references c(id)");
    data.check(
        "SELECT c FROM o UNION SELECT id FROM v", "+c references c(id)", "-c references v(id)");
    data.check(
        "SELECT lag(c) OVER () AS a, lag(c, 1, 0) OVER () AS b FROM o",
        "+a references c(id)",
        "-b references c(id)");
  }

  @Test
  void partOfACompositeReferenceNeedsTheRestToBePresent() {
    data.check(
        "FROM l",
        "+a references p(a) where b IS NOT NULL",
        "-a references p(a)",
        "-(b, a) references p(a, b)");
    data.check(
        "SELECT min(a) AS a, min(b) AS b FROM p",
        "+a references p(a)",
        "-(a, b) references p(a, b)");
  }

  @Test
  void aReferenceRulesOutPadding() {
    String select = "SELECT vip, name FROM o LEFT JOIN ";
    data.check(select + "c ON o.c = c.id", "+not_null(name)");
    data.check(
        select + "c ON vip = c.id", "+not_null(name) where vip IS NOT NULL", "-not_null(name)");
    data.check(select + "c ON o.c = c.id AND x > 0", "-not_null(name)");
    data.check(select + "(FROM c WHERE id > 0) c ON o.c = c.id", "-not_null(name)");
    data.check(select + "(FROM c LIMIT 9) c ON o.c = c.id", "-not_null(name)");
    data.check(
        select + "(SELECT min(id) AS id, name FROM c GROUP BY name) c ON o.c = c.id",
        "-not_null(name)");
    data.check(
        "SELECT n FROM o LEFT JOIN (SELECT x, count(*) AS n FROM o GROUP BY x) g ON o.id = g.x",
        "-not_null(n)");
    data.check(
        "SELECT n FROM o LEFT JOIN (SELECT c, count(*) AS n FROM o GROUP BY c) USING (c)",
        "+n >= 1");
    data.check(
        "WITH w AS (FROM o WHERE x > 0) SELECT n FROM w LEFT JOIN (SELECT x, count(*) AS n FROM w GROUP BY x) USING (x)",
        "+n >= 1");
  }

  @Test
  void oneRowForEachRowOfATable() {
    data.check("SELECT name FROM o JOIN c ON o.c = c.id", "+same_count(o)", "-same_count(c)");
    data.check("SELECT name FROM c, o WHERE o.c = c.id", "+same_count(o)");
    data.check("SELECT name FROM o JOIN c ON vip = c.id", "-same_count(o)");
    data.check("SELECT c.id FROM c LEFT JOIN o ON o.c = c.id GROUP BY c.id", "+same_count(c)");
    data.check("SELECT name FROM c LEFT JOIN o ON o.c = c.id GROUP BY name", "-same_count(c)");
    data.check("SELECT c.id FROM c FULL JOIN o USING (id)", "-same_count(c)");
    data.check("SELECT id FROM c, (SELECT count(*) FROM o)", "+same_count(c)");
    data.check("SELECT id FROM c, (SELECT x FROM o LIMIT 1)", "-same_count(c)");
    data.check("SELECT id FROM c UNION ALL SELECT 1", "-same_count(c)");
    String numbered =
        "SELECT name FROM c LEFT JOIN o ON o.c = c.id QUALIFY row_number() OVER (PARTITION BY c.id)";
    data.check(numbered + " = 1", "+same_count(c)");
    data.check(numbered + " = 2", "-same_count(c)");
  }

  @Test
  void modelsPassOnWhatTheyIncludeAndCover() {
    data.model("customers", "SELECT id AS customer, name FROM c")
        .model("named", "SELECT id AS customer, name FROM c WHERE name <> ''")
        .model("orders", "SELECT id, c AS customer FROM o");
    data.check(
        "SELECT customer, name FROM orders LEFT JOIN customers USING (customer)",
        "+not_null(name)",
        "+same_count(o)",
        "+same_count(orders)",
        "+customer references customers(customer)",
        "-customer references named(customer)");
    data.check("FROM c", "+same_count(customers)", "-same_count(named)");
  }
}
