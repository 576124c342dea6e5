package dev.surety.testing;

import static dev.surety.testing.TestRows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Type;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BagDifferenceTest {
  private static final List<Column> COLUMNS =
      List.of(new Column("name", Type.VARCHAR), new Column("x", Type.DOUBLE));

  private static Throwable failure(List<List<Object>> expected, List<List<Object>> actual) {
    return catchThrowable(
        () ->
            new BagDifference(new Records(COLUMNS, expected), new Records(COLUMNS, actual))
                .assertNone("differ"));
  }

  @ParameterizedTest
  @CsvSource({
    "0.3, 0.30000000000000004, true",
    "1, 1.000000000004, true",
    "1, 1.00000000001, false",
    "9.99999999998, 9.99999999999, false",
    "1.000000000004999, 1.000000000005001, true",
    "1e300, 1.0000000000001e300, true",
    "1e-300, 1.0000000001e-300, false",
    "0, -0.0, true",
    "0, 4.9e-324, false",
    "NaN, NaN, true",
    "NaN, 1, false",
    "Infinity, Infinity, true",
    "Infinity, -Infinity, false",
    "Infinity, 1.7976931348623157e308, false",
    ", , true",
    ", 0, false"
  })
  void doublesAgreeToTwelveDigits(Double first, Double second, boolean agree) {
    assertThat(failure(List.of(row("a", first)), List.of(row("a", second))) == null)
        .isEqualTo(agree);
    assertThat(failure(List.of(row("a", second)), List.of(row("a", first))) == null)
        .isEqualTo(agree);
  }

  @Test
  void repeatsCountAndOrderDoesNot() {
    List<Object> one = row("a", 1.0);
    List<Object> other = row(null, 1.0);

    assertThat(failure(List.of(one, other, one), List.of(one, one, other))).isNull();
    assertThat(failure(List.of(one, one), List.of(one)))
        .hasMessageContaining("missing")
        .hasMessageNotContaining("unexpected");
    assertThat(failure(List.of(one), List.of(one, other)))
        .hasMessageContaining("unexpected")
        .hasMessageNotContaining("missing");
  }

  @Test
  void aLongListIsCut() {
    assertThat(failure(Collections.nCopies(500, row("a", 1.0)), List.of()))
        .hasMessageEndingWith("(500 rows), of which the first 20 are shown");
  }
}
