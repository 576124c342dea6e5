package dev.surety.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A short slice of the soak. */
class SoakTest {
  private static final List<String> OPERATORS =
      List.of(
          "Aggregate",
          "AsOfJoin",
          "CteScan",
          "Filter",
          "GroupingSets",
          "Join ANTI",
          "Join FULL",
          "Join INNER",
          "Join LATERAL",
          "Join LEFT",
          "Join SEMI",
          "Recursion",
          "Series",
          "SetOperation EXCEPT",
          "SetOperation INTERSECT",
          "Sort",
          "Subquery ANY",
          "Subquery EXISTS",
          "Subquery SCALAR",
          "Union",
          "Unnest",
          "Values",
          "Window");

  @Test
  void nothingThatIsProvedIsFalse() throws SQLException, IOException {
    Tally tally = new Soak(0, 700, Effort.MIXED, new Tally(report -> {})).work();

    assertThat(tally.failures()).isEmpty();
    assertThat(tally.count(Tally.PROVED)).isGreaterThan(tally.count(Tally.CLAIMS) / 4);
    assertThat(OPERATORS).allMatch(operator -> tally.count(Tally.provedWith(operator)) > 0);
  }
}
