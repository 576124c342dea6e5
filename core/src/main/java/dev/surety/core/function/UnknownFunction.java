package dev.surety.core.function;

/** A function with no entry: any value, NULL too, at each call. */
final class UnknownFunction implements Rule {
  private final String name;

  UnknownFunction(String name) {
    this.name = name;
  }

  @Override
  public Nulls nulls() {
    return Nulls.CUSTOM;
  }

  @Override
  public Determinism determinism() {
    return Determinism.VOLATILE;
  }

  @Override
  public String assumption() {
    return name + "() does not raise";
  }
}
