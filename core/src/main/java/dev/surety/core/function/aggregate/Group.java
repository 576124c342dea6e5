package dev.surety.core.function.aggregate;

import dev.surety.core.value.Range;
import dev.surety.core.value.ValueSet;
import java.util.List;

/** The rows that a function takes in: those of its group or frame that are not skipped. */
public final class Group {
  private final List<ValueSet> arguments;
  private final long minRows;
  private final long maxRows;

  /** {@code maxRows} is {@link Long#MAX_VALUE} where there is no better bound. */
  public Group(List<ValueSet> arguments, long minRows, long maxRows) {
    this.arguments = List.copyOf(arguments);
    this.minRows = minRows;
    this.maxRows = maxRows;
  }

  ValueSet argument(int index) {
    return arguments.get(index);
  }

  List<ValueSet> arguments() {
    return arguments;
  }

  long minRows() {
    return minRows;
  }

  long maxRows() {
    return maxRows;
  }

  boolean isEmpty() {
    return maxRows == 0 || arguments.stream().anyMatch(ValueSet::isEmpty);
  }

  /** The number of rows, if there are any. */
  Range size() {
    return Range.of(Math.max(1, minRows), Math.max(1, maxRows));
  }
}
