package dev.surety.delta;

import static dev.surety.delta.ForeignLog.file;
import static dev.surety.delta.Tables.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import javax.annotation.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "BIGINT|-9223372036854775807|9223372036854775806|-9223372036854775807|9223372036854775806",
        "DECIMAL(15,2)|0.01|1.5|0.01|1.50",
        "DECIMAL(38,0)|0|1.2345678901234568E19|0|12345678901234668000",
        "DOUBLE|1.5|2.5|1.5|",
        "DOUBLE|'NaN'|NaN||",
        "FLOAT|0.1|0.2|0.1|",
        "VARCHAR|'ab'|'xy'|ab|xz",
        "VARCHAR|'ab'|'xy\\ufffd'|ab|xz",
        "VARCHAR|'ab'|'\\ud83d\\ude00'|ab|",
        "DATE|'0001-01-01'|'2022-02-28'||2022-02-28",
        "TIMESTAMP WITH TIME ZONE|'2022-01-01T01:00:00.001+01:00'|'2022-01-01T00:00:00.002Z'"
            + "|2022-01-01 00:00:00.001+00|2022-01-01 00:00:00.002999+00",
        "TIMESTAMP WITH TIME ZONE|'2022-01-01T01:00:00'|7||",
        "INTEGER|'1'|1e99||"
      })
  void believesOnlyWhatIsSure(
      String type, String min, String max, @Nullable String low, @Nullable String high) {
    String text = "{'minValues':{'c':" + min + "},'maxValues':{'c':" + max + "}}";
    Bounds bounds = read(ForeignLog.json(text), Type.named(type));

    assertThat(bounds.low().map(LiteralText::cell)).isEqualTo(Optional.ofNullable(low));
    assertThat(bounds.high().map(LiteralText::cell)).isEqualTo(Optional.ofNullable(high));
    assertThat(bounds.mayBeNull()).isTrue();
  }

  @Test
  void onlyACountOfZeroRulesOutNull() {
    assertThat(read("{\"nullCount\":{\"c\":0}}", Type.BIGINT).mayBeNull()).isFalse();
    assertThat(read("{\"nullCount\":{\"c\":1}}", Type.BIGINT).mayBeNull()).isTrue();
    assertThat(read("{\"nullCount\":{\"c\":", Type.BIGINT).mayBeNull()).isTrue();
  }

  @Test
  void roundsWhatItWritesOutwards() {
    Type time = Type.TIMESTAMPTZ;
    assertThat(write(Literal.of(time, -1), Literal.of(time, 1001)))
        .contains("minValues':{'c':'1969-12-31T23:59:59.999Z'")
        .contains("maxValues':{'c':'1970-01-01T00:00:00.002Z'");
    assertThat(write(Literal.of("a".repeat(99)), Literal.of("b".repeat(99))))
        .contains("'" + "a".repeat(64) + "'", "'" + "b".repeat(63) + "c'");
  }

  @Test
  void leavesOutWhatJsonOrSparkCannotHold() {
    String nothing = "{'numRecords':1,'minValues':{},'maxValues':{},'nullCount':{}}";
    assertThat(
            write(
                new Literal(Type.DOUBLE, Double.NEGATIVE_INFINITY),
                new Literal(Type.DOUBLE, Double.NaN)))
        .isEqualTo(nothing);
    assertThat(write(Literal.of(Type.DATE, -800_000), Literal.of(Type.DATE, Type.DATE.max())))
        .isEqualTo(nothing);
  }

  private static Bounds read(String text, Type type) {
    return Objects.requireNonNull(
        new Statistics(text, List.of(field("c", type))).bounds().get("c"));
  }

  private static String write(Literal low, Literal high) {
    Map<String, Bounds> bounds = Map.of("c", new Bounds(low, high, true));
    StoredFile file = new StoredFile("f", 1, OptionalLong.of(1), Map.of(), () -> bounds, List.of());
    return Statistics.write(file, List.of(field("c", low.type()))).replace('"', '\'');
  }
}
