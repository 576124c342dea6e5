# This project is wrong on purpose. `surety check examples/mistakes` shows how.
sources:
  orders:
    columns:
      id: BIGINT NOT NULL
      customer: BIGINT NOT NULL
      qty: INTEGER NOT NULL
      total: DECIMAL(10,2) NOT NULL
    requires:
      - unique(id)
  customers:
    columns:
      id: BIGINT NOT NULL
      city: VARCHAR NOT NULL
    requires:
      - unique(id)

models:
  located:
    ensures:
      - unique(id)
      - not_null(city)
