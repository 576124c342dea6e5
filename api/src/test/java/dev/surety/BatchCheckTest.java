package dev.surety;

import static dev.surety.Refreshes.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.SinkReport.Checked;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A refresh accepts a change just if a run accepts the whole of the new tables. */
class BatchCheckTest {
  private static final Schema COLUMNS =
      Schema.of("id INTEGER", "p INTEGER", "lo INTEGER", "hi INTEGER");

  private final MemorySource child = Sources.memory("child", COLUMNS);
  private final MemorySource parent = Sources.memory("parent", COLUMNS);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lo < 4 where lo IS NOT NULL",
        "unique(id)",
        "unique(id, p)",
        "unique(id) where lo > 1",
        "unique(id % 2, p)",
        "p references parent(id)",
        "(p, lo) references parent(id, lo) where hi > 1",
        "p references child(id)",
        "disjoint(lo, hi) by (p) where lo IS NOT NULL",
        "max_rows(3)",
        "same_count(parent)"
      })
  void agreesWithARunOnRandomHistories(String clause) {
    Node node = child.node().requires(clause, parent.node()).pipe("SELECT id FROM child");
    Random random = new Random(clause.hashCode());
    List<List<List<Object>>> tables = List.of(new ArrayList<>(), new ArrayList<>());
    int refused = 0;
    node.refresh();
    for (int i = 0; i < 40; i++) {
      List<List<Object>> held = Refreshes.stored(node);
      List<Runnable> undo = new ArrayList<>();
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int table = random.nextInt(2);
        undo.add(0, edit(table == 0 ? child : parent, tables.get(table), random));
      }

      SinkReport report = Group.of(node).tryRefresh().last();

      assertThat(report.refusal().isPresent()).as("%s", tables).isEqualTo(isRefused(node));
      if (report.refusal().isPresent()) {
        refused++;
        assertThat(Refreshes.stored(node)).containsExactlyInAnyOrderElementsOf(held);
        undo.forEach(Runnable::run);
      }
    }
    assertThat(refused).isBetween(1, 39);
  }

  private static boolean isRefused(Node node) {
    try {
      node.rows();
      return false;
    } catch (PreconditionException e) {
      return true;
    }
  }

  /** Inserts or deletes a row, and gives the way back. */
  private static Runnable edit(MemorySource source, List<List<Object>> rows, Random random) {
    Supplier<Object> cell = () -> random.nextInt(6) == 0 ? null : random.nextInt(5);
    boolean inserts = rows.isEmpty() || random.nextInt(5) < 3;
    List<Object> row =
        inserts
            ? row(cell.get(), cell.get(), cell.get(), cell.get())
            : rows.get(random.nextInt(rows.size()));
    Consumer<Boolean> apply =
        insert -> {
          source.apply(insert ? Changes.insert(List.of(row)) : Changes.delete(List.of(row)));
          assertThat(insert ? rows.add(row) : rows.remove(row)).isTrue();
        };
    apply.accept(inserts);
    return () -> apply.accept(!inserts);
  }

  @Test
  void namesTheClauseAndShowsTheOldRowBesideTheNew() {
    Node node = child.node().requires("unique(id)").pipe("SELECT id, p FROM child");
    child.apply(Changes.insert(List.of(row(1, 10, 0, 0), row(2, 20, 0, 0))));
    node.refresh();
    child.apply(Changes.insert(List.of(row(1, 11, 0, 0))));

    assertThatThrownBy(node::refresh)
        .isInstanceOf(PreconditionException.class)
        .hasMessageContainingAll("2 rows break unique(id)", "10", "11");

    child.apply(Changes.delete(List.of(row(1, 10, 0, 0))));
    assertThat(node.refresh().last().preconditions().get(0).checked())
        .isEqualTo(Checked.CHANGED_ROWS);
    assertThat(Refreshes.stored(node)).containsExactlyInAnyOrder(row(1, 11), row(2, 20));
  }

  @Test
  void aBadRowThatWasMendedBeforeTheRefreshDoesNoHarm() {
    Node node = child.node().requires("p > 0").pipe("SELECT 6 // p AS q FROM child");
    node.refresh();
    child.apply(Changes.insert(List.of(row(1, 0, 0, 0))));
    child.apply(Changes.delete(List.of(row(1, 0, 0, 0))).andInsert(List.of(row(1, 2, 0, 0))));

    node.refresh();

    assertThat(Refreshes.stored(node)).containsExactly(row(3));
  }

  @Test
  void aClauseThatReadsTheClockIsCheckedThoughNoRowChanged() {
    Node node = child.node().requires("id > year(now())").pipe("SELECT id FROM child");
    child.apply(Changes.insert(List.of(row(2030, 0, 0, 0))));
    Group.of(node).withClock(at("2022-01-01T00:00:00Z")).refresh();
    assertThat(Group.of(node).withClock(at("2023-01-01T00:00:00Z")).refresh().last().action())
        .isEqualTo(SinkReport.Action.UP_TO_DATE);

    assertThatThrownBy(Group.of(node).withClock(at("2040-01-01T00:00:00Z"))::refresh)
        .hasMessageContaining("1 row breaks");
  }

  private static java.time.Clock at(String instant) {
    return java.time.Clock.fixed(Instant.parse(instant), ZoneOffset.UTC);
  }
}
