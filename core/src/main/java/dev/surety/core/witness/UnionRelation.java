package dev.surety.core.witness;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** UNION ALL. A handle is the number of a branch, then one handle that any branch fits into. */
final class UnionRelation extends Relation {
  private final List<Relation> branches;
  private final int width;

  UnionRelation(Place place, List<Relation> branches) {
    super(place);
    this.branches = branches;
    this.width = 1 + branches.stream().mapToInt(Relation::width).max().orElse(0);
  }

  @Override
  int width() {
    return width;
  }

  /** The row of each branch that this may be, by the condition that it is. */
  private Map<Term, Row> alternatives(Row row) {
    Map<Term, Row> alternatives = new LinkedHashMap<>();
    for (int i = 0; i < branches.size(); i++) {
      Term chosen = row.handle().get(0).eq(i);
      if (chosen != Term.FALSE) {
        alternatives.put(chosen, inBranch(row, branches.get(i)));
      }
    }
    return alternatives;
  }

  private static Row inBranch(Row row, Relation branch) {
    return branch.row(row.handle().subList(1, 1 + branch.width()));
  }

  @Override
  Term exists(Row row) {
    return Term.any(
        Lists.map(
            alternatives(row).entrySet(), each -> each.getKey().and(each.getValue().exists())));
  }

  @Override
  List<Term> identity(Row row) {
    Term tag = row.handle().get(0);
    List<Term> identity = new ArrayList<>(List.of(tag));
    for (int i = 0; i < branches.size(); i++) {
      identity.addAll(Row.masked(tag.eq(i), inBranch(row, branches.get(i)).identity()));
    }
    return identity;
  }

  @Override
  Symbolic value(Row row, Column column) {
    Symbolic value = null;
    for (Map.Entry<Term, Row> each : alternatives(row).entrySet()) {
      Symbolic own = each.getValue().value(indexOf(column));
      value = value == null ? own : own.when(each.getKey(), value);
    }
    return value != null ? value : TypeTerms.constant(formula, Literal.nullOf(column.type()));
  }

  @Override
  List<Row> construct() {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      List<Term> padding = Collections.nCopies(width - 1 - branches.get(i).width(), Term.of(0));
      for (Row each : branches.get(i).candidates()) {
        rows.add(row(Lists.concat(List.of(Term.of(i)), each.handle(), padding)));
      }
    }
    return rows;
  }

  /** One way: the first that each branch has. */
  @Override
  List<Origin> origins(Row row, Table table) {
    Origin result = null;
    for (int i = 0; i < branches.size(); i++) {
      Term chosen = row.handle().get(0).eq(i);
      List<Origin> own = branches.get(i).origins(inBranch(row, branches.get(i)), table);
      if (!own.isEmpty()) {
        result = result == null ? own.get(0).onlyIf(chosen) : own.get(0).when(chosen, result);
      }
    }
    return result == null ? List.of() : List.of(result);
  }
}
