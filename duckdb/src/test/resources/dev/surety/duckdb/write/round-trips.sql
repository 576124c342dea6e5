-- Each statement gives the same names, types and rows as the SQL that is written from its plan.

-- Projections
SELECT * FROM emp;
SELECT id, id, name AS id FROM emp;
SELECT salary * 2 AS twice, twice + 1 AS more FROM emp;
SELECT x + 1 FROM (SELECT id * 2 AS x FROM emp);
SELECT 1, 'a', NULL, TRUE, 1.50, 1e3, DATE '2020-02-29', INTERVAL 3 DAY;
SELECT "select", "a""b", "É x" FROM odd;
SELECT "a""b" AS "new
line", 'two
lines' FROM (SELECT * FROM odd LIMIT 5);

-- Operators and their precedence
SELECT id - (id - 1), id - id - 1, -(-id), - id * 2, -(id * 2), id - -1, (id + 1) * 2, id // 2 * 2, id // (2 * 2) FROM emp;
SELECT id % 3, id / 2, id ** 2, id << 1, id & 1, ~id, @(0 - id), factorial(id), +id FROM emp;
SELECT (id > 2) = (dept > 1), NOT (id > 2 AND dept > 1), (NOT id > 2) IS NULL, (dept IS NULL) IS NULL FROM emp;
SELECT (id > 2 OR dept > 1) AND id < 5, id > 2 OR dept > 1 AND id < 5, (id > 2) IS TRUE, (dept > 1) IS NOT FALSE FROM emp;
SELECT name || 'x' || name, name || (id + 1), name LIKE 'A%', name NOT ILIKE 'a%', name LIKE 'A$%' ESCAPE '$', name GLOB 'B*', name SIMILAR TO '.o.', name ^@ 'A' FROM emp;
SELECT dept IN (1, NULL), dept NOT IN (1, 2), id BETWEEN 2 AND 4, dept IS DISTINCT FROM 1, salary IN (10.5, 20) FROM emp;

-- Literals beside other types
SELECT tiny + 1, tiny + 1000, tiny * CAST(100 AS INTEGER), tiny = 1000, tiny + CAST(1 AS BIGINT), 1 - tiny, tiny // 2, tiny % 2 FROM emp;
SELECT big + 1, big // 2, big % 3, 2 * big, big = 1, big IN (1, 2), big + 3000000000, 1::BIGINT + 2::BIGINT FROM emp;
SELECT salary + 1, salary * 0.5, 1 - salary, salary / 2, salary % 3, salary > 10, salary = 10.5, round(salary, 1), salary * salary FROM emp;
SELECT score + 1, score * 0.1, score > 0.5, score::FLOAT * 2, score::FLOAT = 0.1, id::UBIGINT + 1, id::HUGEINT * 2, id::UTINYINT - 1 FROM emp;
SELECT coalesce(tiny, 1), coalesce(tiny, 1000), coalesce(salary, 0), greatest(tiny, 1), nullif(tiny, 1), nullif(salary, 20), nullif(big, 1) FROM emp;
SELECT CASE WHEN id > 2 THEN tiny ELSE 0 END, CASE dept WHEN 1 THEN 'a' END, CASE WHEN id > 1 THEN 1 ELSE 2.5 END, CASE WHEN id > 9 THEN NULL END, if(id > 1, 1, NULL) FROM emp;
SELECT nullif(nullif(nullif(nullif(id, 1), 2), 3), 4), nullif((SELECT max(id) FROM emp), id) FROM emp;

