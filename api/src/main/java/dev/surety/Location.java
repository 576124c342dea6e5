package dev.surety;

/** A place in one of a project's files. */
public final class Location {
  private final String file;
  private final int line;
  private final int column;
  private final String before;
  private final String after;

  /** A place between the texts {@code before} and {@code after}, which stand on one line. */
  public Location(String file, int line, int column, String before, String after) {
    this.file = file;
    this.line = line;
    this.column = column;
    this.before = before;
    this.after = after;
  }

  /** The file, relative to the project's folder. */
  public String file() {
    return file;
  }

  /** The line, from 1. */
  public int line() {
    return line;
  }

  /** The column, from 1, in Unicode code points. */
  public int column() {
    return column;
  }

  /** The line's text up to this place, shortened if it is long. */
  public String before() {
    return before;
  }

  /** The line's text from this place on, shortened if it is long. */
  public String after() {
    return after;
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
