package dev.surety.core.smt;

/** How a query reads a product of two unknowns. */
public enum Arithmetic {
  /** As an uninterpreted function: quick and steady, but a model may be spurious. */
  LINEAR,
  /** As multiplication. */
  NONLINEAR
}
