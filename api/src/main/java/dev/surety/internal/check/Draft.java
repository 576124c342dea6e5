package dev.surety.internal.check;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.UnsupportedException;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.PlanException;
import dev.surety.core.plan.Table;
import dev.surety.internal.text.Diagnostics;
import dev.surety.internal.text.Snippet;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;

/** A source or a model while it is being bound. What cannot be bound stays null, with an error. */
abstract class Draft {
  final Snippet name;
  final List<Diagnostic> errors = new ArrayList<>();
  final List<Diagnostic> warnings = new ArrayList<>();

  /** The sources and models that its clauses name. */
  final Set<Table> named = new LinkedHashSet<>();

  @Nullable Table table;

  Draft(Snippet name) {
    this.name = name;
  }

  /** The sources and models that it reads. */
  abstract Set<Draft> inputs();

  /** The tables that it reads or names, as far as they are typed. */
  final List<Table> dependencies() {
    List<Draft> typed = Lists.filter(inputs(), input -> input.table != null);
    return Lists.concat(Lists.map(typed, input -> requireNonNull(input.table)), named);
  }

  /** Whether it has a mistake, as opposed to something that Surety cannot handle. */
  final boolean isInvalid() {
    return !errors.stream().allMatch(Diagnostic::unsupported);
  }

  /** Takes one step of binding {@code text}, and keeps its error if it fails. */
  final void attempt(Snippet text, Runnable step) {
    try {
      step.run();
    } catch (PlanException e) {
      errors.add(text.diagnose(e));
    } catch (BadInputException e) {
      errors.addAll(e.errors());
    } catch (UnsupportedException e) {
      errors.addAll(e.errors());
    } catch (StackOverflowError e) {
      errors.add(Diagnostics.unsupported("nesting this deep", text.location()));
    } catch (RuntimeException | AssertionError e) {
      errors.add(Diagnostics.internal(e, text.location()));
    }
  }

  /** The error of whatever depends on this, at {@code use}, when this cannot be used. */
  final Diagnostic blocks(Location use) {
    if (isInvalid()) {
      return new Diagnostic("invalid_input", name.text() + " has an error", use, "mend that first");
    }
    // The first cause is passed on, unless it is itself passed on, so no message grows with a
    // chain.
    Diagnostic cause = errors.get(0);
    return new Diagnostic(
        PlanException.UNSUPPORTED,
        "the columns of " + name.text() + " are not known",
        use,
        cause.help().orElse(cause.message()));
  }
}
