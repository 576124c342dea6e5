package dev.surety.duckdb.source;

import dev.surety.core.plan.Type;

/** From a file's own type to the declared one. A value fits if casting it back gives it again. */
final class TypedConversion extends Conversion {
  private final Type from;

  TypedConversion(Type from, Type type) {
    super(type);
    this.from = from;
  }

  @Override
  String cast(String raw) {
    if (isSame()) {
      return raw;
    }
    // Some writers of Parquet do not mark their text as such.
    return from.sql().equals("BLOB") && isText(type) ? "decode(" + raw + ")" : super.cast(raw);
  }

  @Override
  boolean alwaysFits() {
    return isText(type) || (isSame() && !isTime(type));
  }

  @Override
  String isExact(String raw, String value) {
    if (!isSameFamily()) {
      return "false";
    }
    String back =
        isSame() ? "true" : "TRY_CAST(" + value + " AS " + from + ") IS NOT DISTINCT FROM " + raw;
    return isTime(type) ? back + " AND " + TimeConversion.isInRange(type, value) : back;
  }

  @Override
  String cause(String raw) {
    if (isSame()) {
      return "is outside the years 1 to 9999";
    }
    return "is of type " + from + ", and does not fit " + type + " exactly";
  }

  private boolean isSame() {
    return castable(from).equals(castable(type));
  }

  /** TRUE and 1 survive a cast there and back, yet are not one value. */
  private boolean isSameFamily() {
    return from.isNumeric() == type.isNumeric() && isTime(from) == isTime(type);
  }
}
