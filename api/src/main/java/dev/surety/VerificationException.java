package dev.surety;

import dev.surety.internal.text.Escapes;

/** A transform was applied, or a model asked to run, but its contract or safety is not proved. */
public class VerificationException extends SuretyException {
  private static final long serialVersionUID = 1L;

  private final transient Report report;

  VerificationException(String summary, Report report) {
    super(report.diagnosticsText() + "error: " + Escapes.visible(summary));
    this.report = report;
  }

  /** The verdicts on the model and on those that it reads. */
  public Report report() {
    return report;
  }
}
