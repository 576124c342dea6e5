package dev.surety;

import dev.surety.core.plan.Names;
import dev.surety.internal.text.Diagnostics;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/**
 * One row of a {@link Result}. Its cells are as in {@link Result#values()}, and are found by name,
 * without regard to case, or by position from 0. Rows are equal if their cells are. Immutable.
 */
public final class Row {
  private final Header header;
  private final List<Object> values;

  Row(Header header, List<Object> values) {
    this.header = header;
    this.values = Collections.unmodifiableList(values);
  }

  /** The names of the columns, in order. */
  public List<String> columns() {
    return header.names;
  }

  /** The cells, in order, with null for NULL. */
  public List<Object> values() {
    return values;
  }

  /** The cell at a position from 0, or null for NULL. */
  @Nullable
  public Object get(int position) {
    return values.get(position);
  }

  /**
   * The cell of a column, or null for NULL.
   *
   * @throws BadInputException if there is no such column
   */
  @Nullable
  public Object get(String column) {
    return values.get(header.place(column));
  }

  /**
   * The cell at a position from 0, or null for NULL. Nothing is converted.
   *
   * @throws BadInputException if the value is of another class
   */
  @Nullable
  public <T> T get(int position, Class<T> type) {
    Object value = values.get(position);
    if (value != null && !type.isInstance(value)) {
      throw new BadInputException(
          "bad_value",
          String.format(
              "%s is a %s, not a %s",
              header.names.get(position), value.getClass().getName(), type.getName()),
          null,
          null);
    }
    return type.cast(value);
  }

  /**
   * The cell of a column, or null for NULL. Nothing is converted.
   *
   * @throws BadInputException if there is no such column, or the value is of another class
   */
  @Nullable
  public <T> T get(String column, Class<T> type) {
    return get(header.place(column), type);
  }

  /** The cells by column, in order, with null for NULL. */
  public Map<String, Object> toMap() {
    Map<String, Object> cells = new LinkedHashMap<>();
    for (int i = 0; i < values.size(); i++) {
      cells.put(header.names.get(i), values.get(i));
    }
    return Collections.unmodifiableMap(cells);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Row && values.equals(((Row) other).values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return toMap().toString();
  }

  /** The names of some rows' columns. */
  static final class Header {
    private final List<String> names;
    private final Map<String, Integer> places = new HashMap<>();

    Header(List<String> names) {
      this.names = List.copyOf(names);
      for (int i = 0; i < names.size(); i++) {
        places.put(Names.fold(names.get(i)), i);
      }
    }

    int size() {
      return names.size();
    }

    int place(String column) {
      return place(column, "");
    }

    /** {@code where} starts the message for an unknown name. */
    int place(String column, String where) {
      Integer place = places.get(Names.fold(column));
      if (place == null) {
        throw new BadInputException(
            "unknown_column",
            where + "there is no column " + column,
            null,
            Diagnostics.didYouMean(column, names));
      }
      return place;
    }
  }
}