-- Functions
SELECT upper(name), substring(name FROM 2 FOR 1), position('o' IN name), trim(BOTH 'A' FROM name), left(name, id), lpad(name, id, '*'), concat(name, id), md5(name) FROM emp;
SELECT hired + 1, hired + INTERVAL 1 MONTH, hired - DATE '2020-01-01', extract(year FROM hired), date_trunc('month', hired), date_part('epoch', hired), strftime(hired, '%Y'), hired > '2020-06-01', date_diff('day', hired, DATE '2022-01-01') FROM emp;
SELECT date_part(part, hired) FROM (SELECT 'year' AS part, hired FROM emp);
SELECT hired::TIMESTAMPTZ, hired::TIMESTAMP AT TIME ZONE 'Asia/Tokyo', TIME '10:00:00', '00000000-0000-0000-0000-000000000001'::UUID, '\x00a'::BLOB FROM emp;
SELECT tags[1], len(tags), tags[1:1], list_contains(tags, 1), [id, 2], {'a': id, 'b': name}, struct_pack(id), row(id, 1), MAP {'k': id} FROM emp;
SELECT list_transform(tags, lambda x: x + id), list_filter(tags, lambda x: x > 1), [x * 2 FOR x IN tags] FROM emp;
SELECT info.a, info['b'], to_json(info) ->> 'b', TRY_CAST(name AS INT), CAST(salary AS INT) FROM emp;

-- Nested values
SELECT (id, dept) = (1, 1.0), (id, tiny) < (2, 1000), (id, dept) IN ((1, 1), (2, NULL)) FROM emp;
SELECT CASE WHEN id > 1 THEN (id, name) END, coalesce((id, 1), (2.5, 2)), nullif((id, 1), (1, 1)) FROM emp;
SELECT [], [NULL], tags = [], tags || [1.5], list_concat(tags, NULL), CASE WHEN id > 1 THEN [] ELSE tags END, {'a': NULL}, MAP {} FROM emp;
SELECT  '{"a": 1}'::JSON -> 'a', [id, 2]::INT[2], '101'::BIT, union_value(n := id) FROM emp;
SELECT array_cosine_similarity([id, 1]::FLOAT[2], [1, 2]::FLOAT[2]), list_sum(tags), list_sort(tags), list_reduce([id, 1], lambda a, b: a + b) FROM emp;
SELECT nullif((SELECT max(id) FROM emp), pair) FROM (SELECT id AS pair FROM emp);

-- Filters
SELECT id FROM emp WHERE dept = 1 OR dept IS NULL;
SELECT id FROM (SELECT * FROM emp WHERE id > 1 OR id < 0) WHERE id < 4 OR id = 5;
SELECT x FROM (SELECT id + 1 AS x FROM emp WHERE id > 1) WHERE x < 5;
SELECT 1 WHERE FALSE;
SELECT id FROM emp WHERE NULL;

-- Joins
SELECT * FROM emp, dept;
SELECT * FROM emp a JOIN emp b ON a.boss = b.id JOIN dept ON b.dept = dept.id;
SELECT * FROM emp LEFT JOIN dept ON emp.dept = dept.id AND dept.id > 1;
SELECT * FROM emp RIGHT JOIN dept ON emp.dept = dept.id;
SELECT * FROM emp FULL JOIN dept USING (id);
SELECT * FROM emp LEFT JOIN (SELECT id, 1 AS one, coalesce(title, '?') AS t FROM dept WHERE id > 1) d ON emp.dept = d.id;
SELECT * FROM (SELECT id, 1 AS one FROM emp WHERE id > 3) e FULL JOIN dept USING (id);
SELECT * FROM dept LEFT JOIN (emp a JOIN emp b ON a.boss = b.id) ON a.dept = dept.id;
SELECT * FROM dept LEFT JOIN (emp a CROSS JOIN odd) ON a.dept = dept.id;
SELECT * FROM emp SEMI JOIN dept ON emp.dept = dept.id ANTI JOIN dept d ON emp.id = d.id + 1;
SELECT * FROM emp LEFT JOIN dept ON TRUE;
SELECT * FROM emp JOIN dept ON emp.dept = dept.id AND EXISTS (SELECT 1 FROM emp x WHERE x.boss = emp.id);
SELECT * FROM emp LEFT JOIN dept ON emp.dept = dept.id AND dept.id IN (SELECT boss FROM emp);
SELECT count(*) FROM (SELECT 1) a, (SELECT 2) b, emp;
SELECT a.i, b.i FROM (SELECT range AS i FROM range(5000) LIMIT 3000) a JOIN (VALUES (10::BIGINT), (3500), (4000)) b(i) USING (i);
SELECT a.id, b.id FROM emp a ASOF JOIN emp b ON a.dept = b.dept AND a.id > b.id;
SELECT a.id, b.id FROM emp a ASOF LEFT JOIN emp b ON a.hired >= b.hired;
SELECT a.id, b.id FROM emp a ASOF LEFT JOIN emp b ON a.id + 1 <= b.id;

