package dev.surety.duckdb.source;

import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.util.List;

/** How the values of one column get their declared type. Arguments and results are SQL. */
abstract class Conversion {
  private static final int LONGEST_SHOWN = 120;

  final Type type;

  Conversion(Type type) {
    this.type = type;
  }

  /** From text, as CSV and JSON have it. */
  static Conversion fromText(Type type, CsvOptions options) {
    if (isText(type)) {
      return new TypedConversion(Type.VARCHAR, type);
    }
    if (type.isNumeric()) {
      return new NumberConversion(type, options, false);
    }
    return isTime(type) ? TimeConversion.of(type, options) : new CastConversion(type, "VARCHAR");
  }

  /** The value in the spelling that DuckDB's cast reads, or NULL if it has none. */
  String respell(String raw) {
    return raw;
  }

  /** The value in the declared type, or NULL if it has none. */
  String cast(String respelled) {
    return "TRY_CAST(" + respelled + " AS " + castable(type) + ")";
  }

  /** Whether the cast, which gave {@code value} and not NULL, lost nothing. */
  abstract String isExact(String respelled, String value);

  /** Whether every value fits, so that none need be read to know. */
  boolean alwaysFits() {
    return false;
  }

  /** Why a value does not fit, and any setting that would help, to follow "which". */
  String cause(String raw) {
    return "is not a value of type " + type;
  }

  /** Other ways to read the column. One is taken if it alone reads every value in the file. */
  List<Conversion> alternatives() {
    return List.of();
  }

  static boolean isText(Type type) {
    return castable(type).equals("VARCHAR");
  }

  /** A date, or a timestamp of any precision. */
  static boolean isTime(Type type) {
    return type.isTemporal() || type.sql().matches("TIMESTAMP_(S|MS|NS)");
  }

  /** The type's name as a cast takes it. */
  static String castable(Type type) {
    return type.sql().replaceFirst("^VARCHAR COLLATE .*", "VARCHAR");
  }

  static String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", " + LiteralText.quote(pattern) + ")";
  }

  /** Text from a file, made fit for one line of a message. */
  static String show(String text) {
    String cut = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    return "\"" + cut.replaceAll("\\p{Cc}", "?") + "\"";
  }
}
