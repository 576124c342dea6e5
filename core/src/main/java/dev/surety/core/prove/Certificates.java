package dev.surety.core.prove;

/** Takes the SMT-LIB script behind each proof, which any solver should find unsatisfiable. */
public interface Certificates {
  /**
   * Takes one script. A claim may have several, and each starts with a comment that says what it
   * shows.
   */
  void accept(String model, String claim, String script);

  /**
   * Notes a proved claim that has no script, such as a large bound on rows, which the facts count.
   */
  void unscripted(String model, String claim);
}
