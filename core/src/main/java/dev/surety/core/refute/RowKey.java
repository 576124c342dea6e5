package dev.surety.core.refute;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/** Reads the operands of a clause from the rows that it speaks of. */
final class RowKey {
  private final QuickCheck.Reader where;
  private final List<QuickCheck.Reader> parts;
  private final List<Expr> operands;

  private RowKey(QuickCheck.Reader where, List<QuickCheck.Reader> parts, List<Expr> operands) {
    this.where = where;
    this.parts = parts;
    this.operands = operands;
  }

  /** Null if that takes the engine. */
  @Nullable
  static RowKey of(Table table, Expr where, List<Expr> operands) {
    QuickCheck check = new QuickCheck(table.columns());
    QuickCheck.Reader scope = check.compile(where);
    List<QuickCheck.Reader> parts = check.compile(operands);
    return scope == null || parts == null ? null : new RowKey(scope, parts, operands);
  }

  boolean speaksOf(List<Literal> row) {
    return where.isTrue(row);
  }

  List<Literal> read(List<Literal> row) {
    List<Literal> key = new ArrayList<>(parts.size());
    for (QuickCheck.Reader part : parts) {
      key.add(part.read(row));
    }
    return key;
  }

  /** The columns of the operands. */
  List<Column> columns() {
    return Lists.flatMap(operands, Plans::columnsOf);
  }

  /** Whether two keys are equal just when DuckDB finds them so. */
  boolean isExact() {
    return operands.stream()
        .map(Expr::type)
        .allMatch(type -> type.equalMeansIdentical() && !type.is(Type.Kind.OTHER));
  }
}
