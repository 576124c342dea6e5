package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.internal.report.RefreshText;
import java.util.List;
import java.util.NoSuchElementException;

/** What a refresh did to each sink, or where each stands. Immutable. */
public final class RefreshReport {
  private final String project;
  private final List<SinkReport> sinks;

  RefreshReport(String project, List<SinkReport> sinks) {
    this.project = project;
    this.sinks = List.copyOf(sinks);
  }

  /** The project's folder, as it was given; empty for what is written in Java. */
  public String project() {
    return project;
  }

  /** Each after those that it reads. */
  public List<SinkReport> sinks() {
    return sinks;
  }

  /** The last sink, which for the refresh of one node is that node's own. */
  public SinkReport last() {
    return sinks.get(sinks.size() - 1);
  }

  /**
   * The sink of the model or node of this name.
   *
   * @throws NoSuchElementException if the report has none
   */
  public SinkReport sink(String model) {
    return sinks.stream()
        .filter(sink -> Names.fold(sink.model()).equals(Names.fold(model)))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("the report has no sink of " + model));
  }

  /** The report as one line of JSON. */
  public String toJson() {
    return RefreshText.json(this);
  }

  /** The report for a person, without the messages of refusals. */
  @Override
  public String toString() {
    return String.join("", Lists.map(sinks, SinkReport::toString));
  }
}
