package dev.surety.core.change;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;

/**
 * How a bag of rows changed: the new rows are the old ones, less the deleted, plus the inserted.
 *
 * <p>Every deleted row is among the old rows, and every inserted row among the new. The change
 * rules keep that so, and never pair an old row with a new one. So they evaluate an expression only
 * on what one of the two versions evaluates it on, and the proof that a plan cannot raise covers
 * them. A row may be both deleted and inserted.
 */
public final class BagChange {
  public static final BagChange NONE = of(Bag.EMPTY, Bag.EMPTY);

  private final Map<Side, Bag> known = new EnumMap<>(Side.class);
  private final Function<Side, Bag> rows;
  @Nullable private final Restriction touched;

  /** The version before a change, and the one after. */
  enum Side {
    OLD,
    NEW
  }

  /** {@code rows} gives the deleted or the inserted rows, and is asked only for those needed. */
  BagChange(Function<Side, Bag> rows, @Nullable Restriction touched) {
    this.rows = rows;
    this.touched = touched;
  }

  public static BagChange of(Bag inserted, Bag deleted) {
    return new BagChange(side -> side == Side.NEW ? inserted : deleted, null);
  }

  public Bag inserted() {
    return on(Side.NEW);
  }

  public Bag deleted() {
    return on(Side.OLD);
  }

  Bag on(Side side) {
    Bag bag = known.get(side);
    if (bag == null) {
      bag = rows.apply(side);
      known.put(side, bag);
    }
    return bag;
  }

  /** If present, the change deletes all the old rows that meet it, and inserts all the new ones. */
  Optional<Restriction> touched() {
    return Optional.ofNullable(touched);
  }
}
