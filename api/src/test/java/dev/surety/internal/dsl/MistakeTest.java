package dev.surety.internal.dsl;

import static dev.surety.dsl.Functions.call;
import static dev.surety.dsl.Functions.col;
import static dev.surety.dsl.Functions.count;
import static dev.surety.dsl.Functions.date;
import static dev.surety.dsl.Functions.decimal;
import static dev.surety.dsl.Functions.exists;
import static dev.surety.dsl.Functions.lit;
import static dev.surety.dsl.Functions.param;
import static dev.surety.dsl.Functions.rank;
import static dev.surety.dsl.Functions.scalar;
import static dev.surety.dsl.Functions.sum;
import static dev.surety.dsl.Functions.upper;
import static dev.surety.dsl.Window.allRows;
import static dev.surety.dsl.Window.currentRow;
import static dev.surety.dsl.Window.following;
import static dev.surety.internal.dsl.Tables.T;
import static dev.surety.internal.dsl.Tables.U;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.UnsupportedException;
import dev.surety.dsl.Expression;
import dev.surety.dsl.Frame;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A mistake is refused at once, at the line that made it. */
class MistakeTest {
  private static final Frame PAIRS = T.crossJoin(U);

  private static Arguments row(String code, String summary, Supplier<Object> mistake) {
    return arguments(code, summary, mistake);
  }

  static Stream<Arguments> names() {
    return Stream.of(
        row("unknown_column", "unknown column lable; did you mean label?", () -> U.select("lable")),
        row("unknown_column", "did you mean label?", () -> U.col("lable")),
        row("unknown_column", "did you mean label?", () -> U.outer("lable")),
        row("unknown_column", "did you mean label?", () -> U.groupBy("lable")),
        row("unknown_column", "did you mean label?", () -> U.drop("lable")),
        row("unknown_column", "did you mean label?", () -> U.rename("lable", "name")),
        row("unknown_column", "did you mean label?", () -> U.orderBy("lable")),
        row("unknown_column", "did you mean label?", () -> U.join(U, "lable")),
        row(
            "unknown_column",
            "did you mean label?",
            () -> U.mutate(upper(col("lable")).as("lable"))),
        row("unknown_column", "unknown column user", () -> U.select("user")),
        row("unknown_column", "unknown column u", () -> U.select("u")),
        row("unknown_column", "unknown column u.id", () -> U.select("u.id")),
        row(
            "unknown_column",
            "unknown column t.id",
            () -> PAIRS.drop(T.col("id")).select(T.col("id"))),
        row("unknown_column", "unknown column n", () -> T.filter(exists(U.filter(col("n").gt(0))))),
        row(
            "unknown_column",
            "no query around this one has the column t.k",
            () -> FrameAccess.plan(U.filter(col("k").eq(T.outer("k"))))),
        row("ambiguous_column", "did you mean t.id or u.id?", () -> PAIRS.select("id")),
        row("ambiguous_column", "did you mean t.id or u.id?", () -> PAIRS.mutate(lit(1).as("id"))),
        row(
            "ambiguous_table",
            "give each its own alias",
            () -> T.join(T, T.col("id").eq(T.col("k")))),
        row("unknown_parameter", "did you mean least?", () -> T.select(param("lest"))),
        row("unknown_function", "did you mean upper?", () -> T.select(call("uper", col("s")))),
        row("unknown_function", "no function is called abs(1), abs", () -> call("abs(1), abs", 1)),
        row("unknown_type", "BIGNT", () -> col("n").cast("BIGNT")),
        row("syntax_error", "", () -> col("n").cast("INT), (1")));
  }

  static Stream<Arguments> types() {
    return Stream.of(
        row("type_error", "+(VARCHAR, INTEGER_LITERAL)", () -> T.select(col("s").plus(1))),
        row("type_error", "sum(VARCHAR)", () -> T.agg(sum("s"))),
        row("type_error", "DATE", () -> T.filter(col("d").lt(col("n")))),
        row("type_error", "truncDiv takes integers", () -> T.select(col("x").truncDiv(2))),
        row("type_error", "floorDiv takes integers", () -> T.select(col("n").floorDiv(col("p")))),
        row("type_error", "floorMod takes integers", () -> T.select(col("p").floorMod(2))),
        row("bad_value", "SQL has no constant of java.lang.Object", () -> lit(new Object())),
        row("bad_value", "use scalar(...)", () -> col("n").gt(T)),
        row("bad_value", "over(...)", () -> col("n").gt(rank())),
        row("bad_value", "beyond the range", () -> lit(LocalDate.MAX)),
        row("bad_value", "beyond the range", () -> decimal("1e999999999")),
        row("bad_value", "is not a number", () -> decimal("1,5")),
        row("bad_value", "is not a date", () -> date("2022-02-30")));
  }

