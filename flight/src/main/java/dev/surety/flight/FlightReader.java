package dev.surety.flight;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightEndpoint;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/** The streams of a flight's endpoints, one after the other, as one reader. */
final class FlightReader extends ArrowReader {
  private final FlightClient client;
  private final CallOption[] options;
  private final FlightInfo info;
  private final Iterator<FlightEndpoint> endpoints;
  @Nullable private FlightStream stream;

  /** The allocator serves only a flight with no endpoints, for a batch that has its schema. */
  private FlightReader(FlightClient client, CallOption[] options, FlightInfo info) {
    super(new RootAllocator());
    this.client = client;
    this.options = options;
    this.info = info;
    this.endpoints = info.getEndpoints().iterator();
  }

  static FlightReader open(FlightClient client, FlightDescriptor flight, CallOption[] options)
      throws IOException {
    return new FlightReader(client, options, call(() -> client.getInfo(flight, options)));
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() throws IOException {
    FlightStream current = current();
    return current == null ? super.getVectorSchemaRoot() : call(current::getRoot);
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    for (FlightStream current = current(); current != null; current = current()) {
      if (call(current::next)) {
        return true;
      }
      if (!endpoints.hasNext()) {
        break;
      }
      closeStream();
    }
    return false;
  }

  @Nullable
  private FlightStream current() throws IOException {
    if (stream == null && endpoints.hasNext()) {
      stream = call(() -> client.getStream(endpoints.next().getTicket(), options));
    }
    return stream;
  }

  @Override
  public Dictionary lookup(long id) {
    return stream == null ? super.lookup(id) : stream.getDictionaryProvider().lookup(id);
  }

  @Override
  protected Schema readSchema() {
    return info.getSchemaOptional().orElse(new Schema(List.of()));
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() throws IOException {
    try (BufferAllocator own = allocator) {
      closeStream();
    }
  }

  private void closeStream() throws IOException {
    FlightStream open = stream;
    stream = null;
    if (open != null) {
      call(
          () -> {
            open.cancel("the reader is closed", null);
            open.close();
            return open;
          });
    }
  }

  /** A server's own words are left out, since they may quote the credentials that it refused. */
  private static <T> T call(Callable<T> call) throws IOException {
    try {
      return call.call();
    } catch (FlightRuntimeException e) {
      throw new IOException("the Flight call failed with " + e.status().code());
    } catch (Exception e) {
      throw new IOException("the Flight call failed with " + e.getClass().getName());
    }
  }
}
