package dev.surety.internal.text;

import static java.util.Objects.requireNonNull;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.core.plan.Expr;
import dev.surety.core.plan.PlanException;
import java.util.function.IntFunction;
import javax.annotation.Nullable;

/** A query, a clause or a name that knows where each of its characters stands in a file. */
public final class Snippet {
  private final String text;
  private final IntFunction<Location> locator;

  public Snippet(String text, IntFunction<Location> locator) {
    this.text = text;
    this.locator = locator;
  }

  /** Text from a Java program, which stands in no file. {@code label} says what it is. */
  public static Snippet inCode(String label, String text) {
    requireNonNull(text, label);
    return new Snippet(text, offset -> new TextFile("<" + label + ">", text).locate(offset));
  }

  public String text() {
    return text;
  }

  /** Where it starts. */
  public Location location() {
    return locate(0);
  }

  /** Where an offset in the text stands; the start for {@link Expr#NOWHERE}. */
  public Location locate(int offset) {
    return locator.apply(Math.max(0, Math.min(offset, text.length())));
  }

  /** A text that is made from this one, all of which counts as standing at {@code position}. */
  public Snippet standIn(String other, int position) {
    return new Snippet(other, offset -> locate(position));
  }

  /** A fault in this text, at its place in the file. */
  public Diagnostic diagnose(PlanException fault) {
    return new Diagnostic(
        fault.code(), String.valueOf(fault.getMessage()), locate(fault.position()), fault.help());
  }

  /** A mistake in the text as a whole. */
  public BadInputException error(String code, String message, @Nullable String help) {
    return new BadInputException(code, message, location(), help);
  }
}
