package dev.surety.flight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.BadInputException;
import dev.surety.Node;
import dev.surety.PreconditionException;
import dev.surety.Result;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;
import dev.surety.core.plan.Lists;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.flight.Criteria;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightProducer;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every connection here is to a server that the test starts on loopback. */
class FlightTest {
  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void nothingIsLeft() {
    allocator.close();
  }

  private static Node numbers(int count) {
    return Sources.rows("one", Schema.of("x INT"), List.of())
        .pipe(
            Transform.named("numbers")
                .from("one")
                .as("SELECT range AS n FROM range(" + count + ")"));
  }

  private FlightClient client(Location location) {
    return FlightClient.builder(allocator, location).build();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200_000})
  void aServedNodeIsASource(int count) throws Exception {
    try (ResultServer server = ResultServer.start(numbers(count));
        FlightClient client = client(server.location())) {
      Node total =
          FlightSources.of("t", client, server.descriptor())
              .requires("unique(n)")
              .pipe("SELECT count(n) FROM t");

      assertThat(InetAddress.getByName(server.location().getUri().getHost()).isLoopbackAddress())
          .isTrue();
      assertThat(total.rows().get(0).get(0)).isEqualTo((long) count);
      assertThat(total.rows().get(0).get(0)).isEqualTo((long) count);
      List<Long> listed = new ArrayList<>();
      client.listFlights(Criteria.ALL).forEach(flight -> listed.add(flight.getRecords()));
      assertThat(listed).containsExactly((long) count);
    }
  }

  @Test
  void anUnknownFlightOrTicketIsNotFound() throws Exception {
    try (ResultServer server = ResultServer.start(numbers(1));
        FlightClient client = client(server.location());
        FlightStream stream = client.getStream(new Ticket(new byte[] {1}))) {
      assertThatThrownBy(() -> FlightSources.of("t", client, FlightDescriptor.path("other")))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("NOT_FOUND");
      assertThatThrownBy(stream::next).hasMessageContaining("the one flight here is numbers");
    }
  }

  @Test
  void refusedDataIsNeverServed() {
    Node broken = Sources.rows("t", Schema.of("x INT"), List.of(List.of(0))).requires("x > 0");

    assertThatThrownBy(() -> ResultServer.start(broken)).isInstanceOf(PreconditionException.class);
  }

  @Test
  void readsEveryEndpointAndRefusesIfOneFails() throws Exception {
    try (Result result = numbers(3).run();
        FlightServer server =
            FlightServer.builder(
                    allocator,
                    Location.forGrpcInsecure("127.0.0.1", 0),
                    endpoints(new ResultProducer("numbers", result, allocator)))
                .build()
                .start();
        FlightClient client = client(Location.forGrpcInsecure("127.0.0.1", server.getPort()))) {
      assertThat(FlightSources.of("t", client, FlightDescriptor.path("numbers", "numbers")).rows())
          .hasSize(6);
      assertThat(FlightSources.of("t", client, FlightDescriptor.path()).rows()).isEmpty();
      assertThatThrownBy(
              FlightSources.of("t", client, FlightDescriptor.path("numbers", "gone"))::run)
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("NOT_FOUND");
    }
  }

  /** Its flights have an endpoint for each part of their path, with that part as the ticket. */
  private static FlightProducer endpoints(ResultProducer one) {
    return new NoOpFlightProducer() {
      @Override
      public FlightInfo getFlightInfo(CallContext context, FlightDescriptor asked) {
        return new FlightInfo(
            one.getFlightInfo(context, one.descriptor()).getSchemaOptional().orElseThrow(),
            asked,
            Lists.map(
                asked.getPath(),
                part -> new FlightEndpoint(new Ticket(part.getBytes(StandardCharsets.UTF_8)))),
            -1,
            -1);
      }

      @Override
      public void getStream(CallContext context, Ticket ticket, ServerStreamListener listener) {
        one.getStream(context, ticket, listener);
      }
    };
  }
}
