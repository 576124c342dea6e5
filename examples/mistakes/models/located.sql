SELECT o.id, c.city, o.total / o.qty AS unit
FROM orders o
LEFT JOIN customers c ON o.customer = c.id