-- Lateral joins
SELECT id, y FROM emp, LATERAL (SELECT id + 1 AS y);
SELECT d.id, e.* FROM dept d, LATERAL (SELECT name, d.id FROM emp WHERE dept = d.id ORDER BY emp.id LIMIT 1) e;
SELECT d.id, e.* FROM dept d LEFT JOIN LATERAL (SELECT name, d.id AS same FROM emp WHERE dept = d.id) e ON TRUE;
SELECT d.id, e.n FROM dept d LEFT JOIN LATERAL (SELECT count(*) AS n FROM emp WHERE dept = d.id) e ON e.n > d.id;
SELECT y FROM (SELECT x + 1 AS z FROM (SELECT id * 2 AS x FROM emp)), LATERAL (SELECT z + 1 AS y);
SELECT id, i FROM emp, range(id) r(i);
SELECT id, x FROM emp, unnest(tags) u(x);

-- Aggregates
SELECT count(*), count(dept), count(DISTINCT dept), sum(salary), avg(tiny), min(name), sum(big) FROM emp;
SELECT 1 FROM (SELECT count(*) FROM emp);
SELECT count(*) FROM (SELECT sum(id) FROM emp WHERE FALSE);
SELECT 1 FROM emp HAVING count(*) > 1;
SELECT dept, sum(salary) / count(*) FROM emp GROUP BY dept HAVING max(id) > 2;
SELECT dept + 1, (dept + 1) * 2, count(*) FROM emp GROUP BY dept + 1 HAVING dept + 1 > 2;
SELECT 5 AS c, 'x' AS d, count(*) FROM emp GROUP BY c, d;
SELECT 5 AS c, count(*) FROM emp WHERE FALSE GROUP BY c;
SELECT DISTINCT dept, 2 FROM emp;
SELECT max(n) FROM (SELECT count(*) AS n FROM emp GROUP BY dept);
SELECT sum(id) FILTER (WHERE dept = 1), string_agg(name, ',' ORDER BY score DESC NULLS FIRST, id), list(DISTINCT dept ORDER BY dept), arg_max(name, id) FROM emp;
SELECT median(salary), quantile_cont(id, 0.25), quantile_disc(id, [0.1, 0.9]), percentile_cont(0.25) WITHIN GROUP (ORDER BY id DESC), var_pop(id) FROM emp;
SELECT list(id) FROM (SELECT id FROM emp ORDER BY id DESC);
SELECT (SELECT max(id) FROM dept) AS m, count(*) FROM emp GROUP BY m;

-- Grouping sets
SELECT dept, boss, count(*), grouping(dept, boss) FROM emp GROUP BY ROLLUP (dept, boss);
SELECT dept, dept + 1, sum(dept) FROM emp GROUP BY CUBE (dept, dept + 1);
SELECT dept, count(*) FROM emp WHERE id > 1 GROUP BY GROUPING SETS ((dept), (dept), ()) HAVING dept IS NULL OR dept > 1;
SELECT 'c' AS c, count(*) FROM emp GROUP BY ROLLUP (c);
SELECT a, b, grouping(a, b), count(*) FROM (SELECT dept AS a, dept AS b FROM emp) GROUP BY ROLLUP (a, b);
SELECT dept, rank() OVER (PARTITION BY grouping(dept) ORDER BY sum(id)) FROM emp GROUP BY ROLLUP (dept);

