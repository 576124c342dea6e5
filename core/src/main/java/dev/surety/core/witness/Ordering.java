package dev.surety.core.witness;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.SortKey;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rows of a relation numbered from 1 within their partitions, with ties in some one order. */
final class Ordering {
  private final Relation owner;
  private final Relation input;
  private final List<Expr> partition;
  private final List<SortKey> order;
  private final boolean noTies;

  /** Names the sizes of partitions, which all windows over the same rows and partitioning share. */
  private final Object partitionSymbol;

  /** Names the ranks, which those that also have the same order share. */
  private final Object orderSymbol;

  /** Names the positions, which are shared only where there are no ties. */
  private final Object positionSymbol;

  private final Set<Row> numbered = new HashSet<>();
  private final Set<Row> ranked = new HashSet<>();
  private final Set<Row> neighbours = new HashSet<>();

  Ordering(Relation owner, Relation input, List<Expr> partition, List<SortKey> order) {
    this.owner = owner;
    this.input = input;
    this.partition = partition;
    this.order = order;
    Encoding encoding = owner.encoding;
    SameRows base = SameRows.under(input);
    List<Expr> keys = Lists.concat(partition, Lists.map(order, SortKey::value));
    boolean comparable =
        keys.stream().allMatch(SameRows::isRepeatable)
            && base.relation().place.outer == owner.place.outer;
    partitionSymbol =
        comparable
            ? encoding.symbol(base.relation().symbol, Lists.map(partition, base::rename))
            : owner.symbol;
    orderSymbol = encoding.symbol(partitionSymbol, Lists.map(order, key -> key.map(base::rename)));
    noTies = encoding.facts.of(input.place.node).isKey(keys);
    positionSymbol = noTies ? orderSymbol : owner.symbol;
  }

  /** Whether no two rows of a partition can be peers. */
  boolean hasNoTies() {
    return noTies;
  }

  Object partitionSymbol() {
    return partitionSymbol;
  }

  /** Terms that are equal for rows of one partition. */
  List<Term> partitionOf(Row row) {
    return Lists.concat(owner.context(), owner.key(row, partition));
  }

  Term samePartition(Row first, Row second) {
    return Row.equal(partitionOf(first), partitionOf(second));
  }

  Term size(Row row) {
    return owner.formula.apply(
        List.of(partitionSymbol, "size"), "size", TermSort.INT, partitionOf(row));
  }

  Term position(Row row) {
    Term position = rawPosition(row);
    if (numbered.add(row)) {
      owner.formula.axiom(row.exists().implies(position.between(Term.of(1), size(row))));
      Keys.state(
          row,
          List.of(positionSymbol, "at"),
          Term.TRUE,
          Lists.concat(partitionOf(row), List.of(position)));
      owner.encoding.agenda.forAll(
          input,
          other -> {
            if (other != row) {
              owner.formula.axiom(precedes(row, other).implies(position.lt(position(other))));
            }
          });
    }
    return position;
  }

  private Term rawPosition(Row row) {
    return owner.formula.apply(
        List.of(positionSymbol, "position"),
        "position",
        TermSort.INT,
        Lists.concat(owner.context(), row.identity()));
  }

  /** Whether the partition of a row has such a position. */
  Term reaches(Row row, Term position) {
    return position.between(Term.of(1), size(row));
  }

  /** The row at a position of another row's partition, if it {@link #reaches} so far. */
  Row at(Row row, Term position) {
    Row there =
        input.skolem(
            List.of(positionSymbol, "at"), Lists.concat(partitionOf(row), List.of(position)));
    neighbours.add(there);
    owner.formula.axiom(
        row.exists()
            .and(reaches(row, position))
            .implies(
                Term.all(there.exists(), samePartition(row, there), position(there).eq(position))));
    return there;
  }

  /** The rows at one position of the partitions described so far. */
  List<Row> leaders(long position) {
    return Lists.map(
        Lists.filter(input.candidates(), row -> !neighbours.contains(row)),
        row -> at(row, Term.of(position)));
  }

  /** The position of the first row that ties with this one: its rank. */
  Term firstPeer(Row row) {
    return rank(row, "firstPeer");
  }

  Term lastPeer(Row row) {
    return rank(row, "lastPeer");
  }

  Term denseRank(Row row) {
    return rank(row, "dense");
  }

  private Term rank(Row row, String name) {
    if (ranked.add(row)) {
      stateRanks(row);
    }
    return rawRank(row, name);
  }

  private Term rawRank(Row row, String name) {
    return owner.formula.apply(
        List.of(orderSymbol, name),
        name,
        TermSort.INT,
        Lists.concat(partitionOf(row), peerKey(row)));
  }

  private void stateRanks(Row row) {
    Term first = rawRank(row, "firstPeer");
    Term last = rawRank(row, "lastPeer");
    Term dense = rawRank(row, "dense");
    Term alone = noTies ? first.eq(last).and(dense.eq(first)) : Term.TRUE;
    owner.formula.axiom(
        row.exists()
            .implies(
                Term.all(
                    first.ge(1),
                    position(row).between(first, last),
                    last.le(size(row)),
                    dense.between(Term.of(1), first),
                    dense.eq(1).eq(first.eq(1)),
                    alone)));
    if (!neighbours.contains(row) && row.depth() == 0) {
      owner.formula.axiom(
          row.exists()
              .implies(Term.all(arePeers(row, at(row, first)), arePeers(row, at(row, last)))));
    }
    owner.encoding.agenda.forAll(
        input,
        other ->
            owner.formula.axiom(
                precedes(row, other)
                    .implies(last.lt(firstPeer(other)).and(dense.lt(denseRank(other))))));
  }

  private List<Term> peerKey(Row row) {
    return owner.key(row, Lists.map(order, SortKey::value));
  }

  Term arePeers(Row first, Row second) {
    return Row.equal(peerKey(first), peerKey(second));
  }

  private Term precedes(Row first, Row second) {
    return Term.all(
        first.exists(),
        second.exists(),
        samePartition(first, second),
        isBefore(owner, order, first, second));
  }

  /** That one row sorts strictly before another. Nothing is said of nested values' order. */
  static Term isBefore(Relation owner, List<SortKey> order, Row first, Row second) {
    Term before = Term.FALSE;
    for (int i = order.size() - 1; i >= 0; i--) {
      SortKey key = order.get(i);
      Symbolic one = owner.evaluated(first, key.value());
      Symbolic other = owner.evaluated(second, key.value());
      Term byValue =
          key.descending() ? one.value().gt(other.value()) : one.value().lt(other.value());
      Term byNull = key.nullsFirst() ? one.isNull() : other.isNull();
      Term decides =
          key.value().type().isNested()
              ? Term.FALSE
              : one.isNull().or(other.isNull()).ite(byNull, byValue);
      before = one.sameAs(other).ite(before, decides);
    }
    return before;
  }
}
