SELECT id, total // qty AS unit
FROM orders
WHERE total > 50
ORDER BY id
