-- In each case the last statement gives the right rows. Those before it are a pipeline, in which
-- m1 names the result of the first.

-- A join guards the SELECT list from a filter above
SELECT * FROM (SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id)) WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- WHERE guards the SELECT list from a filter above
SELECT * FROM (SELECT CAST(s AS INT) y FROM t WHERE k + id - id = 1) WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- HAVING guards the SELECT list from a filter above
SELECT * FROM (SELECT CAST(s AS INT) y FROM t GROUP BY s HAVING min(k) = 1) WHERE y > 3;
SELECT DISTINCT CAST(s AS INT) FROM u;

-- QUALIFY guards the SELECT list from a filter above
SELECT * FROM (SELECT CAST(s AS INT) y FROM t QUALIFY first_value(k) OVER (PARTITION BY s) = 1) WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- A semi join guards the SELECT list from a filter above
SELECT * FROM (SELECT CAST(s AS INT) y FROM t SEMI JOIN u USING (id)) WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- IN guards the SELECT list from a filter above
SELECT * FROM (SELECT CAST(s AS INT) y FROM t WHERE id IN (SELECT id FROM u)) WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- A join guards a group key from HAVING
SELECT CAST(t.s AS INT) y, count(*) FROM t JOIN u USING (id) GROUP BY y HAVING y > 3;
SELECT CAST(s AS INT), count(*) FROM u GROUP BY 1;

-- A guard holds in a materialized CTE
WITH c AS MATERIALIZED (SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id)) SELECT * FROM c WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- A guard holds in a CTE that is read twice
WITH c AS (SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id))
SELECT * FROM c WHERE y > 7 UNION ALL SELECT * FROM c WHERE y = 7;
SELECT CAST(s AS INT) FROM u;

-- A guard holds under UNION ALL
SELECT * FROM (SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id) UNION ALL SELECT 1) WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- A guard holds against a filter that is derived through a join
SELECT a.y FROM (SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id)) a JOIN prices p ON a.y = p.price WHERE p.price = 10;
SELECT 1 WHERE FALSE;

-- A guard holds against a filter that is derived from statistics
SELECT a.y FROM (SELECT CASE WHEN t.id > 0 THEN CAST(t.s AS INT) END y FROM t JOIN u USING (id)) a JOIN prices ON a.y = price WHERE a.y <> 0;
SELECT 1 WHERE FALSE;

-- A guard holds under a window that is partitioned by the guarded column
SELECT y FROM (SELECT y, lag(y) OVER (PARTITION BY y) w FROM (SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id))) WHERE y > 3 AND w IS NULL;
SELECT DISTINCT CAST(s AS INT) FROM u;

-- A WHERE with arithmetic stays below the SELECT list that it guards
SELECT a.id, a.k, y FROM (SELECT id, k, CAST(s AS INT) y FROM t WHERE k + id <> id) a JOIN u USING (id);
SELECT id, 1, CAST(s AS INT) FROM u;

-- A model's guard holds against its reader's filter
SELECT CAST(t.s AS INT) y FROM t JOIN u USING (id);
SELECT y FROM m1 WHERE y > 3;
SELECT CAST(s AS INT) FROM u;

-- A model's result guards its reader's filter
SELECT code FROM t JOIN u USING (id);
SELECT code FROM m1 WHERE chr(code) = 'A';
SELECT 65 FROM u WHERE s = '7';

-- A model's result guards a reader two models on
SELECT code FROM t JOIN u USING (id);
SELECT code AS c FROM m1;
SELECT * FROM (SELECT chr(c) AS letter FROM m2) WHERE letter = 'A';
SELECT 'A' FROM u WHERE s = '7';

-- A filter of EXCEPT's left side stays there
SELECT s FROM u WHERE CAST(s AS INT) > 0 EXCEPT SELECT s FROM t;
SELECT 1 WHERE FALSE;

-- A filter of INTERSECT's left side stays there
SELECT s FROM u WHERE CAST(s AS INT) > 0 INTERSECT SELECT s FROM t;
SELECT DISTINCT s FROM u;

-- A filter of INTERSECT's right side stays there
SELECT s FROM t INTERSECT SELECT s FROM u WHERE CAST(s AS INT) > 0;
SELECT DISTINCT s FROM u;

-- A filter above EXCEPT does not see the rows that are taken away
SELECT * FROM (SELECT s FROM u EXCEPT SELECT s FROM t WHERE id % 3 <> 1) WHERE CAST(s AS INT) > 0;
SELECT '7';

-- A correlated filter guards an aggregate's argument
SELECT (SELECT max(CAST(t.s AS INT)) FROM t WHERE t.id = u.id) FROM u;
SELECT CAST(s AS INT) FROM u;

-- An outer column is not replaced by the inner one that equals it
SELECT (SELECT max(CAST(u.s AS INT) + t.k) FROM t WHERE t.s = u.s) FROM u;
SELECT CAST(s AS INT) + 1 FROM u;

