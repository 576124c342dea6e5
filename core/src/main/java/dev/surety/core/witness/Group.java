package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.annotation.Nullable;

/** The rows that one aggregate value is computed from: a group, a whole table or a window frame. */
final class Group {
  /** How many different members are described, to show that there cannot be so many. */
  private static final int MAX_COUNTED = 4;

  /** The relation whose node evaluates the aggregates. */
  final Relation owner;

  final Relation input;

  /** That this describes a real group. Every statement about it rests on this. */
  final Term valid;

  /** A member, unless the group is empty. */
  final Row first;

  final Term nonEmpty;
  final Term size;

  private final Object symbol;
  private final List<Term> key;
  private final Function<Row, Term> contains;
  private final Consumer<Row> onWitness;
  private final Map<Row, Term> membership = new HashMap<>();
  private final Set<Term> asked = new HashSet<>();
  private final List<Row> counted = new ArrayList<>();

  /**
   * The symbol and the key must determine which rows it contains. {@code member} is one of them
   * unless there is none, if such a row is at hand; {@code onWitness} is told of each member that
   * is described later.
   */
  Group(
      Relation owner,
      Relation input,
      Object symbol,
      List<Term> key,
      Term valid,
      Function<Row, Term> contains,
      @Nullable Chosen member,
      Consumer<Row> onWitness) {
    this.owner = owner;
    this.input = input;
    this.symbol = symbol;
    this.key = key;
    this.valid = valid.and(owner.live());
    this.contains = contains;
    this.onWitness = onWitness;
    this.first = member != null ? member.row : input.skolem(List.of(symbol, "first"), key);
    this.nonEmpty = member != null ? member.found : first.exists().and(contains.apply(first));
    this.size = owner.formula.apply(List.of(symbol, "size"), "size", TermSort.INT, key);
    state(size.ge(0).and(nonEmpty.eq(size.ge(1))));
    forEachMember(row -> size.ge(row.isSameRow(first).ite(Term.of(1), Term.of(2))));
  }

  Term has(Row row) {
    Term has = membership.get(row);
    if (has == null) {
      has = row.exists().and(contains.apply(row));
      membership.put(row, has);
    }
    return has;
  }

  void state(Term truth) {
    owner.formula.axiom(valid.implies(truth));
  }

  void forEachMember(Function<Row, Term> statement) {
    owner.encoding.agenda.forAll(input, row -> state(has(row).implies(statement.apply(row))));
  }

  /** A number that depends on the group alone. */
  Term number(Object name) {
    return owner.formula.apply(List.of(symbol, name), "total", TermSort.INT, key);
  }

  /** A value that depends on the group alone. */
  Symbolic unknown(Column column) {
    return TypeTerms.unknown(
        owner.formula, List.of(symbol, column), column.name(), ValueSet.any(column.type()), key);
  }

  /** A row that is chosen for this group and the purpose that {@code name} stands for. */
  Row witness(Object name) {
    Row row = input.skolem(List.of(symbol, name), key);
    onWitness.accept(row);
    return row;
  }

  /** A member that meets the condition and that no other such member beats, if any meets it. */
  Chosen best(Object name, Function<Row, Term> condition, BiFunction<Row, Row, Term> beats) {
    Row row = witness(name);
    Term found = has(row).and(condition.apply(row));
    forEachMember(
        other -> condition.apply(other).implies(found.and(beats.apply(other, row).not())));
    return new Chosen(row, found);
  }

  boolean isCounted() {
    return !counted.isEmpty();
  }

  /**
   * That some member meets a condition. The member itself is described only when the passes get to
   * it.
   */
  Term hasAny(Object name, Function<Row, Term> condition) {
    Term any = owner.formula.apply(List.of(symbol, name), "any", TermSort.BOOL, key);
    if (asked.add(any)) {
      forEachMember(row -> condition.apply(row).implies(any));
      state(any.implies(nonEmpty));
      owner.encoding.agenda.later(
          2,
          () -> {
            Row row = witness(List.of(name, "any"));
            state(any.implies(has(row).and(condition.apply(row))));
          });
    }
    return any;
  }

  /** Describes a few different members, as far as the size says there are. */
  void countMembers() {
    if (!counted.isEmpty()) {
      return;
    }
    counted.add(first);
    owner.encoding.agenda.later(1, this::countAnother);
    for (int i = 2; i < MAX_COUNTED; i++) {
      owner.encoding.agenda.later(Agenda.DEEPEST, this::countAnother);
    }
  }

  private void countAnother() {
    // Which rows differ from the others depends on the first, so it is among the arguments.
    Row next = input.skolem(List.of(symbol, counted.size()), Lists.concat(key, first.identity()));
    onWitness.accept(next);
    state(
        size.gt(counted.size())
            .implies(has(next).and(Term.any(Lists.map(counted, next::isSameRow)).not())));
    counted.add(next);
  }

  /** A member, if there is one of the kind that was asked for. */
  static final class Chosen {
    final Row row;
    final Term found;

    Chosen(Row row, Term found) {
      this.row = row;
      this.found = found;
    }
  }
}
