package dev.surety.benchmarks.soak;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import java.util.List;

/** The SQL of a column or an expression, and the kind of its values. */
final class Term {
  final String sql;
  final Kind kind;

  Term(String sql, Kind kind) {
    this.sql = sql;
    this.kind = kind;
  }

  static List<Term> of(List<Column> columns) {
    return Lists.map(columns, each -> new Term(each.name(), Kind.of(each.type()).orElseThrow()));
  }

  static List<Term> ofKind(List<Term> terms, Kind kind) {
    return Lists.filter(terms, term -> term.kind == kind);
  }

  static String list(List<Term> terms) {
    return String.join(", ", Lists.map(terms, Term::toString));
  }

  @Override
  public String toString() {
    return sql;
  }
}
