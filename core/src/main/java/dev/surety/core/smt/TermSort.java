package dev.surety.core.smt;

/** The SMT sorts that Surety uses. */
public enum TermSort {
  BOOL("Bool"),
  INT("Int"),
  REAL("Real");

  final String symbol;

  TermSort(String symbol) {
    this.symbol = symbol;
  }
}
