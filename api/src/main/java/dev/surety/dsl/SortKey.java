package dev.surety.dsl;

/** What rows can be ordered by: an {@link Expression}, ascending, or an {@link Ordering}. */
public interface SortKey {
  /** The value with its direction. */
  Ordering ordering();
}
