package dev.surety.internal.check;

import dev.surety.BadInputException;
import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.result.SafetyResult;
import dev.surety.internal.project.NeedsWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/**
 * Writes needs and checks again, since a model may get its needs only once its inputs have theirs.
 */
public final class Fixer {
  private final Supplier<CheckedProject> check;
  private int added;

  public Fixer(Supplier<CheckedProject> check) {
    this.check = check;
  }

  /** The last check, which is of the project file as it is left. */
  public CheckedProject run() {
    CheckedProject checked = check.get();
    // Two rounds settle the first model that has needs, so more would be going in circles.
    int rounds = 2 * checked.models().size() + 2;
    try {
      while (rounds-- > 0 && writeNeeds(checked)) {
        checked = check.get();
      }
      return checked;
    } catch (BadInputException e) {
      return checked.withErrors(e.errors());
    }
  }

  public int added() {
    return added;
  }

  /**
   * A need on a model waits until the sources have all theirs, since it may then follow from them.
   * One that the policy assumes is not written: a run checks it, while a requires must be proved.
   */
  private boolean writeNeeds(CheckedProject checked) {
    Set<Table> sources = new HashSet<>(Lists.map(checked.sources(), Source::table));
    return !checked.models().isEmpty()
        && (write(checked, (safety, table) -> sources.contains(table))
            || write(checked, (safety, table) -> !safety.assumed().containsKey(table)));
  }

  private boolean write(CheckedProject checked, BiPredicate<SafetyResult, Table> chosen) {
    NeedsWriter writer = new NeedsWriter(checked.spec());
    for (CheckedModel model : checked.models()) {
      String name = model.result().model().table().name();
      SafetyResult safety = model.result().safety();
      for (Map.Entry<Table, List<Clause>> needs : safety.needs().entrySet()) {
        if (chosen.test(safety, needs.getKey())) {
          needs.getValue().forEach(need -> writer.add(name, needs.getKey().name(), need.text()));
        }
      }
    }
    int written = writer.write();
    added += written;
    return written > 0;
  }
}
