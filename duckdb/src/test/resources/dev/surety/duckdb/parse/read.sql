-- One query a line. Each must give the names, types and rows that DuckDB gives.
-- Stars
SELECT * FROM t
FROM t SELECT t.*, id, ID, a AS id
SELECT * EXCLUDE (a, t.B) REPLACE (d * 2 AS d) RENAME (s AS text) FROM t
SELECT * EXCLUDE (u.id) FROM t JOIN u ON t.id = u.id
SELECT * EXCLUDE (t.id) FROM t FULL JOIN u USING (id)
SELECT * REPLACE (0 AS a) FROM t JOIN u USING (id)
SELECT * LIKE 'd%' FROM t
SELECT * NOT LIKE '%s' FROM t
SELECT * SIMILAR TO 'd' FROM t
SELECT COLUMNS('^[ab]$') + 1 FROM t
SELECT max(COLUMNS(*)) FROM t
SELECT min(COLUMNS(* EXCLUDE (s, ts))) AS "min_\0" FROM t
SELECT COLUMNS('^(d)(t?)') AS "\2_\1" FROM t
SELECT COLUMNS(['B', 'id']) FROM t
SELECT COLUMNS(c -> c LIKE '%s') FROM t
SELECT COLUMNS(lambda c: len(c) = 2) FROM t
SELECT COLUMNS('^[ab]$') + COLUMNS('^[ab]$') FROM t
SELECT coalesce(*COLUMNS(['a', 'b'])) AS c FROM t
SELECT id FROM t WHERE COLUMNS('^[ab]$') > 1 AND id > 0
SELECT id FROM t ORDER BY COLUMNS('^[ab]$') DESC LIMIT 2
SELECT #2, #1 + 1 AS z FROM t
SELECT p.* FROM n
-- Names
SELECT TAG, U.tag AS other, "tag" FROM u
SELECT main.t.id, raw.t.note FROM t JOIN raw.t ON main.t.id = raw.t.id
SELECT t.id, note FROM raw.t
SELECT z, a FROM t AS q(z)
SELECT * FROM (SELECT a, a, b AS a_1, a FROM t)
SELECT unnamed_subquery.z, unnamed_subquery2.y FROM (SELECT 1 AS z), (SELECT 2 AS y)
SELECT v FROM v
SELECT a + 1, -b, s || 'é', a::double, DATE '2024-01-01', d::numeric(5,2), TRUE, NULL, 1.50, 1e3, 'it''s' FROM t
SELECT count(*), sum(a), count(DISTINCT s) FILTER (a > 1) FROM t
SELECT s.upper(), t.s.length() AS n, (a + 1).abs() AS m FROM t
-- Aliases against columns
SELECT a + 1 AS p, p * 2 AS q, q + p AS r FROM t
SELECT b AS a, a + 1 AS c FROM t
SELECT 1 AS one, i8 + one AS c, 1 + 1 AS two, round(d18, two) AS r FROM k
SELECT a AS p, b AS p, p + 1 AS q, (SELECT 1) AS z FROM (SELECT a, b FROM t)
SELECT a + 1 AS p, (SELECT max(id) FROM v WHERE id < p) AS q FROM t
SELECT b AS a FROM t WHERE a > 1
SELECT a + b AS total FROM t WHERE total > 15
SELECT (SELECT max(id) FROM u WHERE u.a = t.a) AS top FROM t WHERE top > 2
SELECT b % 20 AS a, count(*) AS c FROM t GROUP BY a, b
SELECT a % 2 AS odd, count(*) AS c FROM t GROUP BY odd HAVING odd = 1
SELECT odd + 1 AS next, a % 2 AS odd FROM t GROUP BY odd
SELECT a, sum(b) AS b FROM t GROUP BY a HAVING b > 20
SELECT sum(b) AS a FROM t GROUP BY a HAVING a > 1
SELECT sum(b) AS a FROM t GROUP BY a HAVING sum(a) > 1
SELECT a + 1 AS a FROM t GROUP BY a + 1 HAVING a + 1 > 3
SELECT a + 1 AS z FROM t GROUP BY t.a + 1 HAVING A + 1 > 2
SELECT sum(b) AS total, total * 2 AS twice FROM t GROUP BY a HAVING twice > 10
SELECT id, row_number() OVER (ORDER BY id DESC) AS a FROM t QUALIFY a = 1
SELECT id, a + 1 AS p, sum(p) OVER (PARTITION BY p) AS q FROM t QUALIFY q > p
SELECT b AS a FROM t ORDER BY a LIMIT 2
SELECT b AS a FROM t ORDER BY a + 0, id LIMIT 2
SELECT b AS a FROM t ORDER BY t.a, id LIMIT 2
SELECT b AS a, A FROM t ORDER BY a, id LIMIT 1
SELECT a + b AS z FROM t ORDER BY -z LIMIT 1
SELECT t.id FROM t JOIN u ON t.a = u.a ORDER BY id DESC LIMIT 1
SELECT 1 AS user, user AS again
-- Joins
SELECT * FROM t JOIN u USING (id)
SELECT * FROM t LEFT JOIN u USING (id, a)
SELECT id, * FROM t RIGHT JOIN u USING (ID)
SELECT ID, t.id, u.id, * FROM t FULL JOIN u USING (id)
SELECT * FROM t FULL JOIN u USING (id) FULL JOIN v USING (id)
SELECT * FROM t FULL JOIN u USING (id) JOIN v USING (id)
SELECT * FROM t LEFT JOIN u USING (id) RIGHT JOIN v USING (id)
SELECT * FROM v JOIN (t FULL JOIN u USING (id)) USING (id)
SELECT id, count(*) AS c FROM t FULL JOIN u USING (id) GROUP BY id HAVING id > 1 ORDER BY id LIMIT 3
SELECT id, w FROM t JOIN v USING (id), (SELECT 5 AS id) q
SELECT * FROM u NATURAL JOIN v
SELECT * FROM t NATURAL FULL JOIN u
SELECT * FROM t SEMI JOIN u USING (id)
SELECT * FROM t ANTI JOIN u ON t.a = u.a
SELECT * FROM t CROSS JOIN v, raw.t r WHERE t.id = r.id
SELECT t.id, q.* FROM t, LATERAL (SELECT a + 1 AS z UNION ALL SELECT b) q
SELECT t.id, q.tag FROM t LEFT JOIN (SELECT tag FROM u WHERE u.a = t.a ORDER BY tag LIMIT 1) q ON true
SELECT t.id, u.tag FROM t ASOF JOIN u ON t.a = u.a AND t.ts >= u.ts
SELECT t.id, u.tag FROM t ASOF LEFT JOIN u ON u.ts > t.dt
SELECT * FROM t ASOF JOIN u USING (a, ts)
-- Groups
SELECT a, s, count(*) AS c FROM t GROUP BY 1, 2
SELECT a % 2 AS odd, odd + 1 AS next, 'k' AS k, sum(b) AS total, total + 1 AS more FROM t GROUP BY ALL
SELECT a, sum(b) AS total FROM t GROUP BY ALL HAVING a > 1 AND total > 0 ORDER BY ALL
SELECT 1 AS one FROM t GROUP BY ALL
SELECT 1 AS one FROM t GROUP BY ()
SELECT 1 AS one FROM t HAVING true
SELECT * FROM v GROUP BY ALL
SELECT a, s, grouping(a, s) AS g, sum(b) AS total FROM t GROUP BY ROLLUP (a, s)
SELECT a, s, grouping_id(s) AS g, count(*) AS c FROM t GROUP BY CUBE (a, s) HAVING grouping(a) = 0
SELECT a, a + 1 AS p, a + 2 AS q, count(*) AS c FROM t GROUP BY GROUPING SETS ((a), (a + 1), (), (a))
SELECT a, grouping(a) AS g FROM t GROUP BY a
SELECT a, s FROM t GROUP BY (a, s)
SELECT a, (SELECT max(id) FROM u WHERE u.a = t.a) AS top FROM t GROUP BY a
SELECT a FROM t GROUP BY a ORDER BY sum(b) DESC LIMIT 1
SELECT p.f, count(*) AS c FROM n GROUP BY p
SELECT string_agg(s, '-' ORDER BY id DESC) AS z, list(a ORDER BY id) AS l, first(s ORDER BY b) AS f, arg_max(s, b) AS m FROM t
SELECT median(a) AS m, median(d) AS md, quantile_cont(d, 0.25) AS q, quantile_disc(a, [0.25, 0.5]) AS qs, mode(a) AS o FROM t
SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY b DESC) AS p, percentile_disc(0.5) WITHIN GROUP (ORDER BY b) AS q, mode() WITHIN GROUP (ORDER BY a) AS m FROM t
SELECT avg(a) AS m, avg(d) AS n, var_pop(b) AS v, round(corr(a, b), 6) AS c, sum(a > 1) AS k, bool_and(a > 0) AS every, count() AS n0, sum(NULL) AS z, max(NULL) AS y FROM t
SELECT round(geomean(b), 6) AS g, wavg(a, b) AS w FROM t
SELECT histogram(a) AS h, max(a, 2) AS top FROM t
-- Distinct, order and limit
SELECT DISTINCT a, s FROM t
SELECT DISTINCT a + 1 AS z FROM t ORDER BY t.a + 1 DESC NULLS FIRST LIMIT 2
SELECT DISTINCT id FROM t ORDER BY b LIMIT 2
SELECT DISTINCT ON (a) id, b FROM t ORDER BY a, b DESC
SELECT DISTINCT ON (z, 2) a % 2 AS z, s FROM t ORDER BY id LIMIT 3
SELECT a, b FROM t ORDER BY ALL DESC LIMIT 2 OFFSET 1
SELECT id FROM t ORDER BY #1 LIMIT 1 + 1
SELECT id FROM t ORDER BY id LIMIT NULL OFFSET 3
SELECT id FROM t ORDER BY id FETCH FIRST 2 ROWS ONLY
SELECT id FROM t USING SAMPLE 10 ROWS
SELECT id FROM t TABLESAMPLE bernoulli(100 PERCENT) REPEATABLE (7)
-- Set operations
SELECT a FROM t UNION SELECT a FROM u
SELECT a, s FROM t UNION ALL SELECT w, id FROM v
SELECT d FROM t UNION ALL SELECT x FROM t UNION ALL SELECT s FROM t
SELECT d FROM t UNION ALL (SELECT x FROM t UNION SELECT 1) UNION ALL SELECT s FROM t
SELECT NULL AS z UNION ALL SELECT dt FROM t
SELECT * FROM (SELECT NULL AS z UNION SELECT NULL) UNION ALL SELECT s FROM t
WITH c AS (SELECT NULL AS z) SELECT z FROM c UNION ALL SELECT z FROM c UNION ALL SELECT dt FROM t
SELECT coalesce(z, dt) AS y, upper(z) AS up FROM (SELECT NULL AS z), t
SELECT a FROM t INTERSECT ALL SELECT a FROM u
SELECT a FROM t EXCEPT SELECT id FROM v EXCEPT ALL SELECT 2
SELECT id, s FROM t UNION ALL BY NAME SELECT w, ID FROM v
SELECT 1 AS p UNION BY NAME SELECT 2 AS q UNION BY NAME SELECT 1.5 AS P ORDER BY q, p LIMIT 2
SELECT a FROM t UNION SELECT id FROM v ORDER BY id DESC LIMIT 2
SELECT t.a + 1 FROM t UNION SELECT id FROM v ORDER BY t.a + 1 LIMIT 2
(SELECT id FROM t ORDER BY id LIMIT 1) UNION ALL (SELECT id FROM v ORDER BY id DESC LIMIT 1) ORDER BY ALL
-- CTEs
WITH c(z) AS (SELECT a, b FROM t) SELECT * FROM c
WITH t AS (SELECT id + 1 AS id FROM t) SELECT * FROM t JOIN t AS again USING (id) JOIN main.t AS stored USING (id)
WITH c AS (SELECT 1 AS z), e AS (WITH c AS (SELECT 2 AS z) SELECT * FROM c) SELECT * FROM c, e
WITH unused AS (SELECT nothing FROM nowhere) SELECT 1 AS z
SELECT (WITH c AS (SELECT id FROM u WHERE u.a = t.a) SELECT count(*) FROM c, c AS e) AS z FROM t
WITH c AS MATERIALIZED (SELECT id FROM v) SELECT id FROM t WHERE id IN (FROM c) OR a IN (FROM c)
WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 5) SELECT * FROM r
WITH RECURSIVE r AS (SELECT 1 AS i UNION SELECT (i + 1.4) % 3 FROM r) SELECT * FROM r, r AS q
WITH RECURSIVE c AS (FROM t), r AS (SELECT id FROM c WHERE id = 1 UNION SELECT c.id FROM r JOIN c ON c.a = r.id) FROM r
WITH RECURSIVE r AS (SELECT 1 AS i UNION SELECT 2.4) FROM r
WITH RECURSIVE r(i, up) AS (SELECT 1, NULL UNION ALL SELECT i + 1, i FROM r WHERE i < 3) FROM r
-- Subqueries
SELECT id, a IN (SELECT a FROM u) AS p, a NOT IN (SELECT w FROM v) AS q, a > ALL (SELECT id FROM v WHERE id < 2) AS r, a <= ANY (SELECT 1) AS z FROM t
SELECT id FROM t WHERE (id, a) IN (SELECT id, a FROM u)
SELECT id, (id, a) NOT IN (SELECT id, a FROM u) AS z FROM t
SELECT id FROM t WHERE EXISTS (SELECT * FROM u WHERE u.a = t.a AND NOT EXISTS (SELECT 1 FROM v WHERE v.id = u.id AND b > 10))
SELECT id, (SELECT sum(u.id + b) FROM u) AS z FROM t
SELECT id FROM t WHERE (SELECT count(*) FROM u WHERE u.a = t.a) BETWEEN 1 AND 1
SELECT id, CASE (SELECT count(*) FROM u WHERE u.a = t.a) WHEN 1 THEN 'one' WHEN 2 THEN 'two' END AS z FROM t
SELECT nullif((SELECT min(id) FROM v), 1.5) AS z
SELECT id, ARRAY(SELECT id FROM v ORDER BY id) AS l, 2 = ANY (l) AS has FROM n
SELECT coalesce((SELECT NULL), dt) AS z FROM t
-- Windows
SELECT id, row_number() OVER w AS r, rank() OVER w AS k, dense_rank() OVER w AS e, percent_rank() OVER w AS p, cume_dist() OVER w AS c, ntile(2) OVER w AS n FROM t WINDOW w AS (PARTITION BY a ORDER BY id)
SELECT id, lag(b) OVER w AS p, lead(d, 2, 0) OVER w AS q, lag(a IGNORE NULLS) OVER w AS r, first(s) OVER w AS f, last_value(b IGNORE NULLS) OVER w AS l, nth_value(b, 2) OVER w AS n FROM t WINDOW w AS (ORDER BY id)
SELECT id, sum(b) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) AS p, sum(b) OVER (ORDER BY a GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW EXCLUDE TIES) AS q FROM t
SELECT id, count(*) OVER (ORDER BY a DESC RANGE BETWEEN 1.5 PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE GROUP) AS p, count(*) OVER (ORDER BY dt RANGE INTERVAL 1 MONTH PRECEDING) AS q FROM t
SELECT id, count(DISTINCT s) OVER () AS p, sum(b) FILTER (a = 1) OVER () AS q, string_agg(s, ',' ORDER BY id DESC) OVER () AS r, max(b) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS z FROM t
SELECT a, sum(sum(b)) OVER (ORDER BY a) AS running FROM t GROUP BY a QUALIFY rank() OVER (ORDER BY count(*)) = 1
SELECT id FROM t ORDER BY row_number() OVER (ORDER BY b) LIMIT 2
-- Tables made by functions
SELECT * FROM range(3), generate_series(1, 7, 3) AS g(i)
SELECT * FROM generate_series(DATE '2024-01-01', DATE '2024-01-03', INTERVAL 1 DAY)
SELECT id, range FROM t, range(a)
SELECT id, z FROM n, unnest(l) AS e(z)
SELECT * FROM unnest(['p', 'q']) WITH ORDINALITY
SELECT id, unnest(l) AS z, unnest([10, 20]) + 1 AS y, z * 2 AS twice FROM n
SELECT unnest(list(a)) AS z FROM t
SELECT regexp_split_to_table('a b', ' ') AS z, generate_subscripts([7, 8], 1) AS i
SELECT unnest(p) FROM n
VALUES (1, 'a', NULL), (2.5, NULL, NULL)
SELECT * FROM (VALUES (DATE '2024-01-01', 1), ('2024-02-02', 3000000000)) q(day, n)
-- Pivots
FROM (SELECT a, s, b FROM t) PIVOT (sum(b) FOR s IN ('x', 'y' AS why))
PIVOT t ON a IN (1, 2, NULL) USING sum(b) AS total, count(*) GROUP BY s
PIVOT (SELECT a, s, b FROM t) ON a IN (1, 2), s IN ('x', 'y') USING max(b) + 1
PIVOT (SELECT a, s FROM t) ON s IN ('x', 'y')
PIVOT (SELECT a > 1 AS big, dt, b FROM t) ON big IN (true, false), dt IN (DATE '2024-02-29') USING sum(b)
FROM (SELECT id, a, b, d FROM t) UNPIVOT (value FOR name IN (A, b AS bee, d))
FROM (SELECT id, a, b FROM t) UNPIVOT INCLUDE NULLS (value FOR name IN (a, b))
UNPIVOT (SELECT id, a, b FROM t) ON COLUMNS(* EXCLUDE id) INTO NAME what VALUE amount
UNPIVOT t ON (a, d) AS p, (b, x) INTO NAME what VALUE one, two
UNPIVOT (SELECT id, a, s FROM t) ON a::VARCHAR, s
-- Scalars
SELECT a IS TRUE AS p, a IS NOT FALSE AS q, a IS DISTINCT FROM b AS r, NOT a AS z, s NOT LIKE 'x%' AS l, s ILIKE 'X' AS i, s SIMILAR TO '[xy]' AS m, s GLOB '*' AS g FROM t
SELECT a BETWEEN 1.5 AND '2' AS p, dt NOT BETWEEN '2024-01-01' AND ts AS q, a IN (1, 2.5, NULL) AS r, dt IN ('2024-02-29') AS z FROM t
SELECT CASE a WHEN 1 THEN d WHEN 2 THEN 1000000000 END AS p, if(a > 1, 'big', NULL) AS q, ifnull(a, 0.5) AS r, CASE WHEN a > 1 THEN NULL END AS z FROM t
SELECT nullif(a, 1) AS p, nullif(d, 0) AS q, nullif(a, 1.5) AS r, nullif(1, a) AS z, nullif(a, id) AS y, nullif(NULL, a) AS w, nullif(s, NULL) AS v FROM t
SELECT dt + INTERVAL 1 MONTH AS p, ts - INTERVAL '1 hour 30 minutes' AS q, dt + INTERVAL (a) DAY AS r, INTERVAL 90 MINUTE AS z, INTERVAL '-1.5' SECOND AS y, INTERVAL '-14 months -3 days -25:00:01.5' AS w FROM t
SELECT extract(year FROM dt) AS p, date_part('epoch', ts) AS q, date_trunc('month', dt) AS r, strftime(ts, '%Y') AS z, date_diff('day', dt, ts) AS y, date_add(dt, 1) AS w, date_part(['year', 'day'], dt) AS v FROM t
SELECT round(d, 1) AS p, round(d) AS q, round(x, 1) AS r, trunc(d) AS z, abs(d) AS y, -d AS w, a ** 2 AS v, a // 2 AS u, fdiv(a, 2) AS f, greatest(a, d, 2) AS g FROM t
SELECT substring(s FROM 1 FOR 1) AS p, trim(BOTH 'x' FROM s) AS q, position('x' IN s) AS r, concat(s, a, NULL) AS z, split_part(s || '-z', '-', 2) AS y, s[1] AS w, s[:1] AS v, typeof(a + d) AS u FROM t
SELECT 'inf'::DOUBLE AS p, 'nan'::FLOAT AS q, '-0.0'::DOUBLE AS r, 0.1::FLOAT AS z, 2.5::INT AS y, 1e400 AS w, 'infinity'::DATE AS v, '-infinity'::TIMESTAMP AS u, TRY_CAST('x' AS INT) AS f, '0044-03-15 (BC)'::DATE AS g
SELECT 170141183460469231731687303715884105727 AS p, -9223372036854775809 AS q, -1234567890123456789012.5 AS r, -2147483648 AS z, 0.000 AS y, '' AS w, 1::VARCHAR AS v
SELECT a + NULL AS p, d + NULL AS q, NULL || s AS r, NULL = NULL AS z, a + NULL::INT AS y FROM t
SELECT (a, b) = (1, 30) AS p, (a, b) <> (NULL, 5) AS q, (a, id) < (2, 2.5) AS r, (a, s) IN ((1, 'x'), (NULL, NULL)) AS z, (a + 1, s) NOT IN ((2, 'x'), (3, '7')) AS y FROM t
-- Other types
SELECT * FROM n
SELECT l[1] AS p, l[2:] AS q, l[1:2] AS r, l[:-:2] AS z, len(l) AS y, list_contains(l, 2) AS w, 2 IN l AS v, coalesce(l, []) AS u, l || [4] AS f, list_sum(l) AS g, array_to_string(l, ',') AS h FROM n
SELECT p.f, n.p.order, p['f'] AS z, (p).f AS y, {'k': id, 'n': [p]} AS w, struct_pack(id, ok) AS v, struct_insert(p, z := 1) AS u, row(id, ok) AS r FROM n
SELECT j -> 'k' AS p, j ->> '$.k[0]' AS q, j.k AS r, j[0] AS z, j['k'] AS y, m['k'] AS w, '{}'::JSON AS v, to_json(p) AS u FROM n
SELECT list_transform(l, x -> x + id) AS p, list_filter(l, lambda id, i: id > 1 AND i < 3.5e0) AS q, list_reduce(l || [0], lambda p, q: p + q, id) AS r, [x * 2 FOR x IN l IF x > 1] AS z FROM n
SELECT list_transform([l], x -> list_transform(x, y -> y + len(x) + id)) AS z, list_transform([p], item -> item.order || 'é') AS y FROM n
SELECT e = 'lo' AS p, e < 'hi' AS q, e || '!' AS r, g = '00000000-0000-0000-0000-000000000001' AS z, iv = INTERVAL 1 MONTH AS y, tm > '10:30' AS w, 'a'::BLOB AS v, [] AS u FROM n
SELECT tz > '2024-03-01' AS p, tz::DATE AS q, tz + INTERVAL 1 DAY AS r, tz AT TIME ZONE 'Europe/Oslo' AS z, TIMESTAMPTZ '2024-01-01 00:00:00+02' AS y, current_date > tz AS w, now() > tz AS v FROM n
SELECT ts::TIMESTAMP_S AS p, ts::TIMESTAMP_NS < ts AS q, '11:00:00+02'::TIMETZ > '10:30:00+00' AS r, a::BIT AS z, [a, b]::INT[2] AS y, (union_value(k := a)).k AS w, a::BIGNUM + 1 AS v FROM t
SELECT 1 AS one, i8 + 1 AS next FROM k GROUP BY 1, i8
WITH c AS (SELECT 1 AS z) FROM (WITH c AS (SELECT z + 1 AS z FROM c) FROM c)
WITH c AS (SELECT id FROM v), v AS (SELECT 0 AS id) FROM c, v
SELECT p.* EXCLUDE (f) FROM n
SELECT dt AS "current_date", current_date > dt AS z FROM t
SELECT (SELECT user) AS z FROM (SELECT 'me' AS user)
SELECT id, count(*) OVER (ORDER BY ts RANGE '40 days'::INTERVAL PRECEDING) AS z FROM t
-- Rarer forms
SELECT greatest(*COLUMNS('^[ab]$')), struct_pack(*COLUMNS(['a', 's'])) FROM t
SELECT current_user, current_schema, current_catalog
SELECT list_transform(l, x -> {'k': x::DOUBLE / 2.0, 'n': j ->> 'k'}) AS p, l.list_transform(x -> x + 1).list_sum() AS q FROM n
SELECT count(t.*), count(DISTINCT (a, s)), string_agg(DISTINCT s, '-' ORDER BY s) FROM t
SELECT * FROM v LEFT JOIN unnest([v.id, 2]) q(z) ON true, (VALUES (v.id), (3)) r(y)
SELECT q.w FROM (t JOIN v ON t.id = v.id) AS q
SELECT id FROM t WHERE (a, b) IN (VALUES (1, 30), (NULL, 5)) OR a <> ALL (SELECT id FROM v)
SELECT id FROM t WHERE (SELECT min(id) FROM v) BETWEEN a AND (SELECT max(id) FROM u)
SELECT (SELECT a + 1 AS a FROM v GROUP BY 1) AS z FROM t
SELECT (WITH RECURSIVE r(i) AS (SELECT a UNION ALL SELECT i + 1 FROM r WHERE i < 3) SELECT sum(i) FROM r) AS z FROM t
WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL (WITH c AS (FROM r) SELECT c.i + 1 FROM c, c e WHERE c.i < 3)) FROM r
PIVOT (SELECT a, s, b FROM t) ON a IN (1, 2), s IN ('x', '7') USING sum(b), max(b::DOUBLE)
SELECT count(*) OVER (ORDER BY DATE '2024-01-01' + a RANGE BETWEEN INTERVAL 1 MONTH PRECEDING AND INTERVAL 1 DAY PRECEDING) FROM t
WITH c AS NOT MATERIALIZED (SELECT id FROM t) SELECT c.id FROM c, c AS d
