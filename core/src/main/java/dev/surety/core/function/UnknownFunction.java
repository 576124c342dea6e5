package dev.surety.core.function;

/** A function with no entry: any value, NULL too, at each call unless it is known to be pure. */
final class UnknownFunction implements Rule {
  private final String name;
  private final Determinism determinism;

  UnknownFunction(String name, Determinism determinism) {
    this.name = name;
    this.determinism = determinism;
  }

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public Determinism determinism() {
    return determinism;
  }

  @Override
  public String assumption() {
    return name + "() does not raise";
  }
}
