package dev.surety.core.plan;

import javax.annotation.Nullable;

/**
 * Text that does not become a plan or a clause: a mistake, or valid SQL that Surety cannot read.
 */
public final class PlanException extends RuntimeException {
  /** The code of valid SQL that Surety does not read. Every other code is the user's mistake. */
  public static final String UNSUPPORTED = "unsupported";

  private static final long serialVersionUID = 1L;

  private final String code;
  private final int position;
  @Nullable private final String help;

  public PlanException(String code, String message, int position, @Nullable String help) {
    super(message);
    this.code = code;
    this.position = position;
    this.help = help;
  }

  public static PlanException unsupported(String construct, int position) {
    return new PlanException(UNSUPPORTED, construct + " is not supported", position, null);
  }

  /** A stable name for the kind of fault, such as {@code unknown_column}. */
  public String code() {
    return code;
  }

  /** The offset of the fault in the text, in chars, or {@link Expr#NOWHERE}. */
  public int position() {
    return position;
  }

  /** What to do, such as "did you mean qty?". */
  @Nullable
  public String help() {
    return help;
  }
}
