sources:
  orders:
    path: data/orders.csv
    columns:
      id: BIGINT NOT NULL
      qty: BIGINT
      total: BIGINT
    requires:
      - unique(id)

models:
  unit_prices: # its SQL is in models/unit_prices.sql
    requires:
      orders:
        - qty > 0
        - total >= 0
    ensures:
      - unit >= 0
      - unique(id)
