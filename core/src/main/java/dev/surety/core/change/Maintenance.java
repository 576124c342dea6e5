package dev.surety.core.change;

import static java.util.Objects.requireNonNull;

import dev.surety.core.plan.Plans;
import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Scan;
import dev.surety.core.plan.Table;
import java.util.Collection;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/** The change of a stored result, worked out from the changes of its inputs. */
public final class Maintenance {
  private final BagChange change;
  private final Set<Step> steps;
  private final long groups;

  /**
   * Applies the change rules. The model must be deterministic and safe, and both versions of its
   * inputs must meet its preconditions.
   *
   * @param keyed whether the sink finds the rows to delete by a key
   * @param sink the input that holds the model's old rows
   * @throws NoRule if the result must be recomputed
   */
  public Maintenance(
      Table model, boolean keyed, Definitions definitions, Inputs inputs, Table sink, Bags bags) {
    Rel result = Scan.of(model);
    Addition addition = Addition.of(result, definitions, sink, inputs);
    ChangeRules rules = new ChangeRules(definitions, inputs, bags, addition);
    BagChange found = rules.change(result);
    // Where the sink shows the touched keys, it gives the old rows for less than computing them.
    // But that of a window is as long as its input, whose touched rows are read in any case.
    boolean readsSink = !keyed || !rules.steps.equals(Set.of(Step.PARTITIONS));
    Bag deleted =
        addition != null
            ? addition.held()
            : found
                .touched()
                .filter(keys -> readsSink)
                .map(keys -> keys.rowsOf(sink, inputs, bags))
                .orElseGet(found::deleted);
    this.change = bags.difference(found.inserted(), deleted);
    this.steps = Collections.unmodifiableSet(rules.steps);
    this.groups = rules.groups;
  }

  /** The first operator behind a model for which there is no change rule. */
  public static Optional<String> obstacle(Collection<Table> models, Definitions definitions) {
    return models.stream()
        .flatMap(model -> Plans.nodes(requireNonNull(definitions.definition(model))).stream())
        .flatMap(node -> ChangeRules.lacking(node).stream())
        .findFirst();
  }

  /** The net change, in stored bags. */
  public BagChange change() {
    return change;
  }

  public Set<Step> steps() {
    return steps;
  }

  /** How many groups and partitions were touched, in all operators. */
  public long groups() {
    return groups;
  }
}
