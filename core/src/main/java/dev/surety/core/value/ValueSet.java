package dev.surety.core.value;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.Nullable;

/**
 * A set that holds every value an expression may have. It may hold more.
 *
 * <p>The sets of a type form a lattice: {@link #union} holds all that either holds, and {@link
 * #intersect} all that both hold. A set's ordinary values lie in its {@link #range}; NULL, NaN and
 * the infinities of floats are its {@link Special} ones. -0.0 counts as 0.
 */
public final class ValueSet {
  /** The most members that a set lists one by one. */
  public static final int MAX_MEMBERS = 128;

  /** A range of at most this many values is listed when one is taken out of it. */
  private static final int FEW_MEMBERS = 16;

  /**
   * The longest text, in characters. DuckDB's limit of 4 GiB is a little higher; the margin keeps a
   * position just past the end of a text within what {@code substring} takes.
   */
  public static final long MAX_LENGTH = 4_000_000_000L;

  /** The values that stand outside a range. */
  public enum Special {
    NULL,
    NAN,
    POSITIVE_INFINITY,
    NEGATIVE_INFINITY
  }

  private final Type type;
  private final int specials;
  @Nullable private final Range range;
  private final boolean zero;
  @Nullable private final Set<Literal> members;

  private ValueSet(
      Type type,
      int specials,
      @Nullable Range range,
      boolean zero,
      @Nullable Set<Literal> members) {
    this.type = type;
    this.specials = specials;
    this.range = range;
    this.zero = zero;
    this.members = members;
  }

  /** Every value of the type, and NULL. */
  public static ValueSet any(Type type) {
    int specials = type.isFloating() ? (1 << Special.values().length) - 1 : bit(Special.NULL);
    return new ValueSet(type, specials, whole(type), true, null);
  }

  /** Every value that a source may hold, and NULL. Its times lie in the years 1 to 9999. */
  public static ValueSet anyInput(Type type) {
    if (!type.isTemporal()) {
      return any(type);
    }
    long unit = type.is(Type.Kind.DATE) ? 1 : 86_400_000_000L;
    Range years =
        Range.of(
            LocalDate.of(1, 1, 1).toEpochDay() * unit,
            LocalDate.of(10_000, 1, 1).toEpochDay() * unit - 1);
    return of(type, years).with(Special.NULL);
  }

  public static ValueSet none(Type type) {
    return new ValueSet(type, 0, null, false, Set.of());
  }

  /** The ordinary values of the type that lie in the range; none for null. */
  public static ValueSet of(Type type, @Nullable Range range) {
    return make(type, 0, range, true, null);
  }

  public static ValueSet booleans(boolean mayBeFalse, boolean mayBeTrue) {
    return of(
        Type.BOOLEAN,
        mayBeFalse || mayBeTrue ? Range.of(mayBeFalse ? 0 : 1, mayBeTrue ? 1 : 0) : null);
  }

  public static ValueSet of(Literal literal) {
    return of(literal.type(), List.of(literal));
  }

  public static ValueSet of(Type type, Collection<Literal> literals) {
    int specials = 0;
    Range hull = null;
    Set<Literal> members = new LinkedHashSet<>();
    for (Literal literal : literals) {
      Special special = special(literal);
      if (special != null) {
        specials |= bit(special);
        continue;
      }
      BigDecimal place = place(literal);
      members.add(plain(literal));
      hull = hull == null ? new Range(place, place) : hull.hull(new Range(place, place));
    }
    return make(type, specials, hull, true, type.is(Type.Kind.INTERVAL) ? null : members);
  }

  /** The ordinary values of a type that {@link Type#hasRange} that lie in any of the ranges. */
  public static ValueSet covering(Type type, Collection<Range> ranges) {
    Range whole = whole(type);
    Range hull = null;
    boolean zero = false;
    Set<Literal> members = new LinkedHashSet<>();
    for (Range wide : ranges) {
      Range range = wide.intersect(whole);
      if (range == null) {
        continue;
      }
      hull = hull == null ? range : hull.hull(range);
      zero |= range.contains(BigDecimal.ZERO);
      if (!range.isPoint()) {
        members = null;
      } else if (members != null && Grid.atLeast(type, range.low()).compareTo(range.low()) == 0) {
        members.add(Literal.of(type, range.low()));
      }
    }
    return make(type, 0, hull, zero, members);
  }

