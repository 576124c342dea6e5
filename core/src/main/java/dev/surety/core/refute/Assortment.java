package dev.surety.core.refute;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import javax.annotation.Nullable;

/** The values worth trying in one column, whatever its preconditions say. */
interface Assortment {
  static Assortment of(Type type, Usage usage) {
    if (type.isNumeric()) {
      return new Numbers(type, usage);
    }
    if (type.isTemporal()) {
      return new Times(type, usage);
    }
    return type.is(Type.Kind.VARCHAR) || type.sql().startsWith("VARCHAR COLLATE")
        ? new Texts(usage)
        : new Listed(type, usage);
  }

  /** Everyday values, the plainest first. */
  List<Literal> plain();

  /** The constants that the column meets. */
  List<Literal> named();

  /** The neighbours of those, and the values that always deserve a try, such as zero. */
  List<Literal> beside();

  /** The extremes of the type, and of the types computed from it. */
  List<Literal> extreme();

  /** Some other value. */
  @Nullable
  Literal any(Random random);

  /** A way to get from one value to a similar one. It gives null where it leads out of the type. */
  Step step(Random random);

  /** The value {@code count} places after this one in an everyday numbering. */
  @Nullable
  Literal after(Literal value, int count);

  /** Values that are like this one, and may be plainer. */
  List<Literal> rounded(Literal value);

  /** A change to a value that is not NULL. */
  @FunctionalInterface
  interface Step {
    @Nullable
    Literal from(Literal value);
  }

  static <T> T oneOf(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }

  /** The distinct results that are not null. */
  static <T> List<Literal> present(Collection<T> items, Conversion<T> conversion) {
    Set<Literal> results = new LinkedHashSet<>();
    for (T item : items) {
      Literal result = conversion.apply(item);
      if (result != null) {
        results.add(result);
      }
    }
    return List.copyOf(results);
  }

  /** Makes a value of something, if it can. */
  @FunctionalInterface
  interface Conversion<T> {
    @Nullable
    Literal apply(T item);
  }
}
