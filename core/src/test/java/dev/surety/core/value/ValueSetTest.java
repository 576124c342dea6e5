package dev.surety.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The laws of the lattice, on seeded sets. */
class ValueSetTest {
  private static final int ROUNDS = 400;

  static Stream<List<Literal>> universes() {
    Type cents = Type.decimal(4, 2);
    return Stream.of(
        List.of(Literal.TRUE, Literal.FALSE),
        Lists.map(
            List.of(-128, -127, -2, -1, 0, 1, 2, 3, 40, 126, 127),
            number -> Literal.of(Type.TINYINT, number)),
        Lists.map(
            List.of("-99.99", "-0.01", "0", "0.01", "0.02", "1.5"),
            number -> Literal.of(cents, new BigDecimal(number))),
        Lists.map(
            List.of(
                Double.NEGATIVE_INFINITY,
                -Double.MAX_VALUE,
                -1.0,
                -Double.MIN_VALUE,
                -0.0,
                0.0,
                Double.MIN_VALUE,
                0.1,
                1.0,
                Math.nextUp(1.0),
                Double.POSITIVE_INFINITY,
                Double.NaN),
            number -> new Literal(Type.DOUBLE, number)),
        Lists.map(List.of("", "a", "b", "ab", "\uD83D\uDE00", "long text"), Literal::of));
  }

  @ParameterizedTest
  @MethodSource("universes")
  void unionAndIntersectionFormALattice(List<Literal> universe) {
    Random random = new Random(1);
    Type type = universe.get(0).type();
    for (int round = 0; round < ROUNDS; round++) {
      ValueSet a = randomSet(random, universe);
      ValueSet b = randomSet(random, universe);
      ValueSet c = randomSet(random, universe);

      assertThat(a.union(b)).isEqualTo(b.union(a)).hasSameHashCodeAs(b.union(a));
      assertThat(a.intersect(b)).isEqualTo(b.intersect(a));
      assertThat(a.union(b).union(c)).isEqualTo(a.union(b.union(c)));
      assertThat(a.intersect(b).intersect(c)).isEqualTo(a.intersect(b.intersect(c)));
      assertThat(
              List.of(a.union(a), a.intersect(a), a.intersect(a.union(b)), a.union(a.intersect(b))))
          .containsOnly(a);
      assertThat(List.of(a.union(ValueSet.none(type)), a.intersect(ValueSet.any(type))))
          .containsOnly(a);
      assertThat(a.union(b).containsAll(a) && a.containsAll(a.intersect(b)))
          .as("%s and %s", a, b)
          .isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("universes")
  void operationsAgreeWithMembership(List<Literal> universe) {
    Random random = new Random(2);
    for (int round = 0; round < ROUNDS; round++) {
      ValueSet a = randomSet(random, universe);
      ValueSet b = randomSet(random, universe);
      Literal gone = universe.get(random.nextInt(universe.size()));
      Set<Literal> inA = members(a, universe);
      Set<Literal> inB = members(b, universe);

      assertThat(members(a.union(b), universe)).containsAll(inA).containsAll(inB);
      assertThat(members(a.intersect(b), universe))
          .containsExactlyElementsOf(Lists.filter(inA, inB::contains));
      assertThat(members(a.without(List.of(gone)), universe))
          .containsAll(Lists.filter(inA, value -> !ValueSet.of(gone).contains(value)))
          .allMatch(inA::contains);
      assertThat(!a.containsAll(b) || inA.containsAll(inB)).as("%s holds %s", a, b).isTrue();
      Literal only = a.single();
      assertThat(only == null || inA.stream().allMatch(ValueSet.of(only)::contains))
          .as("%s is single", a)
          .isTrue();
    }
  }

  @Test
  void aLongListBecomesItsRange() {
    List<Literal> evens = new ArrayList<>();
    for (int i = 1; i <= ValueSet.MAX_MEMBERS + 1; i++) {
      evens.add(Literal.of(Type.INTEGER, 2L * i));
    }

    assertThat(ValueSet.of(Type.INTEGER, evens))
        .isEqualTo(ValueSet.of(Type.INTEGER, Range.of(2, 258)));
  }

  private static Set<Literal> members(ValueSet set, List<Literal> universe) {
    return new LinkedHashSet<>(
        Lists.filter(Lists.concat(universe, List.of(Literal.nullOf(set.type()))), set::contains));
  }

  private static ValueSet randomSet(Random random, List<Literal> universe) {
    Type type = universe.get(0).type();
    ValueSet listed =
        ValueSet.of(type, Lists.filter(universe, value -> random.nextInt(3) == 0))
            .withNull(random.nextBoolean());
    ValueSet set =
        random.nextBoolean() ? listed : ValueSet.of(type, listed.range()).withSpecialsOf(listed);
    return random.nextInt(3) == 0 ? set.withoutZero() : set;
  }
}