-- WHERE guards chr on a dictionary
SELECT chr(code) FROM t WHERE k = 1;
SELECT CASE s WHEN '7' THEN 'A' ELSE 'B' END FROM u;

-- CASE guards chr on a dictionary
SELECT DISTINCT CASE WHEN k = 1 THEN chr(code) END FROM t;
VALUES ('A'), ('B'), (NULL);

-- WHERE guards epoch_ms on a dictionary
SELECT DISTINCT epoch_ms(big) FROM t WHERE k = 1;
VALUES (epoch_ms(1)), (epoch_ms(2));

-- WHERE guards to_timestamp on a dictionary
SELECT DISTINCT epoch(to_timestamp(seconds)) FROM t WHERE k = 1;
VALUES (1e0), (2e0);

-- WHERE guards substr on a dictionary
SELECT DISTINCT substr('abc', big) FROM t WHERE k = 1;
VALUES ('abc'), ('bc');

-- WHERE guards left on a dictionary
SELECT DISTINCT left('äbc', big) FROM t WHERE k = 1;
VALUES ('ä'), ('äb');

-- WHERE guards date_diff on a dictionary
SELECT DISTINCT date_diff('microsecond', DATE '-290000-01-01', d) > 0 FROM t WHERE k = 1;
SELECT TRUE;

-- WHERE guards regexp_replace on a dictionary
SELECT DISTINCT regexp_replace('789', replace(s, 'bad', '('), '') FROM t WHERE k = 1;
VALUES ('89'), ('79');

-- CASE guards a date part from the column's statistics
SELECT DISTINCT CASE WHEN year(d) < 2200 THEN epoch_ns(d) END FROM t;
VALUES (1577836800000000000), (1609459200000000000), (NULL);

-- CASE guards the operand of a long IN
SELECT DISTINCT CASE WHEN k = 1 THEN CAST(s AS INT) IN (1, 3, 5, 7, 11) END FROM t;
VALUES (TRUE), (FALSE), (NULL);

-- A cast stays in two COALESCEs
SELECT DISTINCT coalesce(nullif(k, 1), CAST(s AS INT)), coalesce(nullif(k + 1, 2), CAST(s AS INT)) FROM t;
VALUES (7, 7), (8, 8), (0, 1);

-- An ASOF join matches no NULL time
SELECT e.id, price FROM events e ASOF JOIN prices p ON e.k = p.k AND e.ts >= p.ts;
SELECT id, 10 + k FROM events WHERE ts IS NOT NULL;

-- An ASOF left join pads a NULL time
SELECT e.id, price FROM events e ASOF LEFT JOIN prices p ON e.k = p.k AND e.ts >= p.ts;
SELECT id, CASE WHEN ts IS NOT NULL THEN 10 + k END FROM events;

-- Equal or both NULL can be NULL under NOT
SELECT id FROM pairs WHERE NOT (x = y OR (x IS NULL AND y IS NULL));
SELECT id FROM pairs WHERE x <> y;

-- Equal or both NULL can be NULL as a value
SELECT id, (y IS NULL AND x IS NULL) OR x = y FROM pairs;
SELECT id, x = y FROM pairs;

-- A negated integer is above the least one
SELECT id FROM t WHERE k * -1 > CAST(-2147483648 AS INT);
SELECT id FROM t;

-- A negated integer is above the least one after a shift
SELECT id FROM t WHERE -1 * k + 1 > -2147483647;
SELECT id FROM t;

-- Constants are added in the order written
SELECT -id + 2147483647 + 1 FROM t;
SELECT 2147483648 - id FROM t;

-- Constants are multiplied in the order written
SELECT 100000 * k * 100000 FROM t WHERE k = 0;
SELECT k FROM t WHERE k = 0;

-- A truncated NULL equals and differs from nothing
SELECT id FROM (SELECT id, CASE WHEN k = 1 THEN d END AS day FROM t) WHERE date_trunc('month', day) <> DATE '2020-01-15';
SELECT id FROM u;

-- TRY_CAST gives NULL in a comparison
SELECT DISTINCT TRY_CAST(big AS INT) > 1 FROM t;
VALUES (TRUE), (FALSE), (NULL);

-- TRY_CAST gives NULL before IN
SELECT DISTINCT TRY_CAST(big AS INT) IN (1, 5) FROM t;
VALUES (TRUE), (FALSE), (NULL);

-- A cast of a list rounds before it is compared
SELECT DISTINCT CAST([k + 0.4::DOUBLE] AS INT[]) = [1] FROM t;
VALUES (TRUE), (FALSE);

-- A join's keys do not filter the rows under a LIMIT
SELECT count(*) FROM (SELECT t.k FROM t JOIN pairs USING (id) ORDER BY k LIMIT 20) WHERE k IN (SELECT k FROM t WHERE id = 1);
SELECT count(*) FILTER (k = 1) FROM (SELECT k FROM t ORDER BY k, id LIMIT 20);

