package dev.surety.benchmarks.frames;

import dev.surety.core.plan.Lists;
import dev.surety.dsl.Frame;
import java.util.List;
import java.util.function.Function;

/** The 22 queries of TPC-H, with the parameters of its validation run. */
public final class TpchFrames {
  private TpchFrames() {}

  /** The queries in order, over the frames that {@code tables} gives for the tables' names. */
  public static List<Frame> all(Function<String, Frame> tables) {
    return Lists.concat(new FirstQueries(tables).all(), new LastQueries(tables).all());
  }
}
