package dev.surety.core.function;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Case;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Subquery;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The expressions of one row as SMT terms, with the conditions under which they raise. */
public final class ExprEncoder implements Expr.Visitor<Symbolic> {
  /** What the row supplies. */
  public interface Scope {
    Symbolic column(Column column);

    /** The value of a subquery, given those of its operands. */
    Symbolic subquery(Subquery subquery, List<Symbolic> operands);

    /** That a scalar subquery has at most one row. */
    Term hasAtMostOneRow(Subquery subquery);

    /** Terms that tell this row from all others on which the same expression is evaluated. */
    List<Term> identity();
  }

  private final Formula formula;
  private final Scope scope;
  private final Map<Expr, Symbolic> values = new HashMap<>();
  private final Map<Expr, Site> sites = new HashMap<>();
  private final Map<Expr, Term> raises = new HashMap<>();
  private final Map<Expr, Boolean> volatility = new IdentityHashMap<>();

  public ExprEncoder(Formula formula, Scope scope) {
    this.formula = formula;
    this.scope = scope;
  }

  /** The value, which is arbitrary where the expression raises. */
  public Symbolic value(Expr expr) {
    Symbolic value = values.get(expr);
    if (value == null) {
      value = expr.accept(this);
      if (!isVolatile(expr)) {
        values.put(expr, value);
      }
    }
    return value;
  }

  /**
   * That evaluating the expression raises, a subquery's own rows apart. Of a volatile one nothing
   * is known, since its next value need not be its last.
   */
  public Term raises(Expr expr) {
    Term term = raises.get(expr);
    if (term == null) {
      term =
          expr instanceof Case
              ? raisesUnderGuards((Case) expr)
              : Term.any(Lists.map(expr.operands(), this::raises));
      if (expr instanceof Subquery && ((Subquery) expr).kind() == Subquery.Kind.SCALAR) {
        term = term.or(scope.hasAtMostOneRow((Subquery) expr).not());
      }
      if (!Catalogue.faults(expr).isEmpty()) {
        term = term.or(site(expr).anyFault());
      }
      if (!isVolatile(expr)) {
        raises.put(expr, term);
      }
    }
    return term;
  }

  /** The evaluation of a call or cast on this row. */
  public Site site(Expr expr) {
    Site site = sites.get(expr);
    if (site == null) {
      site =
          new Site(
              formula,
              expr,
              Catalogue.rule(expr),
              Lists.map(expr.operands(), this::value),
              scope.identity());
      if (!isVolatile(expr)) {
        sites.put(expr, site);
      }
    }
    return site;
  }

  /** That the condition is TRUE, and does not raise. */
  public Term holds(Expr condition) {
    return value(condition).isTrue().and(raises(condition).not());
  }

  private Term raisesUnderGuards(Case expr) {
    Term rest = raises(expr.otherwise());
    for (int i = expr.conditions().size() - 1; i >= 0; i--) {
      Expr condition = expr.conditions().get(i);
      Term then = raises(expr.results().get(i));
      rest =
          raises(condition)
              .or(then.equals(rest) ? rest : value(condition).isTrue().ite(then, rest));
    }
    return rest;
  }

  /** Two volatile calls that read alike are still two values, so neither may be remembered. */
  private boolean isVolatile(Expr expr) {
    Boolean known = volatility.get(expr);
    if (known == null) {
      known =
          expr.operands().stream().anyMatch(this::isVolatile)
              || Catalogue.determinism(expr) == Determinism.VOLATILE;
      volatility.put(expr, known);
    }
    return known;
  }

  @Override
  public Symbolic column(Column column) {
    return scope.column(column);
  }

  @Override
  public Symbolic literal(Literal literal) {
    return TypeTerms.constant(formula, literal);
  }

  @Override
  public Symbolic call(Call call) {
    return site(call).encode();
  }

  @Override
  public Symbolic cast(Cast cast) {
    return site(cast).encode();
  }

  @Override
  public Symbolic caseWhen(Case expr) {
    Symbolic result = value(expr.otherwise());
    for (int i = expr.conditions().size() - 1; i >= 0; i--) {
      result = value(expr.results().get(i)).when(value(expr.conditions().get(i)).isTrue(), result);
    }
    return result;
  }

  @Override
  public Symbolic subquery(Subquery subquery) {
    return scope.subquery(subquery, Lists.map(subquery.operands(), this::value));
  }
}
