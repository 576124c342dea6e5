package dev.surety.duckdb.run;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.util.List;
import java.util.Optional;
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

  private final String name;
  private final Type type;
  private final String exported;
  private final List<String> parts;

  ArrowCell(Column column) {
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

  /** Its item in a SELECT. */
  String select() {
    return exported.equals(type.sql()) ? name : "CAST(" + name + " AS " + exported + ") AS " + name;
  }

  /** The condition on a row whose value would change, if there can be one. */
  Optional<String> misfits() {

    if (parts.stream().noneMatch(part -> part.endsWith("HUGEINT"))) {
      return Optional.empty();
    }
    return Optional.of(
        String.format(
            "TRY_CAST(TRY_CAST(%s AS %s) AS %s) IS DISTINCT FROM %1$s", name, exported, type));
  }
}
