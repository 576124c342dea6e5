package dev.surety.core.store;

import java.util.Objects;
import javax.annotation.Nullable;

/** Which rows of which table were read. Both parts are stored in sinks, and hold no credentials. */
public final class Version {
  private final String table;
  private final String number;

  public Version(String table, String number) {
    this.table = table;
    this.number = number;
  }

  /** Differs between a table and another that has taken its place. */
  public String table() {
    return table;
  }

  /** Never stands for two sets of rows of one table. It need not be ordered, nor a number. */
  public String number() {
    return number;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Version
        && table.equals(((Version) other).table)
        && number.equals(((Version) other).number);
  }

  @Override
  public int hashCode() {
    return Objects.hash(table, number);
  }
}
