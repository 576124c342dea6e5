package dev.surety.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import dev.surety.core.smt.Arithmetic;
import dev.surety.core.smt.Formula;
import dev.surety.core.smt.Solver;
import dev.surety.core.smt.Term;
import dev.surety.core.smt.TermSort;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class TextTheoryTest {
  private static final Solver SOLVER = Solver.open();

  private final Formula formula = new Formula();
  private final TextTheory texts = TextTheory.of(formula);
  private final Symbolic first = unknown("first");
  private final Symbolic second = unknown("second");

  @AfterAll
  static void close() {
    SOLVER.close();
  }

  @Test
  void decodesLengthsAndCharacters() {
    Term goal =
        texts
            .length(first.value())
            .eq(3)
            .and(texts.characters().at(first.value(), Term.of(1)).eq('@'));

    assertThat(decode(goal).get(0)).matches("[a-z]@[a-z]");
  }

  @Test
  void decodesEqualTextsAlike() {
    Term goal = first.value().eq(second.value()).and(texts.length(second.value()).eq(4));

    List<String> decoded = decode(goal);

    assertThat(decoded.get(0)).hasSize(4).isEqualTo(decoded.get(1));
  }

  @Test
  void decodesTextsInTheirOrderAndApartFromConstants() {
    Term constant = texts.constant("a");
    Term goal =
        Term.all(
            second.value().gt(0),
            second.value().lt(first.value()),
            first.value().ne(constant),
            second.value().ne(constant));

    List<String> decoded = decode(goal);

    assertThat(decoded).doesNotContain("a", "");
    assertThat(decoded.get(1)).isLessThan(decoded.get(0));
  }

  @Test
  void aTextThatIsPartOfItselfComesToRest() {
    texts.characters().embed(Term.TRUE, first.value(), first.value(), Term.of(1));
    texts.characters().at(first.value(), formula.fresh("index", TermSort.INT));

    formula.saturate();

    assertThat(formula.size()).isBetween(10, 100);
  }

  private Symbolic unknown(String name) {
    return TypeTerms.unknown(formula, name, name, ValueSet.any(Type.VARCHAR), List.of());
  }

  private List<String> decode(Term goal) {
    List<Symbolic> both = List.of(first, second);
    Term present = Term.all(goal, first.isPresent(), second.isPresent());
    List<Term> probes = Lists.flatMap(both, text -> TypeTerms.probes(formula, text));
    Map<Term, BigDecimal> model =
        SOLVER.solve(formula.query(present, Arithmetic.LINEAR, probes)).values();
    return Lists.map(
        both,
        text ->
            String.valueOf(Objects.requireNonNull(TypeTerms.decode(formula, text, model)).value()));
  }
}
