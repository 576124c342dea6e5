package dev.surety.duckdb.function;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogicConformanceTest {
  private static final List<String> TYPES =
      List.of(
          "TINYINT", "DOUBLE", "VARCHAR", "BOOLEAN", "DECIMAL(4,1)", "FLOAT", "DATE", "INTERVAL");

  /** Each expression on the first three types, and on one more in turn; on all with more effort. */
  static List<Arguments> expressions() {
    List<String> expressions =
        List.of(
            "a = b",
            "a <> b",
            "a < b",
            "a <= b",
            "a > b",
            "a >= b",
            "a IS NULL",
            "a IS NOT DISTINCT FROM b",
            "a IN (b, c)",
            "coalesce(a, b, c)",
            "nullif(a, b)",
            "greatest(a, b, c)",
            "least(a, b)");
    List<Arguments> all = new ArrayList<>();
    for (int i = 0; i < expressions.size(); i++) {
      for (int t = 0; t < TYPES.size(); t++) {
        if (t < 3 || t == 3 + i % 5 || Conformance.EFFORT > 1) {
          all.add(Arguments.of(TYPES.get(t), expressions.get(i)));
        }
      }
    }
    return all;
  }

  @ParameterizedTest
  @MethodSource("expressions")
  void onEveryType(String type, String expression) {
    Conformance conformance =
        Conformance.of("a " + type + ", b " + type + ", c " + type, expression);
    // The order of constant intervals is left to the solver.
    (type.equals("INTERVAL") ? conformance : conformance.exact()).check();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "p AND q",
        "p OR q",
        "p AND q AND r",
        "p OR q OR r",
        "NOT p",
        "i IN (1, 2, 3, 7, -128)",
        "i IN (1, NULL)",
        "s IN ('a', '', 'é')",
        "x IN (0, 'nan', 1.5)",
        "nullif(x, 0)",
        "s > ''",
        "x < 'nan'"
      })
  void connectivesAndLists(String expression) {
    Conformance.of("p BOOLEAN, q BOOLEAN, r BOOLEAN, i TINYINT, s VARCHAR, x DOUBLE", expression)
        .exact()
        .check();
  }
}
