package dev.surety.core.function;

import dev.surety.core.plan.Call;
import dev.surety.core.plan.Cast;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** One evaluation of a call or cast, as its {@link Rule} sees it while encoding. */
public final class Site {
  private final Formula formula;
  private final Expr expr;
  private final List<Symbolic> operands;
  private final List<Term> row;
  private final Rule rule;
  private final ValueSet likely;

  Site(Formula formula, Expr expr, Rule rule, List<Symbolic> operands, List<Term> row) {
    this.formula = formula;
    this.expr = expr;
    this.rule = rule;
    this.operands = operands;
    this.row = row;
    this.likely = Catalogue.transfer(expr, rule, Lists.map(operands, Symbolic::likely));
  }

  public Formula formula() {
    return formula;
  }

  public List<Symbolic> operands() {
    return operands;
  }

  public Symbolic operand(int index) {
    return operands.get(index);
  }

  public Term value(int index) {
    return operands.get(index).value();
  }

  /** The transfer rule's result on the operands' hints: itself only a hint. */
  public ValueSet likely() {
    return likely;
  }

  /** A result that is not NULL. */
  public Symbolic result(Term value) {
    return result(Term.FALSE, value);
  }

  public Symbolic result(Term isNull, Term value) {
    return new Symbolic(isNull, value, likely);
  }

  /**
   * The result as an unknown function of the operands, bounded by the transfer rule. A rule may
   * state more axioms about it.
   */
  public Symbolic opaque() {
    return bounded(TypeTerms.unknown(formula, identity(), hint(), likely, arguments()));
  }

  /**
   * States that the call's result obeys the transfer rule on the hints, and returns that result.
   */
  public Symbolic bounded(Symbolic result) {
    bound(result, Lists.map(operands, Symbolic::likely), likely);
    return result;
  }

  /**
   * States that the call's result obeys the transfer rule wherever its operands lie in the sets.
   */
  public void bound(Symbolic result, List<ValueSet> sets) {
    bound(result, sets, Catalogue.transfer(expr, rule, sets));
  }

  private void bound(Symbolic result, List<ValueSet> sets, ValueSet image) {
    if (image.equals(ValueSet.any(expr.type()))) {
      return;
    }
    boolean custom = rule.nulls() == Rule.Nulls.CUSTOM;
    boolean strict = rule.nulls() == Rule.Nulls.STRICT;
    Term ran = Term.all(operandsIn(sets), anyFault().not(), custom ? Term.TRUE : noneNull());
    formula.axiom(
        ran.implies(
            TypeTerms.isIn(
                formula,
                strict ? result(result.value()) : result,
                custom ? image : image.withNull(!strict))));
  }

  /** An unknown condition on the operands, such as that a cast of them fails. */
  public Term opaqueCondition(String name) {
    return formula.apply(
        List.of(identity(), name), hint() + "_" + name, TermSort.BOOL, arguments());
  }

  /** That each operand lies in its hint. */
  public Term operandsAsLikely() {
    return operandsIn(Lists.map(operands, Symbolic::likely));
  }

  /** That each operand lies in its set. */
  public Term operandsIn(List<ValueSet> sets) {
    return Term.all(
        Lists.zip(operands, sets, (operand, set) -> TypeTerms.isIn(formula, operand, set)));
  }

  /** That the operands raise this fault, one of the rule's. */
  public Term raises(Fault fault) {
    return (rule.nulls() == Rule.Nulls.CUSTOM ? Term.TRUE : noneNull()).and(fault.raised(this));
  }

  /** That the operands raise any fault of the rule. */
  public Term anyFault() {
    return Term.any(Lists.map(rule.faults(), this::raises));
  }

  /** The call's value. */
  public Symbolic encode() {
    Literal only = likely.single();
    if (only != null && isConstant(expr)) {
      // Hints that come from literals alone are right.
      return TypeTerms.constant(formula, only);
    }
    Symbolic encoded = rule.encode(this);
    Symbolic result = encoded != null ? encoded : opaque();
    if (rule.nulls() == Rule.Nulls.CUSTOM) {
      return result.withLikely(likely);
    }
    return result(
        noneNull().not().or(rule.nulls() == Rule.Nulls.STRICT ? Term.FALSE : result.isNull()),
        result.value());
  }

  private static boolean isConstant(Expr expr) {
    return expr instanceof Literal
        || ((expr instanceof Call || expr instanceof Cast)
            && expr.operands().stream().allMatch(Site::isConstant));
  }

  private Term noneNull() {
    return Term.all(Lists.map(operands, Symbolic::isPresent));
  }

  private boolean isFunctionOfValues() {
    return expr.operands().stream()
        .allMatch(operand -> operand instanceof Literal || operand.type().equalMeansIdentical());
  }

  /** What tells this unknown function from others. */
  private Object identity() {
    if (rule.determinism() == Determinism.VOLATILE) {
      return this;
    }
    if (!isFunctionOfValues()) {
      return expr;
    }
    List<Object> shape =
        Lists.map(
            expr.operands(),
            operand -> operand.type().equalMeansIdentical() ? operand.type() : operand);
    return expr instanceof Call
        ? List.of(((Call) expr).name(), ((Call) expr).template(), shape)
        : List.of(expr.type(), ((Cast) expr).orNull(), shape);
  }

  /** Operands that are equal yet not identical may give different values, but not in one row. */
  private List<Term> arguments() {
    List<Term> values =
        rule.nulls() == Rule.Nulls.CUSTOM
            ? Lists.flatMap(operands, Symbolic::key)
            : Lists.map(operands, Symbolic::value);
    return isFunctionOfValues() ? values : Lists.concat(values, row);
  }

  private String hint() {
    return expr instanceof Call ? ((Call) expr).name() : "cast";
  }
}
