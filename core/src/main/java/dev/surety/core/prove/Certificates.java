package dev.surety.core.prove;

/** Takes the SMT-LIB script behind each proof, which any solver should find unsatisfiable. */
@FunctionalInterface
public interface Certificates {
  /**
   * Takes one script. A claim may have several, and each starts with a comment that says what it
   * shows.
   */
  void accept(String model, String claim, String script);
}
