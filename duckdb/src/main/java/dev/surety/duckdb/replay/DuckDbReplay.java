package dev.surety.duckdb.replay;

import dev.surety.core.refute.Replay;

/** Replays plans on one sandbox database, which is opened at first use. */
public final class DuckDbReplay implements Replay, AutoCloseable {
  @Override
  public void close() {}
}
