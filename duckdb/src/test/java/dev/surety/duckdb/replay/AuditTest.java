package dev.surety.duckdb.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.contract.Clause;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Table;
import dev.surety.core.plan.Type;
import dev.surety.core.refute.Audit;
import dev.surety.core.refute.World;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AuditTest {
  private static World world(Table table, long... numbers) {
    return new World(
        Map.of(
            table,
            Arrays.stream(numbers)
                .mapToObj(number -> List.of(Literal.of(Type.INTEGER, number)))
                .collect(Collectors.toList())));
  }

  @Test
  void findsJustTheWorldsAtFault() {
    try (DuckDbReplay replay = new DuckDbReplay()) {
      Pipeline pipeline =
          new Pipeline(replay, "t(n INT NOT NULL)")
              .require("t", "unique(n)")
              .model("shares", "SELECT 12 // n AS share FROM t");
      Table source = pipeline.table("t");
      Table shares = pipeline.table("shares");
      Audit audit =
          Audit.of(replay, pipeline, pipeline.definition(shares), shares, List.of()).orElseThrow();
      World fine = world(source, 1, 2);
      World repeated = world(source, 3, 3);
      World zero = world(source, 0, 20, 21);
      World colliding = world(source, 7, 8);
      Clause unique = pipeline.clause("shares", "unique(share)");

      assertThat(audit.refused(List.of(fine, repeated, zero, colliding))).containsExactly(repeated);
      assertThat(audit.raising(List.of(fine, zero, colliding))).containsExactly(zero);
      assertThat(audit.breaking(unique, List.of(fine, zero))).isEmpty();
      assertThat(
              audit
                  .breaking(unique, List.of(fine, zero, colliding))
                  .orElseThrow()
                  .inputs()
                  .get(source)
                  .cells())
          .isEqualTo(colliding.asText().get(source).cells());
    }
  }
}