-- Windows
SELECT id, row_number() OVER (ORDER BY id DESC), dense_rank() OVER (ORDER BY dept), ntile(2) OVER (ORDER BY id), count(*) OVER () FROM emp;
SELECT id, lag(tiny, 1, 0) OVER w, lead(name, 2) OVER w, nth_value(id, 2) OVER w, last_value(dept IGNORE NULLS) OVER w FROM emp WINDOW w AS (ORDER BY id);
SELECT id, sum(id) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW), sum(id) OVER (ORDER BY dept GROUPS 1 PRECEDING EXCLUDE TIES) FROM emp;
SELECT id, count(*) OVER (ORDER BY hired RANGE INTERVAL 200 DAY PRECEDING), count(*) OVER (ORDER BY score RANGE BETWEEN 0.5 PRECEDING AND UNBOUNDED FOLLOWING), count(*) OVER (ORDER BY tiny RANGE 1 PRECEDING) FROM emp;
SELECT id, count(DISTINCT dept) FILTER (WHERE id > 1) OVER (PARTITION BY boss), list(id ORDER BY id DESC) OVER (PARTITION BY 1) FROM emp;
SELECT dept, sum(sum(id)) OVER (ORDER BY dept) FROM emp GROUP BY dept HAVING count(*) > 0;
SELECT id FROM emp QUALIFY row_number() OVER (PARTITION BY dept ORDER BY id) = 1;
SELECT * FROM (SELECT id, count(*) OVER () FROM emp) WHERE id > 3;
SELECT sum(n) OVER (ORDER BY n) FROM (SELECT row_number() OVER (ORDER BY id) AS n FROM emp);
SELECT DISTINCT ON (dept) dept, name FROM emp ORDER BY dept, id DESC;

-- Order and limits
SELECT name FROM emp ORDER BY dept DESC NULLS FIRST, id;
SELECT id AS dept, dept AS id FROM emp ORDER BY dept DESC;
SELECT 2 AS two, id FROM emp ORDER BY two, id DESC;
SELECT -id AS x FROM emp ORDER BY x LIMIT 2 OFFSET 1;
SELECT id FROM emp ORDER BY score, id OFFSET 2;
SELECT id FROM emp ORDER BY id LIMIT 0;
SELECT x + 1 FROM (SELECT id AS x FROM emp ORDER BY salary DESC, id LIMIT 3) ORDER BY 1;
SELECT * FROM (SELECT id FROM emp ORDER BY id DESC LIMIT 4) LIMIT 2;
SELECT * FROM (SELECT id FROM emp ORDER BY id LIMIT 4) WHERE id > 2;
SELECT dept, count(*) AS n FROM emp GROUP BY dept ORDER BY n DESC, dept;
SELECT id FROM emp ORDER BY (SELECT count(*) FROM emp e WHERE e.boss = emp.id), id;
SELECT count(*) FROM (SELECT * FROM emp WHERE id > 1) USING SAMPLE 3 ROWS;

-- Set operations
SELECT id FROM emp UNION ALL SELECT 1.5 UNION ALL SELECT NULL;
SELECT dept FROM emp UNION SELECT id FROM dept ORDER BY 1;
SELECT dept FROM emp EXCEPT ALL SELECT id FROM dept;
SELECT dept FROM emp INTERSECT ALL SELECT boss FROM emp;
SELECT id FROM emp EXCEPT (SELECT id FROM dept EXCEPT SELECT 2);
(SELECT id FROM emp ORDER BY id LIMIT 1) UNION ALL (SELECT id FROM emp ORDER BY id DESC LIMIT 1);
SELECT id, name FROM emp UNION ALL BY NAME SELECT title, id FROM dept;
SELECT id, id FROM emp UNION ALL SELECT 1, 2;

