package dev.surety.core.witness;

import dev.surety.core.plan.Rel;
import dev.surety.core.plan.Window;
import javax.annotation.Nullable;

/**
 * Where a relation stands: its node, the row around it, and its share of the size that an
 * obligation may have. Shared plans and upstream models are looked into only while the share lasts.
 */
final class Place {
  static final double WHOLE = 256;

  final Encoding encoding;
  final Rel node;
  @Nullable final Scope outer;
  final double share;

  Place(Encoding encoding, Rel node, @Nullable Scope outer, double share) {
    this.encoding = encoding;
    this.node = node;
    this.outer = outer;
    this.share = share;
  }

  Relation input(Rel input) {
    return input(input, outer);
  }

  Relation input(Rel input, @Nullable Scope around) {
    return encoding.relation(input, around, share / Math.max(1, node.inputs().size()));
  }

  /** The input of an aggregation or window, of whose rows many are described. */
  Relation grouped(Rel input) {
    boolean hidden = encoding.shallow && !(node instanceof Window && input instanceof Window);
    return hidden ? new UnknownRelation(new Place(encoding, input, outer, share)) : input(input);
  }

  boolean mayLookInside() {
    return share >= 1;
  }

  /** The rows of the plan that this node names. */
  Relation inside(Rel plan) {
    return encoding.relation(plan, null, share * 0.8);
  }
}
