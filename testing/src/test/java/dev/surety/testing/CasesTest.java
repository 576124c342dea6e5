package dev.surety.testing;

import static dev.surety.testing.Cases.cases;
import static dev.surety.testing.SuretyAssertions.assertContract;
import static dev.surety.testing.SuretyAssertions.assertRun;
import static dev.surety.testing.TestRows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.Node;
import dev.surety.OnInferred;
import dev.surety.Schema;
import dev.surety.Sources;
import dev.surety.Transform;
import dev.surety.UnsupportedException;
import dev.surety.core.plan.Lists;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CasesTest {
  private static Node source(String columns, String clauses) {
    Node source = Sources.table("t", Schema.of(columns.split("; ")));
    for (String clause : clauses.split("; ")) {
      source = source.requires(clause);
    }
    return source;
  }

  private static List<Shrinkable<Inputs>> draw(Node node, int count) {
    return cases(node).generator(1000).stream(new Random(1))
        .limit(count)
        .collect(Collectors.toList());
  }

  private static List<Records> rows(Node node, Node source, int count) {
    return Lists.map(draw(node, count), each -> each.value().read(source));
  }

  @Provide
  Arbitrary<Inputs> shops() {
    return cases(Shop.BY_REGION);
  }

  @Property(tries = 15, seed = "1")
  void keysAndReferencesHold(@ForAll("shops") Inputs inputs) {
    assertThat(assertContract(Shop.BY_REGION, inputs).column("name"))
        .isSubsetOf(inputs.read(Shop.REGIONS).column("name"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "k INT; lo DATE NOT NULL; hi DATE | disjoint(lo, hi) by (k); hi > lo where hi IS NOT NULL",
        "id INT NOT NULL; boss INT | unique(id); boss references t(id); boss < id where boss IS NOT NULL",
        "x DOUBLE; y FLOAT | unique(x); isfinite(y); max_rows(3)",
        "price DECIMAL(8,2); qty INT; total DECIMAL(18,2) | total = price * qty; qty > 1",
        "a BIGINT; b BIGINT; c BIGINT | 3 * a + 7 * b = 1000003; a - b > 5000; b > 777; c = a + b",
        "id INT; n INT | unique(id); n % 9973 = 4242",
        "code VARCHAR | code LIKE 'AB-%' AND length(code) = 6",
        "gap INTERVAL; seen TIMESTAMPTZ; stamp TIMESTAMP; u UUID; tags VARCHAR[]; big HUGEINT; ok BOOLEAN; b BLOB; noon TIME | not_null(gap)"
      })
  void inputsAndTheirShrinksMeetThePreconditions(String columns, String clauses) {
    Node source = source(columns, clauses);
    List<Shrinkable<Inputs>> drawn = draw(source, 40);
    List<Inputs> inputs = Lists.map(drawn, Shrinkable::value);
    Shrinkable<Inputs> largest = Collections.max(drawn, Comparator.comparing(Shrinkable::distance));
    List<Inputs> shrinks = largest.shrink().map(Shrinkable::value).collect(Collectors.toList());

    assertThat(Lists.filter(inputs, each -> each.read(source).size() > 0)).hasSizeGreaterThan(35);
    assertThat(Set.copyOf(drawn)).hasSizeGreaterThan(15);
    assertThat(shrinks).isNotEmpty();
    for (Inputs each :
        Lists.concat(
            inputs.subList(0, 4),
            List.of(
                largest.value(),
                shrinks.get(shrinks.size() / 2),
                shrinks.get(shrinks.size() - 1)))) {
      assertThat(assertRun(source, each).size()).isEqualTo(each.read(source).size());
    }
  }

  @Test
  void meetsWhatAStepRequiresOrInfers() {
    Node source = Sources.table("t", Schema.of("a INT NOT NULL", "b INT NOT NULL"));
    Node node =
        source.pipe(
            Transform.named("ratio")
                .from("t")
                .as("SELECT a // b AS q FROM t")
                .requires("t", "a >= 0")
                .onInferred(OnInferred.IGNORE));

    assertThat(Lists.flatMap(rows(node, source, 200), Records::tuples))
        .hasSizeGreaterThan(200)
        .allMatch(row -> (int) row.get(0) >= 0 && (int) row.get(1) != 0);
  }

  @Test
  void leansToTheBoundariesOfClausesStepsAndTypes() {
    Node source = source("n INT; x DOUBLE", "n BETWEEN 17 AND 9000");
    List<Records> tables = rows(source.pipe("SELECT * FROM t WHERE n > 4321"), source, 300);

    assertThat(Lists.flatMap(tables, rows -> rows.column("n"))).contains(17, 9000, 4321, 4322);
    assertThat(Lists.flatMap(tables, rows -> rows.column("x")))
        .contains(null, Double.NaN, Double.MAX_VALUE, -0.0);
  }

  @Property(seed = "1")
  @PerProperty(FailsOnOnePlainOrder.class)
  boolean shrinksToTheFewestRowsThatKeepAReference(@ForAll("shops") Inputs inputs) {
    return inputs.read(Shop.ORDERS).tuples().stream()
        .noneMatch(order -> order.get(1) != null && (long) order.get(2) > 0);
  }

  /** Expects a property to fail, and checks what jqwik shrank its input to. */
  static final class FailsOnOnePlainOrder implements PerProperty.Lifecycle {
    @Override
    public void onSuccess() {
      throw new AssertionError("no input has a positive order in a region");
    }

    @Override
    public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
      Inputs least = (Inputs) result.shrunkSample().orElseThrow().parameters().get(0);

      assertThat(least.read(Shop.ORDERS).tuples()).containsExactly(row(1L, 1L, 1L));
      assertThat(least.read(Shop.REGIONS).tuples()).containsExactly(row(1L, "a"));
      return result.mapToSuccessful();
    }
  }

  @Test
  void ordersTextAsDuckDbDoes() {
    Node source = source("word VARCHAR", "word < '\uE000'");
    List<Records> tables =
        rows(source.pipe("SELECT word = '\uD83D\uDE00' AS grin FROM t"), source, 200);

    assertThat(Lists.flatMap(tables, rows -> rows.column("word")))
        .isNotEmpty()
        .doesNotContain("\uD83D\uDE00");
  }

  @Test
  void theSameRandomGivesTheSameInputs() {
    Node source = source("a INT; b INT", "a + b = 10");
    RandomGenerator<Inputs> generator = cases(source).generator(1000);
    String first = generator.next(new Random(5)).value().toString();

    assertThat(generator.next(new Random(6)).value().toString()).isNotEqualTo(first);
    assertThat(generator.next(new Random(5)).value()).hasToString(first);
    assertThat(cases(source).generator(10).next(new Random(5)).value()).hasToString(first);
  }

  @Test
  void emptyTablesAreAnEdgeCase() {
    assertThat(cases(Shop.BY_REGION).edgeCases())
        .singleElement()
        .matches(edge -> edge.value().read(Shop.REGIONS).size() == 0);
  }

  @Test
  void refusesRatherThanGiveOnlyEmptyTables() {
    Node source = source("word VARCHAR", "md5(word) LIKE '00000000%'");

    assertThatThrownBy(() -> cases(source))
        .isInstanceOf(UnsupportedException.class)
        .hasMessageContaining("no row of t was found that meets [md5(word)");
  }
}