-- Subqueries
SELECT id, (SELECT title FROM dept WHERE id = emp.dept), EXISTS (SELECT 1 FROM emp e WHERE e.boss = emp.id) FROM emp;
SELECT dept IN (SELECT id FROM dept), id NOT IN (SELECT boss FROM emp), id > ALL (SELECT id FROM dept), id < ANY (SELECT id FROM dept), id <> ANY (SELECT 1) FROM emp;
SELECT id FROM emp WHERE (dept, boss) IN (SELECT id, 1 FROM dept);
SELECT id FROM emp WHERE salary > (SELECT avg(salary) FROM emp e WHERE e.dept = emp.dept);
SELECT id, (SELECT count(*) FROM emp e WHERE e.boss = emp.id), (SELECT emp.id), (SELECT sum(e.id + emp.id) FROM emp e) FROM emp;
SELECT x, (SELECT max(id) FROM dept WHERE id < x) FROM (SELECT id + 1 AS x FROM emp);
SELECT dept, (SELECT title FROM dept d WHERE d.id = emp.dept) FROM emp GROUP BY dept HAVING count(*) > (SELECT count(*) FROM dept d WHERE d.id > emp.dept + 1);
SELECT id FROM dept d WHERE EXISTS (SELECT 1 FROM emp WHERE dept = d.id AND EXISTS (SELECT 1 FROM emp e WHERE e.boss = emp.id AND e.dept >= d.id));
SELECT id, (SELECT max(x) FROM (SELECT emp.id AS x FROM dept)) FROM emp;
SELECT id, (SELECT 1 FROM (SELECT count(*) FROM dept WHERE dept.id = emp.id)) FROM emp;
SELECT id FROM emp info WHERE EXISTS (SELECT 1 FROM emp e WHERE e.info.a = e.id);
SELECT (SELECT max(id) FROM dept) BETWEEN id AND 4 FROM emp;

-- CTEs
WITH a AS (SELECT id, id FROM emp), b AS (SELECT * FROM a) SELECT * FROM a, b;
WITH emp AS (SELECT id + 1 AS id FROM main.emp) SELECT * FROM emp;
WITH a AS (SELECT 1 AS x) SELECT * FROM a, (WITH a AS (SELECT 2 AS x) SELECT * FROM a) b;
WITH a AS NOT MATERIALIZED (FROM dept) SELECT (SELECT count(*) FROM dept b FULL JOIN dept c USING (id) WHERE c.id > a.id) FROM a;
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 5) SELECT * FROM r, r s;
WITH RECURSIVE up AS (SELECT id, boss FROM emp WHERE id = 5 UNION SELECT e.id, e.boss FROM up JOIN emp e ON e.id = up.boss) SELECT * FROM up;

-- Fences in odd places
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT m FROM (SELECT n * 2 AS m FROM r WHERE n < 99) WHERE m <> 16) FROM r;
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL (WITH s AS (SELECT n + 1 AS n FROM r) SELECT n FROM s WHERE n < 4)) FROM r;
SELECT id, (SELECT max(m) FROM (SELECT e.id * 2 AS m FROM emp e WHERE e.boss = emp.id) WHERE m > 4) FROM emp;
SELECT id FROM emp WHERE id IN (SELECT e.id * 2 FROM emp e WHERE e.id <= emp.id);
SELECT * FROM dept d, LATERAL (SELECT id * 2 AS m FROM emp WHERE dept = d.id) WHERE m > 2;
SELECT * FROM (SELECT id * 2 AS m FROM (FROM emp WHERE id > 1 ORDER BY score, id LIMIT 3)) WHERE m > 2;

-- Rows that are made up
VALUES (1, 'a'), (2.5, NULL);
SELECT * FROM (VALUES (1)) v(x) WHERE x > 0;
SELECT * FROM range(1, 10, 3), generate_series(2, 1, -1);
SELECT * FROM generate_series(DATE '2020-01-01', DATE '2020-01-03', INTERVAL 1 DAY);
SELECT id, unnest(tags), unnest([7, 8, 9]) + 1 FROM emp;
SELECT count(*) FROM (SELECT unnest(tags) FROM emp);
UNPIVOT (SELECT id, dept, boss FROM emp) ON dept, boss;
SELECT * FROM (SELECT dept, boss, id FROM emp) PIVOT (sum(id) FOR dept IN (1, 2));
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3), known AS MATERIALIZED (FROM dept WHERE EXISTS (FROM emp SEMI JOIN r ON n = id)) SELECT id FROM emp WHERE EXISTS (FROM known s WHERE s.id = emp.dept);
