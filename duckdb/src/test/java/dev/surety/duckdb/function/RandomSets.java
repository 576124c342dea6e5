package dev.surety.duckdb.function;

import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Draws trials, and sets of values that hold what was tried. */
final class RandomSets {
  private final Random random;
  private final List<Trial> trials;

  RandomSets(Random random, List<Trial> trials) {
    this.random = random;
    this.trials = trials;
  }

  /** The set of just this value, as far as its type allows. */
  static ValueSet point(Literal value) {
    return value.type().is(Type.Kind.OTHER) && !value.isNull()
        ? ValueSet.any(value.type()).withNull(false)
        : ValueSet.of(value);
  }

  Trial trial() {
    return trials.get(random.nextInt(trials.size()));
  }

  /** A few trials that follow each other, and so share operands or have neighbouring ones. */
  List<Trial> neighbours(int count) {
    int start = random.nextInt(trials.size());
    return trials.subList(start, Math.min(start + count, trials.size()));
  }

  /** A set for each operand that holds this trial's, and perhaps those of others. */
  List<ValueSet> operandsAround(Trial trial) {
    List<ValueSet> sets = new ArrayList<>();
    for (Literal operand : trial.operands) {
      int index = sets.size();
      sets.add(around(operand, () -> trial().operands.get(index)));
    }
    return sets;
  }

  /** A set that holds this trial's result, and perhaps those of others. */
  ValueSet resultAround(Trial trial) {
    return around(
        trial.value(),
        () -> {
          Trial other = trial();
          return other.raises ? trial.value() : other.value();
        });
  }

  private ValueSet around(Literal value, Supplier<Literal> others) {
    ValueSet set = point(value);
    for (int more = random.nextInt(3); more > 0; more--) {
      set = set.union(point(others.get()));
    }
    int shape = random.nextInt(8);
    if (shape < 2) {
      return set;
    }
    ValueSet hull = ValueSet.of(value.type(), set.range()).withSpecialsOf(set);
    if (shape < 4 && !set.mayBeZero()) {
      return hull.withoutZero();
    }
    return shape == 7 ? ValueSet.any(value.type()) : hull;
  }
}
