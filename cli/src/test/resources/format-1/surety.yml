# These tables were written in format 1 of the commit record. Never write them again.
sources:
  sales:
    delta: sales
    requires: [unique(id)]
models:
  totals:
    sql: SELECT shop, sum(amount) AS total FROM sales GROUP BY shop
    sink: {delta: totals}
  ids:
    sql: SELECT id FROM sales
    sink: {parquet: ids.parquet}
