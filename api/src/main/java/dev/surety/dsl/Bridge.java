package dev.surety.dsl;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.parse.DuckDbOracle;
import dev.surety.internal.dsl.FrameAccess;
import dev.surety.internal.dsl.FramePlan;
import dev.surety.internal.text.Snippet;
import dev.surety.sql.bind.BuiltPlan;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.util.List;
import javax.annotation.Nullable;

/** This package's side of {@link FrameAccess}. */
final class Bridge extends FrameAccess {
  /** One for all frames, which are never closed. It opens DuckDB at its first question. */
  static final SqlReader READER = new SqlReader(new DuckDbOracle());

  @Override
  protected Frame newFrame(Table table, String name, Environment environment) {
    return new Frame(Site.run(site -> READER.scan(site, table, name, environment)));
  }

  @Override
  protected FramePlan planOf(Frame frame) {
    BuiltPlan built = Site.run(site -> frame.relation().plan());
    List<Object> sites = built.origins();
    Snippet places =
        new Snippet(" ".repeat(sites.size() - 1), at -> ((Site) sites.get(at)).location());
    return new FramePlan(built.plan(), places);
  }

  @Override
  protected Literal literalOf(@Nullable Object value) {
    return Literals.of(value);
  }

  @Override
  protected Snippet textOf(Clause clause) {
    if (clause.values().stream().anyMatch(value -> value.syntax().hasSubquery())) {
      throw clause.site().unsupported("a subquery in a clause");
    }
    return new Snippet(clause.toString(), offset -> clause.site().location());
  }

  @Override
  protected void checkOn(Clause clause, Frame subject) {
    List<Expression> values = clause.values();
    if (!values.isEmpty()) {
      subject.select(values);
    }
  }
}
