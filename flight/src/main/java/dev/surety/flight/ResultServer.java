package dev.surety.flight;

import dev.surety.Node;
import dev.surety.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/**
 * An Arrow Flight server for the rows of one node. The node is run once, at the start, and every
 * client gets those rows. There is neither TLS nor authentication, so it listens on loopback unless
 * it is given an address.
 */
public final class ResultServer implements AutoCloseable {
  private final Result result;
  private final BufferAllocator allocator;
  private final ResultProducer producer;
  private final FlightServer server;
  private final String host;
  private final AtomicBoolean closed = new AtomicBoolean();

  private ResultServer(
      String name, Result result, BufferAllocator allocator, InetSocketAddress address)
      throws IOException {
    this.result = result;
    this.allocator = allocator;
    this.host = address.getHostString();
    this.producer = new ResultProducer(name, result, allocator);
    this.server =
        FlightServer.builder(allocator, Location.forGrpcInsecure(host, address.getPort()), producer)
            .build()
            .start();
  }

  /**
   * Runs a node, and serves it on a free port of loopback. It throws as {@link Node#run()} does.
   */
  public static ResultServer start(Node node) throws IOException {
    return start(node, 0);
  }

  /** As {@link #start(Node)}, on a given port of loopback. */
  public static ResultServer start(Node node, int port) throws IOException {
    return start(
        node, new InetSocketAddress(InetAddress.getLoopbackAddress().getHostAddress(), port));
  }

  /** As {@link #start(Node)}, on any address. Whoever can reach it can read the rows. */
  public static ResultServer start(Node node, InetSocketAddress address) throws IOException {
    Result result = node.run();
    BufferAllocator allocator = new RootAllocator();
    try {
      return new ResultServer(node.name(), result, allocator, address);
    } catch (IOException | RuntimeException | Error e) {
      result.close();
      allocator.close();
      throw e;
    }
  }

  /** Where it listens. */
  public Location location() {
    return Location.forGrpcInsecure(host, server.getPort());
  }

  /** Its one flight, whose path is the name of the node. */
  public FlightDescriptor descriptor() {
    return producer.descriptor();
  }

  /** Ends the open streams with an error, stops listening, and frees the rows. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    try (result;
        allocator) {
      producer.stop();
      server.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
