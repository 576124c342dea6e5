package dev.surety.core.rewrite;

import dev.surety.core.function.Catalogue;
import dev.surety.core.function.Determinism;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.PlanRewriter;
import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;

/** Puts one instant in place of the clock, so that several queries agree on the time. */
public final class StoppedClock extends PlanRewriter {
  private final Literal now;
  private final Literal todayInUtc;

  public StoppedClock(Instant instant, String zone) {
    long micros = instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
    this.now = Literal.of(Type.timestampTz(zone), micros);
    this.todayInUtc =
        Literal.of(Type.DATE, LocalDate.ofInstant(instant, ZoneOffset.UTC).toEpochDay());
  }

  /** Whether the value of an expression may differ between two runs on the same rows. */
  public static boolean varies(Expr expr) {
    return Catalogue.determinism(expr) != Determinism.PURE
        || expr.operands().stream().anyMatch(StoppedClock::varies);
  }

  /** Whether a plan reads the clock, or something else that is fixed only for one run. */
  public static boolean isReadBy(Rel plan) {
    Set<Determinism> found = EnumSet.noneOf(Determinism.class);
    for (Expr expr : Lists.flatMap(Plans.nodes(plan), Rel::expressions)) {
      Plans.forEachExpr(expr, each -> found.add(Catalogue.determinism(each)));
    }
    return found.contains(Determinism.PER_RUN);
  }

  @Override
  protected Expr expression(Expr original, Expr rewritten) {
    if (Catalogue.determinism(rewritten) != Determinism.PER_RUN) {
      return rewritten;
    }
    Type type = rewritten.type();
    if (Exprs.isCall(rewritten, "age")) {
      Expr since = rewritten.operands().get(0);
      // DuckDB takes the age of a time without a zone from the day in UTC.
      Expr today = since.type().is(Type.Kind.TIMESTAMPTZ) ? Cast.to(Type.DATE, now) : todayInUtc;
      return Call.of("age", type, Cast.to(since.type(), today), since);
    }
    if (type.sql().equals("TIME")) {
      return Cast.to(type, Cast.to(Type.TIMESTAMP, now));
    }
    return type.isTemporal() || type.sql().equals("TIME WITH TIME ZONE")
        ? Cast.to(type, now)
        : rewritten;
  }
}
