package dev.surety.duckdb.source;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text to a date or timestamp. DuckDB's own cast drops a time, an offset or trailing words. */
final class TimeConversion extends Conversion {
  private static final String DAY = "\\d{4}[-/]\\d{1,2}[-/]\\d{1,2}";
  private static final String UTC = "(Z|[+-]00(:?00)?| UTC)?";
  private static final String ANY_ZONE = "(Z|[+-]\\d\\d(:?\\d\\d){0,2}| [A-Za-z][\\w/+-]*)?";
  private static final String OUT_OF_RANGE =
      "(?i)[+-]?inf(inity)?|(0000|\\d{5,}|-\\d+)-\\d+-.*|.*\\(BC\\).*"
          + "|(9999-12-31.*-|0001-01-01.*\\+)\\d\\d[:\\d]*";
  private static final List<String> CLOCKS =
      List.of(
          " %H:%M:%S",
          " %H:%M",
          " %H:%M:%S.%f",
          "T%H:%M:%S",
          "T%H:%M",
          "T%H:%M:%S.%f",
          " %I:%M %p",
          " %I:%M:%S %p");

  /** Of each group, no text can be read in two ways. */
  private static final List<List<String>> SPELLINGS =
      List.of(
          List.of("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"),
          List.of("%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y"),
          List.of("%m/%d/%Y", "%m-%d-%Y"),
          List.of("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"));

  private final List<String> formats;

  private TimeConversion(Type type, List<String> formats) {
    super(type);
    this.formats = formats;
  }

  static TimeConversion of(Type type, CsvOptions options) {
    Optional<String> format =
        type.is(Type.Kind.DATE) ? options.dateFormat() : options.timestampFormat();
    return new TimeConversion(type, format.map(List::of).orElse(List.of()));
  }

  /** Whether a date or timestamp is finite and in the years 1 to 9999. */
  static String isInRange(Type type, String value) {
    if (type.is(Type.Kind.DATE)) {
      return value + " BETWEEN '0001-01-01' AND '9999-12-31'";
    }
    String local = " BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999'";
    String utc = " BETWEEN '0001-01-01 00:00:00+00' AND '9999-12-31 23:59:59.999999+00'";
    return type.is(Type.Kind.TIMESTAMPTZ)
        ? value + local + " AND " + value + utc
        : "CAST(" + value + " AS TIMESTAMP)" + local;
  }

  @Override
  String respell(String raw) {
    if (formats.isEmpty()) {
      return raw;
    }
    String first = formats.get(0);
    List<String> all =
        first.matches(".*%-?[HIXcT].*")
            ? formats
            : Lists.flatMap(formats, day -> Lists.map(clocks(), clock -> day + clock));
    // strptime reads "22" as the year 22, and "infinity" as the year 1900.
    String parsed =
        String.format(
            "CASE WHEN regexp_matches(%s, '%s') THEN CAST(try_strptime(%s, [%s]) AS VARCHAR) END",
            raw,
            first.contains("%Y") ? "\\d{4}" : "\\d",
            type.is(Type.Kind.TIMESTAMPTZ) ? "regexp_replace(" + raw + ", 'Z$', '+00')" : raw,
            String.join(", ", Lists.map(all, LiteralText::quote)));
    boolean looksLikeIso = first.matches("%[Yy].?%-?d.*");
    return looksLikeIso ? parsed : "coalesce(" + parsed + ", " + raw + ")";
  }

  /** What may follow a day. An offset is read only into a type that keeps it. */
  private List<String> clocks() {
    List<String> zones =
        type.is(Type.Kind.TIMESTAMPTZ) ? List.of("", "%z", " %z") : List.of("", "Z");
    return Lists.concat(
        List.of(""), Lists.flatMap(zones, zone -> Lists.map(CLOCKS, clock -> clock + zone)));
  }

  @Override
  String isExact(String text, String value) {
    String wellFormed = matches(text, DAY + "([ T]" + clock() + ")?");
    // Printing is quicker than matching, unless it takes a time zone's rules.
    String exact =
        type.is(Type.Kind.TIMESTAMPTZ)
            ? wellFormed
            : String.format(
                "CASE WHEN CAST(%s AS VARCHAR) = %s THEN true ELSE %s END",
                value,
                type.is(Type.Kind.DATE) ? text : "replace(" + text + ", 'T', ' ')",
                wellFormed);
    return exact + " AND " + isInRange(type, value);
  }

  private String clock() {
    if (type.is(Type.Kind.DATE)) {
      return "0?0:00(:00(\\.0*)?)?" + UTC;
    }
    int places =
        Map.of("TIMESTAMP_S", 0, "TIMESTAMP_MS", 3, "TIMESTAMP_NS", 9).getOrDefault(type.sql(), 6);
    return "\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d{0,"
        + places
        + "}0*)?)?"
        + (type.is(Type.Kind.TIMESTAMPTZ) ? ANY_ZONE : UTC);
  }

  @Override
  List<Conversion> alternatives() {
    return formats.isEmpty()
        ? Lists.map(SPELLINGS, spelling -> new TimeConversion(type, spelling))
        : List.of();
  }

  @Override
  String cause(String raw) {
    if (raw.matches(OUT_OF_RANGE)) {
      return "is outside the years 1 to 9999";
    }
    if (raw.matches(DAY + "[ T]\\d{1,2}:\\d\\d.*") && !raw.matches(DAY + "[ T]" + clock())) {
      return type.is(Type.Kind.DATE)
          ? "has a time of day that DATE would drop; declare the column TIMESTAMP"
          : lossOfTimestamp(raw);
    }
    if (!formats.isEmpty()) {
      return "is not a " + type + " in the format " + formats.get(0);
    }
    Matcher parts = Pattern.compile("\\d{1,2}([-/.])\\d{1,2}\\1(\\d{2,4})( .*)?").matcher(raw);
    if (parts.matches()) {
      String year = parts.group(2).length() == 2 ? "%y" : "%Y";
      return "may have the day or the month first; set csv: {dateformat: \""
          + String.join(parts.group(1), "%d", "%m", year)
          + "\"} or csv: {dateformat: \""
          + String.join(parts.group(1), "%m", "%d", year)
          + "\"}";
    }
    return raw.matches(DAY + ".*")
        ? "is not a valid " + type
        : "is not a "
            + type
            + " that starts like 2022-01-31; for another spelling, set csv: {dateformat: ...}";
  }

  private String lossOfTimestamp(String raw) {
    if (!type.is(Type.Kind.TIMESTAMPTZ)
        && raw.matches(".*:\\d\\d(\\.\\d*)?[+-]\\d\\d(:?\\d\\d)?")) {
      return "has an offset that " + type + " would drop; declare the column TIMESTAMPTZ";
    }
    return raw.matches(".*:\\d\\d\\.\\d+" + ANY_ZONE)
        ? "is more precise than " + type
        : "is not a valid " + type;
  }
}
