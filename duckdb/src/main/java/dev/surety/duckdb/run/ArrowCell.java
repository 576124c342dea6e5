package dev.surety.duckdb.run;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import dev.surety.duckdb.source.DuckDbFailure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a column leaves as Arrow. Left to itself, DuckDB passes a HUGEINT of 39 digits off as a
 * decimal of 38, drops the offset of a time, and gives intervals a type that Arrow's Java library
 * cannot import.
 */
final class ArrowCell {
  /** In the name of a type: an ENUM, something in quotes, or a type that is no field's name. */
  private static final Pattern PART =
      Pattern.compile(
          "ENUM\\((?:'[^']*+'|[, ])*+\\)|\"[^\"]*+\"|\\b(?:U?HUGEINT|TIME WITH TIME ZONE|BIT|BIGNUM|INTERVAL)(?=[\\[,)]|$)");

  private static final String REFUSAL =
      ", and Arrow's decimals have 38 digits; cast the column to VARCHAR";

  private final Column column;
  private final String name;
  private final Type type;
  private final String exported;
  private final List<String> parts;

  ArrowCell(Column column) {
    this.column = column;
    this.name = Names.quote(column.name());
    this.type = column.type();
    this.parts =
        PART.matcher(type.sql()).results().map(part -> part.group()).collect(Collectors.toList());
    this.exported =
        PART.matcher(type.sql())
            .replaceAll(part -> Matcher.quoteReplacement(standIn(part.group())));
  }

  private static String standIn(String part) {
    if (part.startsWith("\"")) {
      return part;
    }
    return part.endsWith("HUGEINT") ? "DECIMAL(38,0)" : "VARCHAR";
  }

  /** Whether some value of its type does not fit. */
  boolean mayRefuse() {
    return parts.stream().anyMatch(part -> part.endsWith("HUGEINT"));
  }

  /** Its item in a SELECT, which raises on a value that does not fit. */
  String select() {
    if (exported.equals(type.sql())) {
      return name;
    }
    String cast = "CAST(" + name + " AS " + exported + ")";
    if (!mayRefuse()) {
      return cast + " AS " + name;
    }
    String complaint =
        String.format(
            "concat(%s, CAST(%s AS VARCHAR), %s)",
            LiteralText.quote(column + " has the value "), name, LiteralText.quote(REFUSAL));
    return String.format(
        "CASE WHEN TRY_CAST(TRY_CAST(%s AS %s) AS %s) IS DISTINCT FROM %1$s THEN error(%s) ELSE %s END AS %1$s",
        name, exported, type, complaint, cast);
  }

  /**
   * The failure itself, if it has another cause than a value that does not fit.
   *
   * @throws RunException if not
   */
  static DuckDbFailure unlessRefusal(DuckDbFailure failure) {
    if (failure.getMessage().endsWith(REFUSAL)) {
      throw new RunException(RunException.Kind.UNSUPPORTED, failure.getMessage());
    }
    return failure;
  }
}
