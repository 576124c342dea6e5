package dev.surety.duckdb.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Table;
import dev.surety.core.refute.Replay;
import dev.surety.core.refute.RowGenerator;
import dev.surety.core.refute.World;
import dev.surety.duckdb.DuckDb;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RowGeneratorTest {
  private static final String JOIN = "SELECT * FROM loans l JOIN members m ON m.id = l.member";

  private static Pipeline library(Replay replay) {
    return new Pipeline(
            replay,
            "members(id INT NOT NULL, card VARCHAR NOT NULL)",
            "loans(member INT NOT NULL, lent DATE NOT NULL, due DATE NOT NULL)")
        .require("members", "unique(id)")
        .require("members", "card LIKE 'M-%' AND length(card) <= 4")
        .require("loans", "member references members(id)")
        .require("loans", "due > lent")
        .require("loans", "max_rows(3)");
  }

  private static RowGenerator generator(Pipeline pipeline, Replay replay) {
    Table joined = pipeline.model("joined", JOIN).table("joined");
    return RowGenerator.of(replay, pipeline, joined, Map.of(), source -> List.of()).orElseThrow();
  }

  @Test
  void makesAndShrinksWorldsThatMeetEveryPrecondition() throws SQLException {
    String breaches =
        "SELECT 1 FROM members GROUP BY id HAVING count(*) > 1"
            + " UNION ALL SELECT 2 FROM members WHERE card NOT LIKE 'M-%' OR length(card) > 4"
            + " UNION ALL SELECT 3 FROM loans ANTI JOIN members ON id = member"
            + " UNION ALL SELECT 4 FROM loans WHERE (due > lent) IS NOT TRUE"
            + " UNION ALL SELECT 5 FROM loans HAVING count(*) > 3";
    try (DuckDbReplay replay = new DuckDbReplay();
        Connection database = DuckDb.openSandbox()) {
      Pipeline pipeline = library(replay);
      RowGenerator generator = generator(pipeline, replay);
      List<World> worlds =
          new Random(1).longs(30).mapToObj(generator::draw).collect(Collectors.toList());
      World largest = Collections.max(worlds, Comparator.comparing(World::complexity));
      List<World> shrunk = generator.shrink(largest);

      assertThat(Set.copyOf(worlds)).hasSizeGreaterThan(25);
      assertThat(shrunk).isNotEmpty().allMatch(world -> world.complexity() < largest.complexity());
      assertThat(Lists.filter(worlds, world -> world.rows(pipeline.table("loans")).size() > 1))
          .hasSizeGreaterThan(3);
      for (World world : Lists.concat(worlds, shrunk)) {
        assertThat(pipeline.run(database, world.asText(), breaches)).as("%s", world).isEmpty();
      }
    }
  }

  @Test
  void dependsOnTheSeedAlone() {
    try (DuckDbReplay replay = new DuckDbReplay()) {
      RowGenerator generator = generator(library(replay), replay);
      String first = generator.draw(1).toString();

      assertThat(generator.draw(2).toString()).isNotEqualTo(first);
      assertThat(generator.draw(1)).hasToString(first);
      assertThat(generator(library(replay), replay).draw(1)).hasToString(first);
    }
  }
}
