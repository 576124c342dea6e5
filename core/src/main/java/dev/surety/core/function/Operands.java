package dev.surety.core.function;

import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Term;
import dev.surety.core.value.Range;
import dev.surety.core.value.Symbolic;
import dev.surety.core.value.TypeTerms;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.Nullable;

/** What rules often ask about their operands. */
public final class Operands {
  private Operands() {}

  /** The value of a text literal; null for any other expression. */
  @Nullable
  public static String text(Expr expr) {
    Object value = expr instanceof Literal ? ((Literal) expr).value() : null;
    return value instanceof String ? (String) value : null;
  }

  /** The range of a set that is known to have ordinary values. */
  public static Range range(ValueSet values) {
    return Objects.requireNonNull(values.range());
  }

  /** Whether all of a set but NULL lies in a range. */
  public static boolean liesIn(ValueSet values, Range bounds) {
    Range range = values.range();
    return values.isFinite() && (range == null || bounds.contains(range));
  }

  public static Term liesIn(Site site, int operand, Range bounds) {
    Type type = site.operand(operand).type();
    return site.value(operand)
        .between(TypeTerms.number(type, bounds.low()), TypeTerms.number(type, bounds.high()));
  }

  /** The operands with one replaced. */
  public static List<ValueSet> replace(List<ValueSet> operands, int index, ValueSet values) {
    List<ValueSet> result = new ArrayList<>(operands);
    result.set(index, values);
    return result;
  }

  /** Every way to take one item of each list, or null if there are more than a set can list. */
  @Nullable
  public static <T> List<List<T>> combinations(List<? extends Collection<T>> choices) {
    List<List<T>> rows = List.of(List.of());
    for (Collection<T> choice : choices) {
      if ((long) rows.size() * choice.size() > ValueSet.MAX_MEMBERS) {
        return null;
      }
      rows =
          Lists.flatMap(rows, row -> Lists.map(choice, item -> Lists.concat(row, List.of(item))));
    }
    return rows;
  }

  /**
   * The results of {@code evaluate} on every combination of the operands' members. It is {@code
   * otherwise} if they are not listed, or too many, or if one result is not known.
   */
  public static ValueSet evaluate(
      List<ValueSet> operands,
      ValueSet otherwise,
      Function<List<Literal>, Optional<Literal>> evaluate) {
    List<Set<Literal>> choices = new ArrayList<>();
    for (ValueSet operand : operands) {
      Set<Literal> members = operand.members();
      Literal single = operand.single();
      if (!operand.isFinite() || operand.mayBeNull() || (members == null && single == null)) {
        return otherwise;
      }
      choices.add(single != null ? Set.of(single) : members);
    }
    List<List<Literal>> rows = combinations(choices);
    if (rows == null) {
      return otherwise;
    }
    List<Literal> results = new ArrayList<>();
    for (List<Literal> row : rows) {
      Optional<Literal> result = evaluate.apply(row);
      if (result.isEmpty()) {
        return otherwise;
      }
      results.add(result.get());
    }
    return ValueSet.of(otherwise.type(), results);
  }

  /** The result, of which the solver is told too what the transfer rule found by evaluation. */
  public static Symbolic amongLikely(Site site, Symbolic result) {
    ValueSet likely = site.likely();
    return likely.members() != null || likely.single() != null ? site.bounded(result) : result;
  }
}
