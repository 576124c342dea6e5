package dev.surety.core.witness;

import dev.surety.core.plan.AggregateCall;
import dev.surety.core.plan.Lists;
import dev.surety.core.smt.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Relates the sums of one expression over different frames: a frame inside another, whose terms are
 * not negative, has the smaller sum.
 */
final class NestedFrames {
  private static final int MAX_FRAMES = 4;

  private final List<FrameSum> sums = new ArrayList<>();

  private NestedFrames() {}

  static void relate(Aggregates frame, AggregateCall call, Row current) {
    Term sum = frame.exactSum(call);
    if (sum == null || !call.expressions().stream().allMatch(SameRows::isRepeatable)) {
      return;
    }
    Relation owner = frame.group.owner;
    SameRows base = SameRows.under(frame.group.input);
    List<Object> key =
        Arrays.asList(
            base.relation(),
            owner.place.outer,
            call.name(),
            Lists.map(call.expressions(), base::rename));
    NestedFrames frames = owner.encoding.shared(key, NestedFrames.class, NestedFrames::new);
    owner.encoding.agenda.later(2, () -> frames.add(new FrameSum(frame, sum, current)));
  }

  private void add(FrameSum added) {
    if (sums.size() < MAX_FRAMES) {
      for (FrameSum other : sums) {
        added.stateInside(other);
        other.stateInside(added);
      }
      sums.add(added);
    }
  }

  /** One row's sum over its frame. */
  private static final class FrameSum {
    private final Group group;
    private final Sums sums;
    private final Term sum;
    private final Row current;

    FrameSum(Aggregates frame, Term sum, Row current) {
      this.group = frame.group;
      this.sums = frame.sums();
      this.sum = sum;
      this.current = current;
    }

    /** Windows over the same rows use the same handles. */
    private Term has(Row row) {
      return group.has(group.input.row(row.handle()));
    }

    void stateInside(FrameSum outer) {
      Row stray = group.input.arbitrary();
      Term inside = has(stray).implies(outer.has(stray));
      Term extra =
          outer
              .has(outer.current)
              .and(has(outer.current).not())
              .ite(outer.sums.term(outer.sum, outer.current), Term.of(0));
      group.state(
          Term.all(outer.group.valid, inside, outer.sums.leastTerm(outer.sum).ge(0))
              .implies(sum.plus(extra).le(outer.sum)));
    }
  }
}
