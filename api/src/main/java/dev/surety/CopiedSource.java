package dev.surety;

import dev.surety.core.engine.RunException;
import dev.surety.duckdb.source.DuckDbFailure;
import dev.surety.duckdb.source.RowLog;
import dev.surety.duckdb.source.TempDatabase;
import dev.surety.duckdb.version.Snapshot;
import dev.surety.duckdb.version.Versioned;
import java.util.List;
import java.util.Optional;

/**
 * A user's {@link Source}, followed by a copy in memory. A refresh may want the whole table at the
 * version whose change it has, and changes since the versions of several sinks, while the source
 * moves on. The copy answers all that from one call. Its versions are its own, so a token that is
 * used twice, or that holds a secret, does no harm in a sink.
 */
final class CopiedSource implements Versioned {
  private final String name;
  private final Schema schema;
  private final Source own;
  private final RowLog copy;
  private Optional<String> token = Optional.empty();

  CopiedSource(String name, Schema schema, Source own) {
    this.name = name;
    this.schema = schema;
    this.own = own;
    this.copy = schema.newLog(name);
  }

  @Override
  public synchronized Snapshot pin(dev.surety.core.contract.Source source, TempDatabase database) {
    Reading reading = read();
    List<RowLog.Edit> edits = edits(reading);
    boolean whole = reading.isWhole() || token.isEmpty();
    // If a deleted row is not there, copy and source have parted, and the next read starts over.
    token = Optional.empty();
    if (whole) {
      copy.replace(edits);
    } else {
      copy.apply(edits);
    }
    token = Optional.of(reading.token());
    return copy.pin(source, database);
  }

  private Reading read() {
    Reading reading;
    try {
      reading = own.read(token);
    } catch (Exception e) {
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      // Its message may hold credentials, so only the cause has it.
      throw new RunException(
          RunException.Kind.BAD_INPUT, name + ": read threw " + e.getClass().getName(), e);
    }
    if (reading == null) {
      throw new RunException(RunException.Kind.BAD_INPUT, name + ": read returned null");
    }
    return reading;
  }

  private List<RowLog.Edit> edits(Reading reading) {
    try {
      return reading.edits(name, schema, copy);
    } catch (BadInputException e) {
      throw new RunException(RunException.Kind.BAD_INPUT, e.errors().get(0).message(), e);
    } catch (DuckDbFailure e) {
      throw new RunException(RunException.Kind.RAISED, name + ": " + e.getMessage(), e);
    }
  }
}
