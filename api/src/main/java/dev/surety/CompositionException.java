package dev.surety;

/** What one model requires of another is not proved of that other. */
public final class CompositionException extends VerificationException {
  private static final long serialVersionUID = 1L;

  CompositionException(String summary, Report report) {
    super(summary, report);
  }
}
