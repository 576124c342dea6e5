package dev.surety.sql.bind;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.core.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** The step of a {@link Relation} that orders and cuts its rows. Its expressions are the keys. */
final class Sorting implements Step.Operation {
  static final Sorting UNCUT = new Sorting(0, null);

  private final long offset;
  @Nullable private final Long limit;

  Sorting(long offset, @Nullable Long limit) {
    this.offset = offset;
    this.limit = limit;
  }

  /** The one cut that leaves what this one and then the next would. */
  Sorting then(Sorting next) {
    long skipped = offset + next.offset < 0 ? Long.MAX_VALUE : offset + next.offset;
    if (limit == null) {
      return new Sorting(skipped, next.limit);
    }
    long left = Math.max(0, limit - next.offset);
    return new Sorting(skipped, next.limit == null ? left : Math.min(left, next.limit));
  }

  @Override
  public From bind(Step.Site site) {
    From from = site.input(0);
    ExprBinder binder = new ExprBinder(site.context, from.scope, "an order");
    List<Assignment> computed = new ArrayList<>();
    List<SortKey> keys = new ArrayList<>();
    for (Node order : site.expressions()) {
      Term key = binder.read(order.node("expression"));
      if (!(key.expr() instanceof Column) || !from.plan.columns().contains(key.expr())) {
        computed.add(site.context.session.assign("key", key));
        key = Term.of(computed.get(computed.size() - 1).column());
      }
      keys.add(ExprBinder.sortKey(order, key.expr()));
    }
    if (computed.isEmpty()) {
      return new From(new Sort(from.plan, keys, offset, limit, site.position), from.scope);
    }
    List<Assignment> kept = Lists.map(from.plan.columns(), Assignment::keep);
    Rel keyed = new Project(from.plan, Lists.concat(kept, computed));
    return new From(
        new Project(new Sort(keyed, keys, offset, limit, site.position), kept), from.scope);
  }
}
