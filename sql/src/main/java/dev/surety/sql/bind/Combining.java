package dev.surety.sql.bind;

import java.util.List;

/** The step of a {@link Relation} that is a set operation on two or more inputs. */
final class Combining implements Step.Operation {
  private final String type;
  private final boolean all;
  private final String name;

  Combining(String type, boolean all, String name) {
    this.type = type;
    this.all = all;
    this.name = name;
  }

  /** Whether another step is a union of this kind, so that SQL would type both as one. */
  boolean continues(Step.Operation other) {
    return type.startsWith("UNION")
        && other instanceof Combining
        && ((Combining) other).type.equals(type)
        && ((Combining) other).all == all;
  }

  @Override
  public From bind(Step.Site site) {
    Node query = tree(site.queries(), site.position);
    return Projections.named(SetOperations.bind(query, site.context), name);
  }

  private Node tree(List<Node> sides, int position) {
    int half = sides.size() / 2;
    return half == 0
        ? sides.get(0)
        : Node.of(position, "setop_type", type, "setop_all", all)
            .with("left", tree(sides.subList(0, half), position))
            .with("right", tree(sides.subList(half, sides.size()), position));
  }
}
