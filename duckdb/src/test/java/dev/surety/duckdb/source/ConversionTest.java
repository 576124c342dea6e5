package dev.surety.duckdb.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversionTest extends InFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "BIGINT | -9223372036854775808 | -9223372036854775808",
        "BIGINT | +007 | 7",
        "BIGINT | 12.0 | 12",
        "BIGINT | 1.25e+3 | 1250",
        "BIGINT | -0.0 | 0",
        "BIGINT | 9007199254740993.0 | 9007199254740993",
        "HUGEINT | 170141183460469231731687303715884105727 | 170141183460469231731687303715884105727",
        "DECIMAL(10,2) | 12.5 | 12.50",
        "DECIMAL(10,2) | 1.2300 | 1.23",
        "DECIMAL(10,2) | 125E-2 | 1.25",
        "DECIMAL(2,2) | 0.5 | .50",
        "DECIMAL(38,25) | 0.1234567890123456789012345 | 0.1234567890123456789012345",
        "DOUBLE | 1e308 | 1e+308",
        "DOUBLE | -0.0 | -0.0",
        "DOUBLE | NaN | nan",
        "DOUBLE | -Infinity | -inf",
        "BOOLEAN | TRUE | true",
        "VARCHAR COLLATE NOCASE | Ab | Ab",
        "DATE | 0001-01-01 | 0001-01-01",
        "DATE | 2024/1/5 | 2024-01-05",
        "DATE | 2024-01-05T00:00:00Z | 2024-01-05",
        "DATE | 31/01/2024 | 2024-01-31",
        "DATE | 1/31/2024 | 2024-01-31",
        "DATE | 03.04.2024 | 2024-04-03",
        "DATE | Jan 5, 2024 | 2024-01-05",
        "TIMESTAMP | 9999-12-31T23:59:59.999999000 | 9999-12-31 23:59:59.999999",
        "TIMESTAMP | 2024-01-05T10:00:00+00:00 | 2024-01-05 10:00:00",
        "TIMESTAMP | 2024-01-05T10:00Z | 2024-01-05 10:00:00",
        "TIMESTAMP | 31.01.2024 10:00:00.5 | 2024-01-31 10:00:00.5",
        "TIMESTAMP WITH TIME ZONE | 2024-01-05T10:00Z | 2024-01-05 10:00:00+00",
        "TIMESTAMP | 2024-01-05 | 2024-01-05 00:00:00",
        "TIMESTAMP | 1/31/2024 1:05 PM | 2024-01-31 13:05:00",
        "TIMESTAMP_NS | 2024-01-05 10:00:00.123456789 | 2024-01-05 10:00:00.123456789",
        "TIMESTAMP WITH TIME ZONE | 2024-01-05T10:00:00+0530 | 2024-01-05 04:30:00+00",
        "TIMESTAMP WITH TIME ZONE | 2024-01-05 10:00:00 -0500 | 2024-01-05 15:00:00+00",
        "TIMESTAMP WITH TIME ZONE | 31/01/2024T10:00:00+01:00 | 2024-01-31 09:00:00+00",
        "TIME | 9:30 | 09:30:00",
        "INTERVAL | 2 days | 2 days",
        "INTEGER[] | [1, 2] | [1, 2]",
      })
  void readsWhatFitsExactly(String type, String text, String value) {
    folder.write("t.csv", "x\n\"" + text + "\"\n").write("t.jsonl", json(text));

    assertThat(folder.read("t.csv", "x " + type)).containsExactly(value);
    assertThat(folder.read("t.jsonl", "x " + type)).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "BIGINT | 1.5 | is not a whole number",
        "BIGINT | 1e-400 | is not a whole number",
        "BIGINT | 1.00000000000000000001 | is not a whole number",
        "BIGINT | 9223372036854775808 | is out of range for BIGINT",
        "BIGINT | true | is not a number",
        "BIGINT | 0x10 | is not a number",
        "BIGINT | n/a | set csv: {nullstr: 'n/a'}",
        "BIGINT | 1,234 | decimals or thousands",
        "UTINYINT | -0.4 | is out of range",
        "DECIMAL(10,2) | 1.239 | more decimal places",
        "DECIMAL(10,2) | - | is not a number",
        "DECIMAL(2,2) | . | is not a number",
        "DECIMAL(4,2) | 100 | is out of range",
        "DOUBLE | 1e999 | is out of range",
        "DOUBLE | 12,5 | set csv: {decimal_separator: \",\"}",
        "DOUBLE | 1.234,5 | set csv: {thousands: \".\", decimal_separator: \",\"}",
        "DOUBLE | 1,234.5 | set csv: {thousands: \",\"}",
        "FLOAT | 1e39 | is out of range",
        "BOOLEAN | 2 | is not a value of type BOOLEAN",
        "DATE | 2024-01-01 garbage | is not a valid DATE",
        "DATE | 2024-02-30 | is not a valid DATE",
        "DATE | 2024-01-01 10:30:00 | a time of day",
        "DATE | 03/04/2022 | set csv: {dateformat: \"%d/%m/%Y\"} or csv: {dateformat: \"%m/%d/%Y\"}",
        "DATE | 31/01/22 | %d/%m/%y",
        "DATE | 24-01-05 | dateformat",
        "DATE | 45000 | dateformat",
        "DATE | epoch | dateformat",
        "DATE | infinity | outside the years 1 to 9999",
        "DATE | 0000-12-31 | outside the years 1 to 9999",
        "DATE | 10000-01-01 | outside the years 1 to 9999",
        "TIMESTAMP | -infinity | outside the years 1 to 9999",
        "TIMESTAMP | 2024-01-01 10:00:00+05 | declare the column TIMESTAMPTZ",
        "TIMESTAMP | 2024-01-01 10:00:00.1234567 | more precise",
        "TIMESTAMP WITH TIME ZONE | 9999-12-31 23:00:00-05 | outside the years 1 to 9999",
        "TIMESTAMP | 31/01/2024 10:00:00+05 | dateformat",
        "TIMESTAMP | 31/01/2024 10:00:00.1234567 | dateformat",
        "TIME | 10:00:00+05 | is not a value of type TIME",
        "INTEGER[] | [1.5] | is not a value of type INTEGER[]",
      })
  void refusesWhatACastWouldChange(String type, String text, String cause) {
    folder.write("t.csv", "x\n\"" + text + "\"\n").write("t.jsonl", json(text));

    RunException csv = folder.refusal("t.csv", "x " + type);
    assertThat(csv.kind()).isEqualTo(RunException.Kind.DATA_REFUSED);
    assertThat(csv).hasMessageContainingAll("t.csv, line 2: x is \"" + text + "\"", cause);
    assertThat(folder.refusal("t.jsonl", "x " + type))
        .hasMessageContainingAll("t.jsonl, row 1: x is", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "DATE | dateformat | %d/%m/%Y | 03/04/2022 | 2022-04-03",
        "DATE | dateformat | %m/%d/%y | 03/04/22 | 2022-03-04",
        "DATE | dateformat | %Y-%d-%m | 2022-03-04 | 2022-04-03",
        "DATE | dateformat | %d/%m/%Y | 2022-03-04 | 2022-03-04",
        "TIMESTAMP | dateformat | %d/%m/%Y | 03/04/2022 10:30 | 2022-04-03 10:30:00",
        "TIMESTAMP | timestampformat | %Y%m%d%H%M | 202204031030 | 2022-04-03 10:30:00",
        "DOUBLE | decimal_separator | , | 12,5 | 12.5",
        "DECIMAL(10,2) | thousands | . | 1.234,5 | 1234.50",
        "BIGINT | thousands | , | 1,234,000 | 1234000",
        "BIGINT | thousands | ` ` | 1\u00a0234 | 1234",
        "BIGINT | decimal_separator | . | 1.000 | 1",
        "BIGINT | nullstr | n/a | n/a | NULL",
      })
  void aSettingSettlesTheSpelling(
      String type, String key, String setting, String text, String value) {
    folder.write("t.csv", "x;y\n" + text + ";\n");

    assertThat(folder.read("t.csv", "x " + type, key, setting)).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DATE | dateformat | %d/%m/%Y | 03/04/22",
        "DATE | dateformat | %d/%m/%y | infinity",
        "DATE | dateformat | %d/%m/%Y | 03/04/2022 10:30",
        "DATE | dateformat | %Y-%d-%m | 2022-01-31",
        "DOUBLE | decimal_separator | , | 1.5",
        "DOUBLE | thousands | , | 12,5",
        "BIGINT | delim | ; | 1.000",
      })
  void aSettingAdmitsNothingElse(String type, String key, String setting, String text) {
    folder.write("t.csv", "x;y\n" + text + ";\n");

    assertThat(folder.refusal("t.csv", "x " + type, key, setting))
        .hasMessageContaining("line 2: x is \"" + text);
  }

  @Test
  void theOtherDatesOfAColumnTellWhetherTheDayComesFirst() {
    folder
        .write("a.csv", "d\n03/04/2022\n25/04/2022\n")
        .write("b.csv", "d\n25/04/2022\n04/25/2022\n");

    assertThat(folder.read("a.csv", "d DATE")).containsExactly("2022-04-03", "2022-04-25");
    assertThat(folder.refusal("b.csv", "d DATE")).hasMessageContaining("dateformat");
  }

  /** The text as a bare JSON value where it is one. */
  private static String json(String text) {
    boolean bare = text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?|true|\\[.*");
    return "{\"x\": " + (bare ? text : "\"" + text + "\"") + "}\n";
  }
}
