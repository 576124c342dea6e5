package dev.surety.core.change;

/** The rules cannot give a change, so the result must be recomputed. The message says why. */
public final class NoRule extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoRule(String reason) {
    super(reason, null, false, false);
  }
}
