package dev.surety.flight;

import dev.surety.Result;
import dev.surety.arrow.ArrowResults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.Criteria;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.NoOpFlightProducer;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** Answers the calls for one result, which is one flight with one endpoint. */
final class ResultProducer extends NoOpFlightProducer {
  /** How long a stream waits for its client before it looks whether the server is stopping. */
  private static final long WAIT_MILLIS = 2;

  private final Result result;
  private final BufferAllocator allocator;
  private final Ticket ticket;
  private final FlightInfo info;

  /** Each stream holds the read lock, so that the rows are not freed under it. */
  private final ReadWriteLock streams = new ReentrantReadWriteLock();

  private volatile boolean stopped;

  ResultProducer(String name, Result result, BufferAllocator allocator) throws IOException {
    this.result = result;
    this.allocator = allocator;
    this.ticket = new Ticket(name.getBytes(StandardCharsets.UTF_8));
    try (ArrowReader reader = ArrowResults.read(result, allocator)) {
      Schema schema = reader.getVectorSchemaRoot().getSchema();
      this.info =
          new FlightInfo(
              schema,
              FlightDescriptor.path(name),
              List.of(new FlightEndpoint(ticket)),
              -1,
              result.count());
    }
  }

  FlightDescriptor descriptor() {
    return info.getDescriptor();
  }

  /** Ends every stream, and waits until none reads the rows. */
  void stop() {
    stopped = true;
    streams.writeLock().lock();
    streams.writeLock().unlock();
  }

  @Override
  public void listFlights(
      CallContext context, Criteria criteria, StreamListener<FlightInfo> listener) {
    listener.onNext(info);
    listener.onCompleted();
  }

  @Override
  public FlightInfo getFlightInfo(CallContext context, FlightDescriptor asked) {
    if (!asked.equals(descriptor())) {
      throw notFound();
    }
    return info;
  }

  @Override
  public void getStream(CallContext context, Ticket asked, ServerStreamListener listener) {
    if (!asked.equals(ticket)) {
      listener.error(notFound());
      return;
    }
    streams.readLock().lock();
    try {
      send(listener);
      listener.completed();
    } catch (FlightRuntimeException e) {
      listener.error(e);
    } catch (IOException | RuntimeException e) {
      listener.error(CallStatus.INTERNAL.withDescription(e.getMessage()).toRuntimeException());
    } finally {
      streams.readLock().unlock();
    }
  }

  private void send(ServerStreamListener listener) throws IOException {
    awaitClient(listener);
    try (ArrowReader reader = ArrowResults.read(result, allocator)) {
      listener.start(reader.getVectorSchemaRoot());
      while (reader.loadNextBatch()) {
        awaitClient(listener);
        listener.putNext();
      }
    }
  }

  /** Without this, all that a slow client has not taken would pile up in memory. */
  private void awaitClient(ServerStreamListener listener) {
    while (!stopped && !listener.isCancelled()) {
      if (listener.isReady()) {
        return;
      }
      LockSupport.parkNanos(Duration.ofMillis(WAIT_MILLIS).toNanos());
    }
    throw (stopped ? CallStatus.UNAVAILABLE : CallStatus.CANCELLED).toRuntimeException();
  }

  private FlightRuntimeException notFound() {
    return CallStatus.NOT_FOUND
        .withDescription("the one flight here is " + descriptor())
        .toRuntimeException();
  }
}
