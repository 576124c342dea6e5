package dev.surety.benchmarks.soak;

import dev.surety.core.contract.Clause;
import dev.surety.core.contract.Source;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.prove.Tools;
import dev.surety.core.prove.Verifier;
import dev.surety.sql.bind.Environment;
import dev.surety.sql.bind.SqlReader;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sources, their data and a verifier, which many pipelines share since they are slow to set up. */
final class Setting implements AutoCloseable {
  private static final int SOURCES = 3;

  final SqlReader reader;
  final List<RandomSource> sources = new ArrayList<>();
  final List<World> worlds;
  final Environment environment;
  final Map<Table, List<Clause>> requires = new LinkedHashMap<>();
  final Effort effort;
  final Verifier verifier;
  final Database database;

  Setting(long seed, SqlReader reader, Effort effort, Tools tools)
      throws SQLException, IOException {
    Dice dice = new Dice(~seed);
    for (int i = 0; i < SOURCES; i++) {
      sources.add(new RandomSource("t" + i, List.copyOf(sources), dice));
    }
    this.reader = reader;
    this.worlds = World.several(sources, dice);
    this.environment = Environment.of(Lists.map(sources, source -> source.table));
    for (RandomSource source : sources) {
      requires.put(
          source.table,
          Lists.map(
              source.requires, claim -> reader.clause(claim.text, source.table, environment)));
    }
    this.verifier =
        new Verifier(
            Lists.map(requires.entrySet(), each -> new Source(each.getKey(), each.getValue())),
            effort.limit(tools));
    this.effort = effort;
    this.database = new Database(sources);
  }

  @Override
  public void close() throws SQLException, IOException {
    database.close();
  }
}
