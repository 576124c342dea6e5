package dev.surety.duckdb.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.function.Catalogue;
import dev.surety.core.plan.Call;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import dev.surety.duckdb.DuckDb;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the rules of text take DuckDB to do, on more patterns and characters than samples hold. */
class TextAssumptionsTest {
  private static final List<String> TOKENS =
      List.of(
          "a",
          "b",
          "-",
          "1",
          ".",
          "*",
          "+",
          "?",
          "|",
          "(",
          ")",
          "(?:",
          "(?i)",
          "(a|b)",
          "[",
          "[^",
          "]",
          "[a-b]",
          "^",
          "$",
          "{",
          "}",
          ",",
          "{2}",
          "{0,1}",
          "{1,}",
          "{600}",
          "\\",
          "\\d",
          "\\W",
          "\\b",
          "\\.",
          "[:alpha:]");
  private static final List<String> TEXTS =
      List.of("", "a", "b", "ab", "aab", "a-1", "1", "A", "a\n", "]", "a{", "\u00e9.");

  @Test
  void aPatternThatIsCalledValidIsValidAndMatchesAsInDuckDb() throws SQLException {
    Random random = new Random(Conformance.EFFORT);
    int decided = 0;
    try (Connection connection = DuckDb.openSandbox();
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT regexp_matches(s, $1), regexp_full_match(s, $1), s FROM (VALUES "
                    + String.join(
                        ", ", Lists.map(TEXTS, text -> "(" + LiteralText.quote(text) + ")"))
                    + ") t(s)")) {
      for (int i = 0; i < 1_000 * Conformance.EFFORT; i++) {
        String regex =
            random
                .ints(1 + random.nextInt(6), 0, TOKENS.size())
                .mapToObj(TOKENS::get)
                .collect(Collectors.joining());
        if (Catalogue.faults(test("regexp_matches", "", regex)).isEmpty()) {
          query.setString(1, regex);
          decided += compare(query, regex);
        }
      }
    }
    assertThat(decided).isGreaterThan(3_000);
  }

  private static int compare(PreparedStatement query, String regex) throws SQLException {
    List<String> functions = List.of("regexp_matches", "regexp_full_match");
    int decided = 0;
    try (ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        for (int i = 0; i < functions.size(); i++) {
          Call call = test(functions.get(i), rows.getString(3), regex);
          ValueSet results =
              Catalogue.transfer(
                  call, Lists.map(call.operands(), operand -> ValueSet.of((Literal) operand)));
          assertThat(results.contains(Literal.of(rows.getBoolean(i + 1)))).as("%s", call).isTrue();
          decided += results.single() != null ? 1 : 0;
        }
      }
    }
    return decided;
  }

  private static Call test(String function, String text, String regex) {
    return Call.of(function, Type.BOOLEAN, Literal.of(text), Literal.of(regex));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "length(lower(c)) = 1 AND lower(lower(c)) = lower(c)",
        "length(upper(c)) = 1 AND upper(upper(c)) = upper(c)",
        "i < 128 OR unicode(lower(c)) >= 128 OR lower(c) IN ('i', 'k')",
        "i < 128 OR unicode(upper(c)) >= 128 OR upper(c) IN ('I', 'S')",
        "trim(c) = '' OR (trim(lower(c)) <> '' AND trim(upper(c)) <> '')",
        "(trim(c) = '') = (i IN (32, 160, 5760, 8239, 8287, 12288) OR i BETWEEN 8192 AND 8202)"
      })
  void holdsOfEveryCharacter(String law) throws SQLException {
    assertThat(
            count(
                "(SELECT i, chr(i::INT) AS c FROM (FROM range(55296) UNION ALL FROM range(57344, 1114112)) t(i)) WHERE NOT ("
                    + law
                    + ")"))
        .isZero();
  }

  @Test
  void everySpecifierThatIsCalledValidIsValid() throws SQLException {
    int valid = 0;
    for (char letter = 'A'; letter <= 'z'; letter++) {
      for (String format : List.of("%" + letter, "%-" + letter)) {
        Call call = Call.of("try_strptime", Type.TIMESTAMP, Literal.of("x"), Literal.of(format));
        if (Catalogue.faults(call).isEmpty()) {
          valid +=
              count(
                  "(SELECT strftime(DATE '2020-01-01', '"
                      + format
                      + "') AS s) WHERE try_strptime(s, '"
                      + format
                      + "') IS NULL OR s <> ''");
        }
      }
    }
    assertThat(valid).isEqualTo(38);
  }

  private static int count(String from) throws SQLException {
    try (Connection connection = DuckDb.openSandbox();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT count(*) FROM " + from)) {
      rows.next();
      return rows.getInt(1);
    }
  }
}
