package dev.surety;

import dev.surety.internal.report.TextReport;
import dev.surety.internal.text.Diagnostics;
import java.util.List;

/** The input is valid, but uses something that Surety cannot handle. */
public final class UnsupportedException extends SuretyException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> errors;

  /** One or more things that are not supported, whose files are relative to {@code folder}. */
  public UnsupportedException(String folder, List<Diagnostic> errors) {
    super(TextReport.errors(folder, errors));
    this.errors = List.copyOf(errors);
  }

  /** A feature that is not supported, such as "the engine polars". */
  public UnsupportedException(String feature) {
    this("", List.of(Diagnostics.unsupported(feature, null)));
  }

  /** What is not supported, and where. */
  public List<Diagnostic> errors() {
    return errors;
  }
}
