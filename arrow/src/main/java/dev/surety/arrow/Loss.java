package dev.surety.arrow;

import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.TimeStampNanoTZVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/** An Arrow value that DuckDB would change as it reads it, or that breaks its own Arrow type. */
final class Loss {
  private static final long MILLIS_A_DAY = 86_400_000;
  private static final String TOO_PRECISE =
      "has nanoseconds, and DuckDB keeps microseconds of this type";

  private final int index;
  private final boolean nested;
  private final String cause;

  private Loss(int index, boolean nested, String cause) {
    this.index = index;
    this.nested = nested;
    this.cause = cause;
  }

  /** The first in a vector, its children or its dictionary. */
  static Optional<Loss> find(FieldVector vector, DictionaryProvider dictionaries) {
    DictionaryEncoding encoding = vector.getField().getDictionary();
    List<FieldVector> parts =
        encoding == null
            ? vector.getChildrenFromFields()
            : List.of(dictionaries.lookup(encoding.getId()).getVector());
    return own(vector)
        .or(
            () ->
                parts.stream()
                    .flatMap(part -> find(part, dictionaries).stream())
                    .findFirst()
                    .map(loss -> new Loss(loss.index, true, loss.cause)));
  }

  private static Optional<Loss> own(FieldVector vector) {
    if (vector instanceof TimeStampNanoTZVector) {
      return first(vector, i -> eightBytes(vector, i) % 1000 != 0, TOO_PRECISE);
    }
    if (vector instanceof DurationVector
        && ((DurationVector) vector).getUnit() == TimeUnit.NANOSECOND) {
      return first(vector, i -> eightBytes(vector, i) % 1000 != 0, TOO_PRECISE);
    }
    if (vector instanceof DateMilliVector) {
      return first(
          vector,
          i -> eightBytes(vector, i) % MILLIS_A_DAY != 0,
          "has a time of day, which a date drops");
    }
    if (vector instanceof DecimalVector) {
      DecimalVector decimals = (DecimalVector) vector;
      return first(
          vector,
          i -> decimals.getObject(i).precision() > decimals.getPrecision(),
          "has more digits than its type");
    }
    return Optional.empty();
  }

  private static long eightBytes(FieldVector vector, int index) {
    return vector.getDataBuffer().getLong((long) index * Long.BYTES);
  }

  private static Optional<Loss> first(FieldVector vector, IntPredicate loses, String cause) {
    return IntStream.range(0, vector.getValueCount())
        .filter(i -> !vector.isNull(i) && loses.test(i))
        .mapToObj(i -> new Loss(i, false, cause))
        .findFirst();
  }

  /** Its place in its vector, which is its row unless it {@link #isNested}. */
  int index() {
    return index;
  }

  boolean isNested() {
    return nested;
  }

  String cause() {
    return cause;
  }
}
