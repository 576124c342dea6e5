package dev.surety.sql.bind;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Cte;
import dev.surety.core.plan.CteScan;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Plans;
import java.util.List;

/** Bound rows that many may read, each in columns of its own, under the same names. */
final class SharedRows {
  private final Cte cte;
  private final Scope scope;
  private final List<Term> terms;

  SharedRows(From from, Session session) {
    this.cte = new Cte(Projections.nameOf(from.scope), from.plan);
    this.scope = from.scope;
    this.terms = Lists.map(from.plan.columns(), session::term);
  }

  From read(Session session) {
    List<Column> own = cte.plan().columns();
    List<Column> fresh =
        Lists.zip(own, terms, (column, term) -> session.assign(column.name(), term).column());
    return new From(new CteScan(cte, fresh), scope.over(Plans.pair(own, fresh)));
  }
}
