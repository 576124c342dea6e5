package dev.surety;

import dev.surety.internal.report.TextReport;
import java.util.List;

/** A sink cannot keep a node, holds what must not be overwritten, or could not be written. */
public final class SinkException extends SuretyException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> errors;

  SinkException(String folder, List<Diagnostic> errors) {
    super(TextReport.errors(folder, errors));
    this.errors = List.copyOf(errors);
  }

  /** The causes, each with a code. */
  public List<Diagnostic> errors() {
    return errors;
  }
}
