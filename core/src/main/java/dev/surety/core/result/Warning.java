package dev.surety.core.result;

/** Something that is legal but probably not meant. */
public final class Warning {
  private final String code;
  private final String message;
  private final int position;

  public Warning(String code, String message, int position) {
    this.code = code;
    this.message = message;
    this.position = position;
  }

  public String code() {
    return code;
  }

  public String message() {
    return message;
  }

  /** The offset in the SQL of the model. */
  public int position() {
    return position;
  }
}
