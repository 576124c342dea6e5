package dev.surety.internal.check;

import dev.surety.Location;
import dev.surety.core.plan.Table;
import dev.surety.duckdb.version.SinkData;
import dev.surety.internal.project.Place;
import javax.annotation.Nullable;

/** A model with a sink. */
public final class Stored {
  private final Table table;
  private final Place place;
  @Nullable private final Location location;

  public Stored(Table table, Place place) {
    this(table, place, null);
  }

  Stored(Table table, Place place, @Nullable Location location) {
    this.table = table;
    this.place = place;
    this.location = location;
  }

  public Table table() {
    return table;
  }

  /** As {@link Place#open}. */
  public SinkData sink() {
    return place.open(table, location);
  }

  @Nullable
  Location location() {
    return location;
  }
}
