package dev.surety.core.store;

import java.util.List;

/** A Parquet file that takes rows out of others. */
public final class DeleteFile {
  private final String location;
  private final List<Field> equalOn;

  public DeleteFile(String location, List<Field> equalOn) {
    this.location = location;
    this.equalOn = List.copyOf(equalOn);
  }

  public String location() {
    return location;
  }

  /**
   * A row is deleted if it agrees with one of this file's on these columns, NULLs being equal. If
   * there is none, the file lists rows by {@code file_path} and {@code pos}, counted from 0.
   */
  public List<Field> equalOn() {
    return equalOn;
  }
}
