package dev.surety.duckdb.source;

import dev.surety.core.plan.Type;

/** From text that is not in a file: it has DuckDB's own spelling, and no settings of a reader. */
final class PlainConversion extends Conversion {
  private final Conversion fromText;

  PlainConversion(Type type) {
    super(type);
    this.fromText = fromText(type, CsvOptions.DEFAULTS);
  }

  @Override
  String cast(String text) {
    return fromText.cast(text);
  }

  @Override
  String isExact(String text, String value) {
    return fromText.isExact(text, value);
  }

  @Override
  boolean alwaysFits() {
    return fromText.alwaysFits();
  }

  @Override
  String cause(String raw) {
    String cause = fromText.cause(raw);
    return cause.contains("csv:") ? super.cause(raw) : cause;
  }
}
