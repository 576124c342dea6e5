package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Random plans follow random histories, and after every refresh the sink equals a recompute. The
 * property {@code surety.plans} sets the number of plans, for a longer run.
 */
class RandomRefreshTest {
  private static final int PLANS = Integer.getInteger("surety.plans", 60);
  private static final int FIRST_SEED = Integer.getInteger("surety.seed", 0);
  private static final int REFRESHES = 6;

  private final Map<SinkReport.Action, Integer> actions = new EnumMap<>(SinkReport.Action.class);

  @Test
  void theSinkEqualsARecomputeAfterEveryRefresh() {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + PLANS; seed++) {
      follow(seed);
    }

    System.out.println(actions);
    assertThat(actions.get(SinkReport.Action.CHANGED)).isGreaterThan(PLANS * 2);
    assertThat(actions).containsKey(SinkReport.Action.RECOMPUTED);
  }

  private void follow(int seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    RandomPlans plans = new RandomPlans(random);
    History a = new History("a", plans, random);
    History b = new History("b", plans, random);
    String first = plans.query(List.of("a", "b"), 1 + random.nextInt(2));
    String second = plans.last(List.of("m", "m", "b"));
    boolean storesFirst = random.nextBoolean();
    String context = "seed " + seed + ": m = " + first + "\nthen " + second;
    Node node;
    try {
      node = pipeline(a, b, first, second, storesFirst).write(Sinks.memory());
    } catch (SinkException e) {
      assertThat(e.errors().get(0).code()).as(context).isEqualTo("not_deterministic");
      return;
    }
    Instant now = Instant.parse("2022-01-01T12:00:00Z");
    for (int i = 0; i < REFRESHES; i++, now = now.plus(Duration.ofDays(1))) {
      a.advance();
      b.advance();

      RefreshReport report = Group.of(node).withClock(Clock.fixed(now, ZoneOffset.UTC)).refresh();

      actions.merge(report.last().action(), 1, Integer::sum);
      assertThat(report.toString())
          .as(context)
          .doesNotContain("not found", "could not be computed");
      String literal = "TIMESTAMPTZ '" + now + "'";
      Node recomputed =
          context.contains("now()")
              ? pipeline(
                  a, b, first.replace("now()", literal), second.replace("now()", literal), false)
              : node;
      Refreshes.assertHolds(node, recomputed, context + "\n" + report);
    }
  }

  private static Node pipeline(
      History a, History b, String first, String second, boolean storesFirst) {
    Node middle = a.node.pipe(Transform.named("m").from("a", "b").as(first), b.node);
    return (storesFirst ? middle.write(Sinks.memory()) : middle).pipe(second, b.node);
  }

  /** A source that gets random inserts, updates and deletes. */
  private static final class History {
    final Node node;
    private final MemorySource source;
    /** How many of the first columns are a key; 0 for none. */
    private final int keyWidth;

    private final RandomPlans plans;
    private final Random random;
    private final List<List<Object>> rows = new ArrayList<>();

    History(String name, RandomPlans plans, Random random) {
      this.source = Sources.memory(name, RandomPlans.COLUMNS);
      this.keyWidth = random.nextInt(3);
      this.node =
          keyWidth == 0
              ? source.node()
              : source.node().requires(keyWidth == 1 ? "unique(k)" : "unique(k, v)");
      this.plans = plans;
      this.random = random;
      IntStream.range(0, random.nextInt(12)).forEach(i -> insert(plans.row()));
    }

    void advance() {
      for (int edits = Math.max(0, random.nextInt(7) - 2); edits > 0; edits--) {
        int kind = rows.isEmpty() ? 0 : random.nextInt(4);
        int at = rows.isEmpty() ? 0 : random.nextInt(rows.size());
        if (kind < 2) {
          insert(kind == 0 ? plans.row() : rows.get(at));
          continue;
        }
        List<Object> updated = new ArrayList<>(rows.get(at));
        source.apply(Changes.delete(List.of(rows.remove(at))));
        if (kind == 3) {
          int column = random.nextInt(updated.size());
          updated.set(column, plans.row().get(column));
          insert(updated);
        }
      }
    }

    private void insert(List<Object> row) {
      List<Object> key = row.subList(0, keyWidth);
      if (keyWidth > 0 && rows.stream().anyMatch(other -> other.subList(0, keyWidth).equals(key))) {
        return;
      }
      rows.add(row);
      source.apply(Changes.insert(List.of(row)));
    }
  }
}
