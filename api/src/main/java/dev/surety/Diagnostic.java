package dev.surety;

import dev.surety.core.plan.PlanException;
import dev.surety.internal.check.Storability;
import java.util.Optional;
import javax.annotation.Nullable;

/** An error or a warning. */
public final class Diagnostic {
  private final String code;
  private final String message;
  @Nullable private final Location location;
  @Nullable private final String help;

  /** A diagnostic, with its place and its remedy where they are known. */
  public Diagnostic(
      String code, String message, @Nullable Location location, @Nullable String help) {
    this.code = code;
    this.message = message;
    this.location = location;
    this.help = help;
  }

  /** A stable name for its kind, such as {@code unknown_column}. */
  public String code() {
    return code;
  }

  /** What is wrong. */
  public String message() {
    return message;
  }

  /** Where it is. */
  public Optional<Location> location() {
    return Optional.ofNullable(location);
  }

  /** What to do about it, such as "did you mean qty?". */
  public Optional<String> help() {
    return Optional.ofNullable(help);
  }

  /** Whether the input is valid, and it is Surety that cannot handle it. */
  public boolean unsupported() {
    return code.equals(PlanException.UNSUPPORTED);
  }

  /** Whether the input is at fault, and not only beyond what Surety can handle or prove. */
  boolean isMistake() {
    return !unsupported() && !code.equals(Storability.NOT_DETERMINISTIC);
  }

  /** The message and the help as one sentence. */
  public String summary() {
    return help == null ? message : message + "; " + help;
  }

  @Override
  public String toString() {
    return location == null ? summary() : location + ": " + summary();
  }
}
