package dev.surety.delta;

/** The table uses something that Surety cannot read. The message names it. */
final class UnsupportedFeature extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnsupportedFeature(String name) {
    super(name);
  }
}
