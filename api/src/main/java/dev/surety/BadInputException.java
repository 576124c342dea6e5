package dev.surety;

import dev.surety.internal.report.TextReport;
import java.util.List;
import javax.annotation.Nullable;

/** A mistake in a project, a query, a clause or an argument. */
public final class BadInputException extends SuretyException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> errors;

  /** One or more mistakes, whose files are relative to {@code folder}. */
  public BadInputException(String folder, List<Diagnostic> errors) {
    super(TextReport.errors(folder, errors));
    this.errors = List.copyOf(errors);
  }

  /** One mistake. */
  public BadInputException(
      String code, String message, @Nullable Location location, @Nullable String help) {
    this("", List.of(new Diagnostic(code, message, location, help)));
  }

  /** The mistakes. */
  public List<Diagnostic> errors() {
    return errors;
  }
}