  private static ValueSet make(
      Type type, int specials, @Nullable Range wide, boolean zero, @Nullable Set<Literal> listed) {
    Range range = wide == null ? null : onGrid(type, wide, zero);
    if (range == null || listed == null) {
      boolean hasZero = range != null && zero && range.contains(BigDecimal.ZERO);
      return new ValueSet(type, specials, range, hasZero, range == null ? Set.of() : null);
    }
    Set<Literal> members = new LinkedHashSet<>();
    Range hull = null;
    boolean hasZero = false;
    for (Literal member : listed) {
      BigDecimal place = place(member);
      if (range.contains(place) && (zero || place.signum() != 0)) {
        members.add(member);
        hull = hull == null ? new Range(place, place) : hull.hull(new Range(place, place));
        hasZero |= place.signum() == 0;
      }
    }
    return new ValueSet(
        type,
        specials,
        hull,
        hasZero,
        members.size() > MAX_MEMBERS ? null : Collections.unmodifiableSet(members));
  }

  /** Narrows a range to the nearest values that the type has. */
  @Nullable
  private static Range onGrid(Type type, Range wide, boolean zero) {
    Range range = wide.intersect(whole(type));
    if (range == null) {
      return null;
    }
    BigDecimal low = Grid.atLeast(type, range.low());
    BigDecimal high = Grid.atMost(type, range.high());
    return Range.between(
        !zero && low.signum() == 0 ? Grid.above(type, low) : low,
        !zero && high.signum() == 0 ? Grid.below(type, high) : high);
  }

  private static Range whole(Type type) {
    return type.is(Type.Kind.VARCHAR) ? Range.of(0, MAX_LENGTH) : Range.of(type);
  }

  @Nullable
  private static Special special(Literal literal) {
    Object value = literal.value();
    if (!(value instanceof Double) || Double.isFinite((Double) value)) {
      return value == null ? Special.NULL : null;
    }
    double number = (Double) value;
    if (Double.isNaN(number)) {
      return Special.NAN;
    }
    return number > 0 ? Special.POSITIVE_INFINITY : Special.NEGATIVE_INFINITY;
  }

  private static Literal literal(Type type, Special special) {
    switch (special) {
      case NULL:
        return Literal.nullOf(type);
      case NAN:
        return new Literal(type, Double.NaN);
      case POSITIVE_INFINITY:
        return new Literal(type, Double.POSITIVE_INFINITY);
      default:
        return new Literal(type, Double.NEGATIVE_INFINITY);
    }
  }

  private static BigDecimal place(Literal literal) {
    Object value = literal.value();
    if (value instanceof String) {
      return BigDecimal.valueOf(((String) value).codePointCount(0, ((String) value).length()));
    }
    return Objects.requireNonNullElse(literal.number(), BigDecimal.ZERO);
  }

  private static Literal plain(Literal literal) {
    return Double.valueOf(-0.0).equals(literal.value())
        ? new Literal(literal.type(), 0.0)
        : literal;
  }

  private static int bit(Special special) {
    return 1 << special.ordinal();
  }

  public Type type() {
    return type;
  }

  /**
   * Where the ordinary values lie, or null if there are none: on the type's number line; for text,
   * their lengths in characters; for any other type, the point zero.
   */
  @Nullable
  public Range range() {
    return range;
  }

  /** The ordinary values one by one, or null if they are not listed. */
  @Nullable
  public Set<Literal> members() {
    return members;
  }

  /** The ordinary values one by one, listed or not, or null if there may be over {@code most}. */
  @Nullable
  public Set<Literal> enumerate(int most) {
    if (members != null || range == null) {
      return members != null && members.size() <= most ? members : null;
    }
    if (!type.hasRange() || (type.isFloating() && !range.isPoint())) {
      return null;
    }
    BigDecimal steps = range.high().subtract(range.low()).movePointRight(type.scale());
    if (steps.compareTo(BigDecimal.valueOf(most)) >= 0) {
      return null;
    }
    Set<Literal> all = new LinkedHashSet<>();
    for (BigDecimal at = range.low(); range.contains(at); at = Grid.above(type, at)) {
      if (zero || at.signum() != 0) {
        all.add(Literal.of(type, at));
      }
    }
    return all;
  }

  public boolean mayBe(Special special) {
    return (specials & bit(special)) != 0;
  }

  public boolean mayBeNull() {
    return mayBe(Special.NULL);
  }

  /** Whether it may be 0, FALSE or the empty text. */
  public boolean mayBeZero() {
    return zero;
  }

  public boolean mayBeFalse() {
    return zero;
  }

  public boolean mayBeTrue() {
    return range != null && range.high().signum() > 0;
  }

  /** Whether it is neither NaN nor an infinity of a float. */
  public boolean isFinite() {
    return (specials & ~bit(Special.NULL)) == 0;
  }

  public boolean isEmpty() {
    return range == null && specials == 0;
  }

  /** Whether it is TRUE, and neither FALSE nor NULL. */
  public boolean isAlwaysTrue() {
    return !mayBeNull() && !mayBeFalse();
  }

  /** The value, NULL included, to which all others are equal; null if there is no such value. */
  @Nullable
  public Literal single() {
    if (range == null || specials != 0) {
      return range == null && Integer.bitCount(specials) == 1
          ? literal(type, Special.values()[Integer.numberOfTrailingZeros(specials)])
          : null;
    }
    if (members != null) {
      return members.size() == 1 ? members.iterator().next() : null;
    }
    return type.hasRange() && range.isPoint() ? Literal.of(type, range.low()) : null;
  }

