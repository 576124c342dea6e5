package dev.surety;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.store.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnSourceTest {
  private static final Schema SCHEMA = Schema.of("id BIGINT", "day DATE");

  private final Queue<Source> answers = new ArrayDeque<>();
  private final List<String> asked = new ArrayList<>();
  private final Node node =
      Sources.of(
          "t",
          SCHEMA,
          since -> {
            asked.add(since.orElse("none"));
            return answers.remove().read(since);
          });

  private static List<List<Object>> row(int id) {
    return List.of(List.of(id, LocalDate.of(2022, 1, id)));
  }

  private Version answer(Reading reading) {
    answers.add(since -> reading);
    return Pinned.version(node);
  }

  @Test
  void oneCallServesTheWholeTableAndEachEarlierVersionWhileTheSourceMovesOn() {
    Version first = answer(Reading.changes("a", Changes.insert(row(1))));
    Version second = answer(Reading.changes("b", Changes.insert(row(2))));
    answers.add(since -> Reading.changes("c", Changes.delete(row(1)).andInsert(row(3))));

    try (Pinned third = new Pinned(node)) {
      answer(Reading.rows("d", row(4)));

      assertThat(third.rows()).containsExactly("2,2022-01-02", "3,2022-01-03");
      assertThat(third.since(first))
          .containsExactly("+2,2022-01-02", "+3,2022-01-03", "-1,2022-01-01");
      assertThat(third.since(second)).containsExactly("+3,2022-01-03", "-1,2022-01-01");
    }
    assertThat(asked).containsExactly("none", "a", "b", "c");
  }

  @Test
  void versionsFollowTheRowsAndNotTheTokens() {
    Version first = answer(Reading.rows("secret", row(1)));

    assertThat(answer(Reading.rows("other", row(1)))).isEqualTo(first);
    assertThat(answer(Reading.changes("more", Changes.none()))).isEqualTo(first);
    assertThat(answer(Reading.rows("secret", row(2)))).isNotEqualTo(first);
    assertThat(first.table() + first.number()).doesNotContain("secret");
  }

  @Test
  void queriesFilesAndRowsAgreeOnWhatARowIs(@TempDir Path folder) throws IOException, SQLException {
    Path file = Files.writeString(folder.resolve("a.csv"), "day,id\n2022/1/1,1\n2022/1/2,2\n");
    Version filed = answer(Reading.files("1", file));
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TABLE t AS SELECT i AS id, make_date(2022, 1, i) AS day FROM range(1, 5) r(i)");
      answer(Reading.query("2", connection, "FROM t WHERE id <= 3"));
      answer(Reading.query("3", connection, "FROM t WHERE id > 3").appended());
    }
    answers.add(since -> Reading.changes("4", Changes.delete(row(1)).andDelete(row(3))));

    assertThat(Pinned.since(node, filed)).containsExactly("+4,2022-01-04", "-1,2022-01-01");
  }

  @Test
  void aFailedReadIsAskedAgainAndShowsNoMessage() {
    answer(Reading.rows("a", row(1)));
    IOException failure = new IOException("password=hunter2");
    answers.add(
        since -> {
          throw failure;
        });
    answers.add(
        since -> Reading.changes("b", Changes.insert(row(2)).andInsert(List.of(List.of(1)))));
    answers.add(since -> Reading.changes("b", Changes.insert(row(2))));

    assertThatThrownBy(node::rows)
        .hasMessageContaining("t: read threw java.io.IOException")
        .hasMessageNotContaining("hunter2")
        .hasCause(failure);
    assertThatThrownBy(node::rows).hasMessageContaining("there are 1 values for 2 columns");
    assertThat(node.rows()).hasSize(2);
    assertThat(asked).containsExactly("none", "a", "a", "a");
  }

  @Test
  void aDeleteOfAMissingRowIsRefusedAndTheNextReadStartsOver() {
    answer(Reading.rows("a", row(1)));
    answers.add(since -> Reading.changes("b", Changes.delete(row(2))));
    answers.add(since -> Reading.changes("c", Changes.insert(row(1))));

    assertThatThrownBy(node::rows).hasMessageContaining("is not there");
    assertThat(node.rows()).hasSize(1);
    assertThat(asked).containsExactly("none", "a", "none");
  }
}
