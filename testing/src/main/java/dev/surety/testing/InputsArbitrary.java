package dev.surety.testing;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.World;
import dev.surety.duckdb.run.LiteralValues;
import dev.surety.internal.check.WorldMaker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCases;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/** A node's worlds as jqwik wants them. It keeps no state, so jqwik's seed repeats a failure. */
final class InputsArbitrary implements Arbitrary<Inputs> {
  private final WorldMaker maker;

  InputsArbitrary(WorldMaker maker) {
    this.maker = maker;
  }

  @Override
  public RandomGenerator<Inputs> generator(int genSize) {
    return random -> new ShrinkableWorld(maker.draw(random.nextLong()));
  }

  @Override
  public EdgeCases<Inputs> edgeCases(int maxEdgeCases) {
    List<Supplier<Shrinkable<Inputs>>> edges = new ArrayList<>();
    if (maxEdgeCases > 0) {
      maker.empty().ifPresent(world -> edges.add(() -> new ShrinkableWorld(world)));
    }
    return EdgeCases.fromSuppliers(edges);
  }

  private final class ShrinkableWorld implements Shrinkable<Inputs> {
    private final World world;
    private final ShrinkingDistance distance;

    ShrinkableWorld(World world) {
      this.world = world;
      this.distance = ShrinkingDistance.of(world.complexity());
    }

    @Override
    public Inputs value() {
      Inputs inputs = Inputs.none();
      for (Table source : world.tables().keySet()) {
        List<List<Object>> rows =
            Lists.map(world.rows(source), row -> Lists.map(row, LiteralValues::of));
        inputs = inputs.and(source.name(), new Records(source.columns(), rows));
      }
      return inputs;
    }

    @Override
    public Stream<Shrinkable<Inputs>> shrink() {
      return maker.shrink(world).stream().map(ShrinkableWorld::new);
    }

    @Override
    public ShrinkingDistance distance() {
      return distance;
    }

    /** By this jqwik knows the inputs that it has tried already. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ShrinkableWorld && world.equals(((ShrinkableWorld) other).world);
    }

    @Override
    public int hashCode() {
      return world.hashCode();
    }
  }
}
