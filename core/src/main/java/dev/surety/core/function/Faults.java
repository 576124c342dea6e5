package dev.surety.core.function;

import dev.surety.core.contract.FaultKind;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Exprs;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The common shapes of a {@link Fault} on which DuckDB itself raises. */
public final class Faults {
  private Faults() {}

  /** One that any operands may cause, for all that is known. */
  public static Fault unknown(FaultKind kind) {
    return unless(kind, operands -> false, site -> Term.FALSE, Optional::empty);
  }

  /** One that operands known to be safe do not cause, and that any others may. */
  public static Fault unless(
      FaultKind kind,
      Predicate<List<ValueSet>> safeSets,
      Function<Site, Term> safeTerms,
      Supplier<Optional<Expr>> condition) {
    return new Fault(
        kind,
        false,
        safeSets.negate(),
        site -> safeTerms.apply(site).not().and(site.opaqueCondition(kind.label())),
        condition);
  }

  /** One that is raised just where an integer operand of the call lies outside a range. */
  public static Fault outside(FaultKind kind, Call call, int operand, Range allowed) {
    return new Fault(
        kind,
        false,
        operands -> !Operands.liesIn(operands.get(operand), allowed),
        site -> Operands.liesIn(site, operand, allowed).not(),
        () -> Optional.of(whereNoneIsNull(call, isOutside(call.operand(operand), allowed))));
  }

  /** That a number lies outside a range, of which its type holds at least a part. */
  public static Expr isOutside(Expr number, Range allowed) {
    Type type = number.type();
    List<Expr> ways = new ArrayList<>();
    if (allowed.low().compareTo(type.min()) > 0) {
      ways.add(Exprs.compare("<", number, Literal.of(type, allowed.low())));
    }
    if (allowed.high().compareTo(type.max()) < 0) {
      ways.add(Exprs.compare(">", number, Literal.of(type, allowed.high())));
    }
    return Exprs.or(ways);
  }

  /** The condition, on the rows where a strict call or cast is evaluated at all. */
  public static Expr whereNoneIsNull(Expr strict, Expr condition) {
    List<Expr> nullable =
        Lists.filter(
            strict.operands(),
            operand -> !(operand instanceof Literal) || ((Literal) operand).isNull());
    return Exprs.and(Lists.concat(List.of(condition), Lists.map(nullable, Exprs::isNotNull)));
  }

  /** That a cast fails: its TRY_CAST is NULL though its operand is not. */
  public static Optional<Expr> castFails(Cast cast) {
    Expr attempt = new Cast(cast.operand(), cast.type(), true, false, cast.position());
    return Optional.of(whereNoneIsNull(cast, Exprs.isNull(attempt)));
  }
}
