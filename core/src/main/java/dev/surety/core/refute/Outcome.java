package dev.surety.core.refute;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What came of one run of a {@link Replay.Query}. */
public final class Outcome {
  /** The plan raised an error on one of the rows. */
  public static final Outcome RAISED = new Outcome(List.of(), Map.of());

  /** The engine refused the plan or gave up on it, which says nothing about the rows. */
  public static final Outcome FAILED = new Outcome(List.of(), Map.of());

  private final List<List<Optional<String>>> rows;
  private final Map<Integer, Set<Integer>> marks;

  /** A run that came to its end, with its cells as text and its marks by kind. */
  public Outcome(List<List<Optional<String>>> rows, Map<Integer, Set<Integer>> marks) {
    this.rows = List.copyOf(rows);
    this.marks = Map.copyOf(marks);
  }

  public boolean raised() {
    return this == RAISED;
  }

  public boolean failed() {
    return this == FAILED;
  }

  public List<List<Optional<String>>> rows() {
    return rows;
  }

  /** The values that the run gave to {@link Replay#MARK} with this kind. */
  public Set<Integer> marked(int kind) {
    return marks.getOrDefault(kind, Set.of());
  }
}
