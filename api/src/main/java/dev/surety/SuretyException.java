package dev.surety;

/** Something that Surety refuses to do, and why. The message is written for the user. */
public abstract class SuretyException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SuretyException(String message) {
    super(message);
  }
}
