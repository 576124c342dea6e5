package dev.surety.core.change;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Disjoint;
import dev.surety.core.contract.MaxRows;
import dev.surety.core.contract.References;
import dev.surety.core.contract.RowCondition;
import dev.surety.core.contract.SameCount;
import dev.surety.core.contract.Unique;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import java.util.List;
import java.util.Optional;

/**
 * The rows on which a clause must be tested after a change, given that it held before. The clause
 * holds of the whole table just if it holds of these.
 */
public final class Suspects {
  private final Inputs inputs;
  private final Bags bags;

  public Suspects(Inputs inputs, Bags bags) {
    this.inputs = inputs;
    this.bags = bags;
  }

  /**
   * The rows to test, unless they are the whole table. The subject, and any table that the clause
   * names, must be inputs.
   */
  public Optional<Bag> of(Clause clause, Table subject) {
    BagChange change = inputs.change(subject);
    if (clause instanceof References) {
      return children((References) clause, subject);
    }
    if (clause instanceof SameCount) {
      return Optional.empty();
    }
    // What remains can be broken only by gaining a row.
    Bag inserted = change.inserted();
    if (clause instanceof RowCondition || inserted.isEmpty()) {
      return Optional.of(inserted);
    }
    if (clause instanceof MaxRows) {
      return Optional.empty();
    }
    List<Expr> key = clause instanceof Unique ? ((Unique) clause).key() : ((Disjoint) clause).key();
    List<Integer> plain = Lists.filter(positions(key, subject), at -> at >= 0);
    if (plain.isEmpty()) {
      return Optional.empty();
    }
    if (clause instanceof Unique
        && clause.where().equals(Literal.TRUE)
        && plain.size() == key.size()) {
      // A deleted row had its key alone, so no row that stays can clash with the one that took it.
      Bag fresh = bags.stored(bags.unmatched(inserted, change.deleted(), plain));
      return Optional.of(
          bags.union(
              withKeysOf(fresh, plain, subject, plain), bags.unmatched(inserted, fresh, plain)));
    }
    return Optional.of(withKeysOf(inserted, plain, subject, plain));
  }

  /** The new rows, and those whose parent's key was deleted and not put back. */
  private Optional<Bag> children(References clause, Table subject) {
    Bag inserted = inputs.change(subject).inserted();
    BagChange parents = inputs.change(clause.target());
    if (inserted.isEmpty() && parents.deleted().isEmpty()) {
      return Optional.of(Bag.EMPTY);
    }
    List<Integer> own = positions(clause.key(), subject);
    List<Integer> target = positions(clause.targetKey(), clause.target());
    boolean computed = own.contains(-1) || target.contains(-1);
    if (clause.target() == subject || (computed && !parents.deleted().isEmpty())) {
      return Optional.empty();
    }
    if (parents.deleted().isEmpty()) {
      return Optional.of(inserted);
    }
    Bag lost = bags.unmatched(parents.deleted(), parents.inserted(), target);
    Bag orphans = bags.stored(withKeysOf(lost, target, subject, own));
    return Optional.of(bags.union(orphans, bags.unmatched(inserted, orphans, own)));
  }

  private Bag withKeysOf(Bag rows, List<Integer> theirKey, Table table, List<Integer> itsKey) {
    return Restriction.of(KeySet.of(bags.pick(rows, theirKey), bags), itsKey)
        .rowsOf(table, inputs, bags);
  }

  private static List<Integer> positions(List<Expr> key, Table table) {
    return Lists.map(key, table.columns()::indexOf);
  }
}