-- A sort keeps the sign of a zero
SELECT z FROM zeros ORDER BY z;
SELECT z FROM zeros;

-- A window's order keeps the sign of a zero
SELECT z, rank() OVER (ORDER BY z) > 0 FROM zeros;
SELECT z, TRUE FROM zeros;

-- A window's partition keeps the sign of a zero
SELECT z, rank() OVER (PARTITION BY z ORDER BY id) > 0 FROM zeros;
SELECT z, TRUE FROM zeros;

-- A sort keeps the sign of a zero in a list
SELECT [z] AS l FROM zeros ORDER BY l;
SELECT [z] FROM zeros;

-- A frame that ends before it starts is empty
SELECT DISTINCT count(*) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 3 PRECEDING), count(*) OVER (ORDER BY id GROUPS BETWEEN 2 FOLLOWING AND 0 FOLLOWING) FROM t;
VALUES (0, 0);

-- The greatest double of a file is not its upper bound
SELECT max(seconds), min(seconds), count(*) > 0 FROM t;
SELECT 9223372036854775807::DOUBLE, 1e0, TRUE;

-- A lateral aggregate over no rows has a row
SELECT id, n FROM t LEFT JOIN LATERAL (SELECT sum(u.id), 5 AS n FROM u WHERE u.id = t.id) ON TRUE;
SELECT id, 5 FROM t;

-- A correlated aggregate over no rows has a row for the query around it
SELECT id, (SELECT max(n) FROM (SELECT 5 AS n FROM (SELECT sum(u.id) FROM u WHERE u.id = t.id))) FROM t;
SELECT id, 5 FROM t;

-- A correlated aggregate over no rows has a row in a union
SELECT id, (SELECT sum(u.id) FROM u WHERE u.id = t.id UNION ALL SELECT 0 ORDER BY 1 DESC NULLS FIRST LIMIT 1) FROM t;
SELECT id, CASE WHEN k = 1 THEN id END FROM t;

-- The NULL of a correlated aggregate does not make IN NULL
SELECT id, (SELECT 1 IN (sum(u.id), 1) FROM u WHERE u.id = t.id) FROM t;
SELECT id, TRUE FROM t;

-- An aggregate of an empty CTE has a row in a correlated query
WITH c AS MATERIALIZED (SELECT id FROM u WHERE s = 'none')
SELECT id, (SELECT y FROM (SELECT max(id) FROM c), pairs p WHERE p.id = t.id) FROM t;
SELECT id, 1 FROM t;

-- EXCEPT ALL can be the left side of an ASOF join
SELECT s, price FROM (SELECT s, k FROM t WHERE id < 4 EXCEPT ALL SELECT s, 1 FROM u) e ASOF JOIN prices p ON e.k = p.k AND e.k >= p.ts;
SELECT 'bad', 10;

-- The first rows of a lateral join's first rows
SELECT t.s, q.x FROM t, LATERAL (SELECT p.id, p.x, p.y FROM pairs p WHERE p.id = t.id ORDER BY p.y DESC LIMIT 3) q
QUALIFY row_number() OVER (PARTITION BY t.s, q.id ORDER BY q.x) = 1;
SELECT s, x FROM t JOIN pairs USING (id);

-- The first rows of a join with a constant
SELECT q.c FROM t JOIN (SELECT 2 AS c) q ON t.id = q.c AND t.s || 'a' <> 'b' QUALIFY row_number() OVER (PARTITION BY t.k ORDER BY q.c) = 1;
SELECT 2;

-- The first row of a correlated join with a constant
SELECT DISTINCT (SELECT q.c FROM t JOIN (SELECT 2 AS c) q ON t.id = q.c AND t.s || 'a' <> 'b' WHERE t.k::BIGINT = p.k::BIGINT ORDER BY q.c LIMIT 1) FROM prices p;
VALUES (2), (NULL);

-- A window with a repeated key does not lend its partitions to another
SELECT id, rank() OVER (PARTITION BY k, k ORDER BY code) > 0, row_number() OVER (PARTITION BY id, k ORDER BY code) FROM t;
SELECT id, TRUE, 1 FROM t;

-- A window whose keys a join makes equal does not lend its partitions
SELECT id, rank() OVER (PARTITION BY t.k, p.k ORDER BY code) > 0, row_number() OVER (PARTITION BY id, t.k ORDER BY code)
FROM t JOIN (SELECT DISTINCT k FROM prices) p ON t.k = p.k;
SELECT id, TRUE, 1 FROM t;

-- A window whose key equals an outer column does not lend its partitions
SELECT DISTINCT (SELECT max(r + n) FROM (SELECT least(rank() OVER (PARTITION BY k ORDER BY code), 1) AS r, row_number() OVER (PARTITION BY id ORDER BY code) AS n FROM t WHERE t.k = p.k)) FROM prices p;
SELECT 2;

-- NULLs are distinct from a constant under OR too
SELECT id FROM blanks WHERE k IS DISTINCT FROM 1 OR k <> 0;
SELECT id FROM t;
