package dev.surety.flight;

import dev.surety.BadInputException;
import dev.surety.Node;
import dev.surety.arrow.ArrowSources;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;

/** Sources that read from an Arrow Flight server. */
public final class FlightSources {
  private FlightSources() {}

  /**
   * The rows of all the endpoints of a flight, which each run fetches anew. Its first stream is
   * also opened now, for the schema.
   *
   * <p>Every call goes through {@code client}, which stays the caller's. Another location that the
   * server names is never connected to, so credentials go nowhere else.
   *
   * @param options such as credentials and a timeout, for every call
   * @throws BadInputException if the server refuses, or DuckDB lacks one of the types
   */
  public static Node of(
      String name, FlightClient client, FlightDescriptor flight, CallOption... options) {
    CallOption[] kept = options.clone();
    return ArrowSources.opening(name, () -> FlightReader.open(client, flight, kept));
  }
}