  static Stream<Arguments> forms() {
    return Stream.of(
        row("ungrouped_column", "s is neither", () -> T.groupBy("k").agg(col("s"))),
        row(
            "invalid_query",
            "an aggregate is not allowed in a filter",
            () -> T.filter(sum("n").gt(0))),
        row(
            "invalid_query",
            "two values are both called n",
            () -> T.mutate(lit(1).as("n"), lit(2).as("n"))),
        row("invalid_query", "there is already a column k", () -> T.rename("n", "k")),
        row("invalid_query", "no column is left", () -> T.select("n").drop("n")),
        row("invalid_query", "a column is expected", () -> T.drop(col("n").plus(1))),
        row("invalid_query", "has 4 columns", () -> T.unionAll(U)),
        row("invalid_query", "the subquery has 4 columns", () -> T.select(scalar(U))),
        row(
            "invalid_query",
            "exactly one inequality",
            () -> T.asOfJoin(U, T.col("k").eq(U.col("k")))),
        row(
            "invalid_query",
            "no longer in the order",
            () -> T.orderBy("n").filter(col("k").eq(1)).limit(1)),
        row(
            "invalid_query",
            "no longer in the order",
            () -> T.orderBy("n").select(count().over(allRows())).limit(1)),
        row("invalid_query", "a frame cannot go", () -> allRows().rows(following(1), currentRow())),
        row("bad_value", "name it with as(...)", () -> T.mutate(col("n").plus(1))),
        row("bad_value", "cannot be negative", () -> T.limit(-1)),
        row("bad_value", "cannot be empty", () -> col("n").as("")),
        row("bad_value", "at least one column", () -> T.select(List.of())),
        row("too_large", "nested", () -> repeat(700, col("n"), each -> each.plus(1))),
        row("too_large", "tables", () -> repeat(50, T.select("id"), each -> each.join(each, "id"))),
        row("too_large", "parts", () -> repeat(30, col("n"), each -> each.plus(each))),
        row("too_large", "nested", () -> repeat(700, T, Frame::distinct)));
  }

  @ParameterizedTest(name = "{index}: {0}: {1}")
  @MethodSource({"names", "types", "forms"})
  void isRefused(String code, String summary, Supplier<Object> mistake) {
    Diagnostic error = errorOf(mistake);

    assertThat(error.summary()).contains(summary);
    assertThat(error.code()).isEqualTo(code);
    assertThat(error.location().orElseThrow().file()).isEqualTo("MistakeTest.java");
  }

  @Test
  void namesTheLineOfTheWrongPart() {
    int line = nextLine();
    Expression misspelt = col("nn");
    Expression mistyped = col("s").plus(1);

    assertThat(lineOf(errorOf(() -> T.filter(misspelt.gt(0))))).isEqualTo(line);
    assertThat(lineOf(errorOf(() -> T.filter(mistyped.gt(0))))).isEqualTo(line + 1);
  }

  @Test
  void refusesToDrawAValueTwice() {
    Expression drawn = call("random").cast("INTEGER");

    assertThatThrownBy(() -> T.select(drawn.floorDiv(2))).isInstanceOf(UnsupportedException.class);
  }

  @Test
  void theDeepestFramesFitAPlainStack() throws Exception {
    FutureTask<List<Frame>> deepest =
        new FutureTask<>(
            () ->
                List.of(
                    T.select(repeat(590, col("n"), each -> each.plus(1)).as("n")),
                    T.filter(exists(repeat(590, U.select(T.outer("n")), each -> each.select("n")))),
                    repeat(140, T.select(T.outer("n")), each -> U.select(scalar(each).as("n")))));
    new Thread(null, deepest, "plain", 1 << 20).start();

    assertThat(deepest.get()).hasSize(3);
  }

  private static <V> V repeat(int times, V start, UnaryOperator<V> step) {
    return Stream.iterate(start, step).skip(times).findFirst().orElseThrow();
  }

  static int nextLine() {
    return StackWalker.getInstance()
            .walk(frames -> frames.skip(1).findFirst())
            .orElseThrow()
            .getLineNumber()
        + 1;
  }

  private static int lineOf(Diagnostic error) {
    return error.location().orElseThrow().line();
  }

  private static Diagnostic errorOf(Supplier<Object> mistake) {
    BadInputException thrown = catchThrowableOfType(mistake::get, BadInputException.class);
    assertThat(thrown).isNotNull();
    return thrown.errors().get(0);
  }
}
