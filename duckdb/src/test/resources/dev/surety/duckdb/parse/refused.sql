-- The code, then a query in which ^ marks the position. DuckDB runs just those that are unsupported.
syntax_error SELECT 'é😀' AS z ^FORM t
syntax_error SELECT ^'open
syntax_error SELECT 1 ^/* open
no_statement ^ ; -- nothing
many_statements SELECT 1; ^SELECT ';'
not_a_query ^DROP TABLE nothing
not_a_query ^WITH c AS (SELECT 1) INSERT INTO nothing FROM c
unknown_table SELECT * FROM ^tt
unknown_table SELECT ^q.* FROM t
unknown_table WITH c AS (SELECT * FROM ^c) SELECT * FROM c
unknown_table SELECT * FROM ^'undeclared.csv'
unknown_table SELECT * FROM ^read_parquet('undeclared.parquet')
external_access SELECT * FROM ^glob('undeclared/*')
unknown_column SELECT 'é😀', ^idd FROM t
unknown_column SELECT ^t.id FROM t AS q
unknown_column SELECT ^* EXCLUDE (nothing) FROM t
unknown_column SELECT ^tag FROM t SEMI JOIN u USING (id)
unknown_column SELECT * FROM t ^JOIN v USING (a)
unknown_column SELECT a + 1 AS p, sum(^p) FROM t GROUP BY a
unknown_column SELECT a FROM t UNION SELECT a FROM u ORDER BY ^b
unknown_function SELECT ^uper(s) FROM t
unknown_function SELECT ^upper(s) OVER () FROM t
unknown_type SELECT a^::whole FROM t
unknown_parameter SELECT 1 + ^$nothing
unknown_parameter SELECT 1 + ^?
ambiguous_column SELECT ^id FROM t, u
ambiguous_column SELECT * FROM t CROSS JOIN u ^JOIN v USING (id)
ambiguous_table SELECT ^t.id FROM t, t
ungrouped_column SELECT ^b FROM t GROUP BY a
ungrouped_column SELECT ^a, count(*) FROM t
ungrouped_column SELECT ^a + 1 + 1 FROM t GROUP BY 1 + a
ungrouped_column SELECT a FROM t GROUP BY a HAVING ^b > 1
ungrouped_column SELECT a FROM t GROUP BY a ORDER BY ^b
ungrouped_column SELECT ^b AS a FROM t GROUP BY a
ungrouped_column SELECT (SELECT ^b) FROM t GROUP BY a
ungrouped_column SELECT a, count(*) AS b FROM t GROUP BY a QUALIFY rank() OVER (ORDER BY ^b) = 1
type_error SELECT s ^+ 1 FROM t
type_error SELECT s ^< a FROM t
type_error SELECT ^CASE WHEN a > 1 THEN dt ELSE a END FROM t
type_error SELECT ^sum(s) FROM t
type_error SELECT ^ntile() OVER () FROM t
type_error SELECT ^split_part(s) FROM t
invalid_query SELECT id FROM t WHERE ^sum(a) > 1
invalid_query SELECT id FROM t WHERE ^rank() OVER () > 1
invalid_query SELECT sum(^count(*)) FROM t
invalid_query SELECT sum(^rank() OVER ()) OVER () FROM t
invalid_query SELECT ^row_number() FROM t
invalid_query SELECT ^upper(DISTINCT s) FROM t
invalid_query SELECT ^p + 1, a AS p FROM t
invalid_query SELECT random() AS r, ^r + 1
invalid_query SELECT random() AS r FROM t WHERE ^r < 0.5
invalid_query SELECT a AS p FROM t GROUP BY ^p + 1
invalid_query SELECT id FROM t ORDER BY ^2
invalid_query SELECT id FROM t ORDER BY ^'id'
invalid_query SELECT id FROM t LIMIT ^-1
invalid_query SELECT a ^+ sum(b) FROM t GROUP BY ALL
invalid_query SELECT id FROM t QUALIFY id ^> 1
invalid_query SELECT ^(SELECT 1, 2)
invalid_query SELECT 1 UNION SELECT ^1, 2
invalid_query SELECT * FROM t ^FULL JOIN (SELECT a) ON true
invalid_query SELECT * FROM t ^ASOF JOIN u ON t.a = u.a
invalid_query SELECT * FROM ^v AS q(p, r, z)
invalid_query SELECT ^COLUMNS('nothing') FROM t
invalid_query SELECT ^COLUMNS(['a', 'nothing']) FROM t
invalid_query SELECT s COLLATE nocase, ^nothing FROM t
unsupported SELECT ^s COLLATE nocase FROM t
unsupported SELECT ^string_agg(s, NULL) FROM t
unsupported SELECT ^list_transform(NULL, x -> x)
unsupported SELECT ^typeof(NULL)
unsupported ^PIVOT t ON s IN ('') USING count(*)
unsupported WITH c AS ^NOT MATERIALIZED (SELECT random() AS r) FROM c, c AS d
unsupported WITH c AS ^NOT MATERIALIZED (FROM t USING SAMPLE 2) FROM c, c AS d
unsupported SELECT * FROM t ^POSITIONAL JOIN u
unsupported SELECT * FROM t LIMIT ^10%
unsupported SELECT * FROM t LIMIT ^(SELECT 1)
unsupported SELECT * FROM ^duckdb_settings()
unsupported SELECT TRY(a ^+ 1) FROM t
unsupported SELECT random() ^BETWEEN 0.1 AND 0.2
unsupported SELECT ^CASE (random() * 2)::INT WHEN 0 THEN 'p' WHEN 1 THEN 'q' END
unsupported SELECT ^nullif((random() * 2)::INT, 0.5)
unsupported SELECT ^fmod(random(), 0.5)
unsupported SELECT list_transform(l, x -> x + ^random()) FROM n
unsupported SELECT (SELECT ^sum(t.a)) FROM t
unsupported SELECT a % 2 AS odd, count(*) FROM t GROUP BY ALL HAVING ^b > 0
unsupported SELECT ^unnest([l], recursive := true) FROM n
unsupported ^PIVOT t ON s USING sum(a)
invalid_query SELECT (SELECT ^sum(a) OVER ()) FROM t
invalid_query SELECT ^string_agg(DISTINCT s ORDER BY id) FROM t
unsupported SELECT list_transform([{'id': 7}], n -> ^n.id) FROM n
unsupported FROM (SELECT id, a, b FROM t) ^UNPIVOT (id FOR name IN (a, b))
unsupported SELECT id AS w FROM t GROUP BY 1, ^w ORDER BY w + 1
unsupported SELECT ^count(*) OVER (ORDER BY id RANGE BETWEEN 1 PRECEDING AND 3 PRECEDING) FROM t
unsupported SELECT ^count(*) OVER (ORDER BY id ROWS BETWEEN id PRECEDING AND 2 PRECEDING) FROM t
unsupported SELECT ^count(*) OVER (ORDER BY DATE '2024-01-01' + a RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND INTERVAL 30 DAYS PRECEDING) FROM t
unsupported SELECT (SELECT ^regr_count(x.a, x.b) FROM t x WHERE x.id < t.id) FROM t
unsupported ^FROM t, LATERAL (SELECT GROUPING(x.a) FROM t x WHERE x.id < t.id GROUP BY ROLLUP (x.a))
invalid_query SELECT (a, b) IN (SELECT x.a, x.b FROM t x WHERE x.id < t.id) FROM t
unsupported SELECT (SELECT count(*) FROM t x ^ASOF JOIN t y ON x.id >= y.id WHERE x.a = t.a) FROM t
