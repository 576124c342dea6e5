package dev.surety.cli;

import dev.surety.BadInputException;
import dev.surety.Report;
import dev.surety.SuretyException;

/** The exit codes. Where several apply, the highest wins. */
final class Exit {
  static final int DONE = 0;

  /** Something is not proved or not supported, or the data is refused. */
  static final int REFUSED = 1;

  static final int BAD_INPUT = 2;
  static final int OWN_FAULT = 3;

  private Exit() {}

  static int of(SuretyException refusal) {
    return refusal instanceof BadInputException ? BAD_INPUT : REFUSED;
  }

  static int of(Report report) {
    if (report.failed()) {
      return OWN_FAULT;
    }
    if (report.invalid()) {
      return BAD_INPUT;
    }
    return report.accepted() ? DONE : REFUSED;
  }
}