  public boolean contains(Literal literal) {
    Special special = special(literal);
    if (special != null) {
      return mayBe(special);
    }
    BigDecimal place = place(literal);
    return range != null
        && range.contains(place)
        && (zero || place.signum() != 0)
        && (members == null || members.contains(plain(literal)));
  }

  /** Whether every value of the other set is seen to be in this one. */
  public boolean containsAll(ValueSet other) {
    if ((other.specials & ~specials) != 0 || (other.zero && !zero)) {
      return false;
    }
    if (other.range == null || range == null) {
      return other.range == null;
    }
    if (members == null) {
      return range.contains(other.range);
    }
    Set<Literal> others = other.enumerate(MAX_MEMBERS);
    return others != null && members.containsAll(others);
  }

  public ValueSet with(Special special) {
    return with(special, true);
  }

  public ValueSet with(Special special, boolean possible) {
    int changed = possible ? specials | bit(special) : specials & ~bit(special);
    return changed == specials ? this : new ValueSet(type, changed, range, zero, members);
  }

  /** This set's ordinary values, with the special ones of a set that may be of another type. */
  public ValueSet withSpecialsOf(ValueSet other) {
    return new ValueSet(type, other.specials, range, zero, members);
  }

  public ValueSet withNull(boolean possible) {
    return with(Special.NULL, possible);
  }

  public ValueSet withoutZero() {
    return zero ? make(type, specials, range, false, members) : this;
  }

  /** This set less the literals, as far as a set can leave them out. */
  public ValueSet without(Collection<Literal> literals) {
    int left = specials;
    Set<Literal> gone = new HashSet<>();
    for (Literal literal : literals) {
      Special special = special(literal);
      if (special != null) {
        left &= ~bit(special);
      } else if (!type.is(Type.Kind.INTERVAL) && contains(literal)) {
        gone.add(plain(literal));
      }
    }
    if (range == null || gone.isEmpty()) {
      return new ValueSet(type, left, range, zero, members);
    }
    Set<Literal> listed = members != null ? members : enumerate(FEW_MEMBERS);
    if (listed != null) {
      return make(
          type,
          left,
          range,
          zero,
          new LinkedHashSet<>(Lists.filter(listed, m -> !gone.contains(m))));
    }
    boolean keepsZero = zero && gone.stream().allMatch(literal -> place(literal).signum() != 0);
    return make(type, left, type.hasRange() ? trimmed(range, gone) : range, keepsZero, null);
  }

  @Nullable
  private Range trimmed(Range wide, Set<Literal> gone) {
    BigDecimal low = wide.low();
    BigDecimal high = wide.high();
    while (low.compareTo(high) <= 0 && gone.contains(Literal.of(type, low))) {
      low = Grid.above(type, low);
    }
    while (low.compareTo(high) <= 0 && gone.contains(Literal.of(type, high))) {
      high = Grid.below(type, high);
    }
    return Range.between(low, high);
  }

  /** This set with only those ordinary values that lie in {@code bounds}; with none for null. */
  public ValueSet within(@Nullable Range bounds) {
    if (range == null || (bounds != null && bounds.contains(range))) {
      return this;
    }
    return make(type, specials, bounds == null ? null : range.intersect(bounds), zero, members);
  }

  public ValueSet union(ValueSet other) {
    if (range == null || other.range == null) {
      ValueSet ordinary = range == null ? other : this;
      return new ValueSet(
          type, specials | other.specials, ordinary.range, ordinary.zero, ordinary.members);
    }
    Set<Literal> both = null;
    if (members != null && other.members != null) {
      both = new LinkedHashSet<>(members);
      both.addAll(other.members);
    }
    return make(type, specials | other.specials, range.hull(other.range), zero || other.zero, both);
  }

  public ValueSet intersect(ValueSet other) {
    Set<Literal> common = members == null ? other.members : members;
    if (members != null && other.members != null) {
      common = new LinkedHashSet<>(Lists.filter(members, other.members::contains));
    }
    Range shared = range == null || other.range == null ? null : range.intersect(other.range);
    return make(type, specials & other.specials, shared, zero && other.zero, common);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof ValueSet)) {
      return false;
    }
    ValueSet that = (ValueSet) other;
    return type.equals(that.type)
        && specials == that.specials
        && zero == that.zero
        && Objects.equals(range, that.range)
        && Objects.equals(members, that.members);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type, specials, range);
  }

  @Override
  public String toString() {
    return type
        + " "
        + (members != null ? members : range)
        + (zero ? "" : " not 0")
        + " "
        + Lists.filter(List.of(Special.values()), this::mayBe);
  }
}
