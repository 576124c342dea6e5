package dev.surety.core.hazard;

import dev.surety.core.facts.Facts;
import dev.surety.core.facts.RelationFacts;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Rel;
import dev.surety.core.witness.Obligation;
import dev.surety.core.witness.Questions;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;

/** A place where a result may depend on the order of its input, or on chance. */
public final class Tie {
  private final String description;
  private final int position;
  @Nullable private final Rel rows;
  private final List<Expr> keys;
  @Nullable private final List<Expr> values;
  private final boolean worthAWarning;

  Tie(
      String description,
      int position,
      @Nullable Rel rows,
      List<Expr> keys,
      @Nullable List<Expr> values,
      boolean worthAWarning) {
    this.description = description;
    this.position = position;
    this.rows = rows;
    this.keys = keys;
    this.values = values;
    this.worthAWarning = worthAWarning;
  }

  /** One that no precondition settles. */
  static Tie always(String description, int position) {
    return new Tie(description, position, null, List.of(), null, false);
  }

  public String description() {
    return description;
  }

  public int position() {
    return position;
  }

  /** The rows that may tie; null if ties are not the cause. */
  @Nullable
  public Rel rows() {
    return rows;
  }

  /** What tied rows agree on. */
  public List<Expr> keys() {
    return keys;
  }

  /** Whether it looks like an oversight. */
  public boolean isWorthAWarning() {
    return worthAWarning;
  }

  /** Whether the first tier shows that rows which tie cannot be told apart. */
  public boolean isSettled(Facts facts) {
    if (rows == null) {
      return false;
    }
    RelationFacts known = facts.of(rows);
    if (known.isKey(keys)) {
      return true;
    }
    List<Column> columns =
        Lists.map(Lists.filter(keys, key -> key instanceof Column), key -> (Column) key);
    return values != null
        && values.stream()
            .allMatch(
                value ->
                    keys.contains(value)
                        || (value instanceof Column && known.determines(columns, (Column) value)));
  }

  /** The obligation that shows the same, if the solver can be asked. */
  public Optional<Obligation> obligation(Questions questions) {
    return rows == null ? Optional.empty() : Optional.of(questions.determines(rows, keys, values));
  }
}
