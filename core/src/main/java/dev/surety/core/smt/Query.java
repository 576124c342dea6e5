package dev.surety.core.smt;

import dev.surety.core.plan.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One satisfiability question, in SMT-LIB. */
public final class Query {
  private static final int LONG_NUMBER = 20;

  private final Arithmetic arithmetic;
  private final List<Term> wanted;
  private final Map<Term, Integer> uses = new HashMap<>();
  private final Map<Term, Integer> heights = new HashMap<>();
  private final Map<Term, String> names = new HashMap<>();

  /** The shared terms, each in a layer above all those that it contains. */
  private final List<List<Term>> layers = new ArrayList<>();

  private final Set<String> declared = new HashSet<>();
  private final StringBuilder declarations = new StringBuilder();
  private final StringBuilder body = new StringBuilder();
  private boolean hasProducts;

  Query(List<Term> assertions, boolean hasDetails, Arithmetic arithmetic, List<Term> wanted) {
    this.arithmetic = arithmetic;
    this.hasProducts = hasDetails;
    this.wanted = List.copyOf(wanted);
    List<Term> roots = Lists.concat(assertions, wanted);
    roots.forEach(this::count);
    roots.forEach(this::layer);
    body.append("(assert");
    for (List<Term> layer : layers) {
      body.append("\n(let (");
      for (Term term : layer) {
        String name = "?" + names.size();
        body.append('(').append(name).append(' ');
        write(term);
        body.append(")\n");
        names.put(term, name);
      }
      body.append(')');
    }
    body.append("\n(and true");
    for (Term assertion : assertions) {
      body.append('\n');
      write(assertion);
    }
    for (int i = 0; i < wanted.size(); i++) {
      declarations
          .append("(declare-fun v")
          .append(i)
          .append(" () ")
          .append(wanted.get(i).sort().symbol)
          .append(")\n");
      body.append("\n(= v").append(i).append(' ');
      write(wanted.get(i));
      body.append(')');
    }
    body.append(")".repeat(layers.size() + 2)).append('\n');
  }

  /**
   * Whether it has a product of two unknowns, or details, so that its {@link Arithmetic} matters.
   */
  public boolean hasProducts() {
    return hasProducts;
  }

  /** The length of its text. */
  public int length() {
    return declarations.length() + body.length();
  }

  boolean needsStrongArithmetic() {
    return hasProducts && arithmetic == Arithmetic.NONLINEAR;
  }

  /** A whole script, which any SMT-LIB solver can answer. */
  public String script() {
    return "(set-logic ALL)\n" + assertions() + "(check-sat)\n";
  }

  String assertions() {
    return declarations.toString() + body;
  }

  /** The terms whose values are asked for. The script names them v0, v1 and so on. */
  List<Term> wanted() {
    return wanted;
  }

  private void count(Term term) {
    if (uses.merge(term, 1, Integer::sum) == 1) {
      term.arguments().forEach(this::count);
    }
  }

  private int layer(Term term) {
    Integer known = heights.get(term);
    if (known != null) {
      return known;
    }
    int height = 0;
    for (Term argument : term.arguments()) {
      height = Math.max(height, layer(argument));
    }
    BigDecimal constant = term.constant();
    boolean worthNaming =
        constant == null
            ? !term.arguments().isEmpty()
            : constant.precision() + constant.scale() > LONG_NUMBER;
    if (worthNaming && uses.getOrDefault(term, 0) > 1) {
      if (layers.size() == height) {
        layers.add(new ArrayList<>());
      }
      layers.get(height++).add(term);
    }
    heights.put(term, height);
    return height;
  }

  private void write(Term term) {
    String name = names.get(term);
    if (name != null || term.constant() != null) {
      body.append(name != null ? name : term.toString());
      return;
    }
    String operator = term.operator();
    hasProducts |= term.isNonlinear();

    if (term.isNonlinear() && arithmetic == Arithmetic.LINEAR) {
      operator = "product!" + term.sort().symbol;
    }
    if (operator.indexOf('!') >= 0 && declared.add(operator)) {
      declarations
          .append("(declare-fun ")
          .append(operator)
          .append(" (")
          .append(String.join(" ", Lists.map(term.arguments(), argument -> argument.sort().symbol)))
          .append(") ")
          .append(term.sort().symbol)
          .append(")\n");
    }
    if (term.arguments().isEmpty()) {
      body.append(operator);
      return;
    }
    body.append('(').append(operator);
    for (Term argument : term.arguments()) {
      body.append(' ');
      write(argument);
    }
    body.append(')');
  }
}
