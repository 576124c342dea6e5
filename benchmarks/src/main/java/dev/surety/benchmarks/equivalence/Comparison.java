package dev.surety.benchmarks.equivalence;

import dev.surety.core.plan.Assignment;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Project;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Sort;
import dev.surety.duckdb.QuerySession;
import dev.surety.sql.write.SqlWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.annotation.Nullable;

/** Runs a query as its author wrote it and as its plan is written, and judges the two answers. */
final class Comparison {
  /** How two answers relate. */
  enum Outcome {
    /** The same rows, in the same order. */
    IDENTICAL,
    /** The same but for rounding in doubles, and for an order that the query leaves open. */
    EQUIVALENT,
    /** Neither has a row, so only the types were compared. */
    EMPTY,
    OTHER_TYPES,
    OTHER_ROWS,
    /** The query could not be read, or one form of it raised. */
    FAILED;

    boolean isDifference() {
      return this == OTHER_TYPES || this == OTHER_ROWS || this == FAILED;
    }
  }

  private final Connection connection;

  Comparison(Connection connection) {
    this.connection = connection;
  }

  Outcome compare(String sql, Rel plan) throws SQLException {
    Answer original = Answer.of(connection, sql);
    Answer written = run(plan);
    if (!original.types().equals(written.types())) {
      return Outcome.OTHER_TYPES;
    }
    if (original.rows().equals(written.rows())) {
      return original.rows().isEmpty() ? Outcome.EMPTY : Outcome.IDENTICAL;
    }
    return original.rows().size() == written.rows().size() && agree(plan, original, written)
        ? Outcome.EQUIVALENT
        : Outcome.OTHER_ROWS;
  }

  private boolean agree(Rel plan, Answer original, Answer written) throws SQLException {
    Sort sort = topSort(plan);
    if (sort == null) {
      return Answer.isSubBag(original.rows(), written.rows());
    }
    List<Assignment> keys = Lists.map(sort.expressions(), key -> Assignment.named("key", key));
    List<List<Object>> all = run(uncut(plan, keys)).rows();
    int offset = Math.toIntExact(sort.offset());
    return isWindowOf(original, all, offset) && isWindowOf(written, all, offset);
  }

  /**
   * Whether an answer is what some way of breaking ties puts at its positions.
   *
   * @param all the sorted rows before any LIMIT, each followed by its sort keys
   */
  private static boolean isWindowOf(Answer answer, List<List<Object>> all, int offset) {
    int width = answer.types().size();
    List<List<Object>> keys = Lists.map(all, row -> row.subList(width, row.size()));
    int last = offset + answer.rows().size();
    int start = 0;
    while (start < Math.min(last, all.size())) {
      int end = start + 1;
      while (end < all.size() && Answer.isClose(keys.get(start), keys.get(end))) {
        end++;
      }
      List<List<Object>> tied = Lists.map(all.subList(start, end), row -> row.subList(0, width));
      int from = Math.max(start - offset, 0);
      int to = Math.max(Math.min(end, last) - offset, from);
      if (!Answer.isSubBag(answer.rows().subList(from, to), tied)) {
        return false;
      }
      start = end;
    }
    return last <= all.size();
  }

  @Nullable
  private static Sort topSort(Rel plan) {
    if (plan instanceof Project) {
      return topSort(((Project) plan).input());
    }
    return plan instanceof Sort ? (Sort) plan : null;
  }

  /** The plan without its last LIMIT and OFFSET, and with the sort keys as further columns. */
  private static Rel uncut(Rel plan, List<Assignment> keys) {
    if (plan instanceof Project) {
      Project project = (Project) plan;
      List<Assignment> kept = Lists.map(keys, key -> Assignment.keep(key.column()));
      return new Project(uncut(project.input(), keys), Lists.concat(project.assignments(), kept));
    }
    Sort sort = (Sort) plan;
    List<Column> columns = sort.columns();
    return new Project(
        new Sort(sort.input(), sort.order(), 0, null, Expr.NOWHERE),
        Lists.concat(Lists.map(columns, Assignment::keep), keys));
  }

  private Answer run(Rel plan) throws SQLException {
    return QuerySession.query(connection, SqlWriter.duckDb().query(plan), Answer::new);
  }
}
