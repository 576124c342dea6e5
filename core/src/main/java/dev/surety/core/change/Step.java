package dev.surety.core.change;

/**
 * The ways in which the rules work a change out, apart from passing changed rows through a plan.
 */
public enum Step {
  JOINS("changed rows are joined with their matches"),
  ADDITION("aggregates are kept by addition"),
  GROUPS("touched groups are recomputed"),
  PARTITIONS("touched partitions are recomputed");

  private final String description;

  Step(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
