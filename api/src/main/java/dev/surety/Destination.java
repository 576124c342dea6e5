package dev.surety;

import dev.surety.core.plan.Lists;
import dev.surety.internal.project.Place;
import java.time.Duration;
import java.util.List;

/** Where {@link Node#write} keeps a node. {@link Sinks} makes them. Immutable. */
public final class Destination {
  private final Place place;

  Destination(Place place) {
    this.place = place;
  }

  /**
   * This Delta or Iceberg sink, with a folder of files for each value of some columns.
   *
   * @throws BadInputException if it is another kind of sink
   */
  public Destination partitionedBy(String column, String... more) {
    return new Destination(place.partitionedBy(Lists.concat(List.of(column), List.of(more)), null));
  }

  /**
   * This Delta or Iceberg sink, which keeps old versions and their files for another time than 7
   * days.
   *
   * @throws BadInputException if it is another kind of sink, or the time is under an hour
   */
  public Destination retaining(Duration history) {
    return new Destination(place.retaining(history, null));
  }

  Place place() {
    return place;
  }
}
