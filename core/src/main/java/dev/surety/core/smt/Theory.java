package dev.surety.core.smt;

/** What one {@link Formula} remembers about some kind of term, to state axioms between them. */
public interface Theory {
  /**
   * States the axioms that are due since the last call. It is called before each query, until no
   * theory adds any, so it must come to rest.
   */
  void saturate();
}
