package dev.surety.internal.check;

import dev.surety.BadInputException;
import dev.surety.internal.project.NeedsWriter;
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
    // Each round settles at least the first model that has needs, so more would be going in
    // circles.
    int rounds = checked.models().size() + 2;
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

  private boolean writeNeeds(CheckedProject checked) {
    if (checked.models().isEmpty()) {
      return false;
    }
    NeedsWriter writer = new NeedsWriter(checked.spec());
    for (CheckedModel model : checked.models()) {
      String name = model.result().model().table().name();
      model
          .result()
          .safety()
          .needs()
          .forEach(
              (table, needs) -> needs.forEach(need -> writer.add(name, table.name(), need.text())));
    }
    int written = writer.write();
    added += written;
    return written > 0;
  }
}
