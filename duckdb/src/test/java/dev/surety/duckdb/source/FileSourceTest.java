package dev.surety.duckdb.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.core.contract.Source;
import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest extends InFolder {
  @Test
  void aGlobTakesEachFileByItsOwnHeader() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write("a,b\n9, 10\n".getBytes(StandardCharsets.UTF_8));
    }
    folder
        .write("in/1.csv", "a,b\n1,2\n")
        .write("in/2.csv", "B;A\n4;3\n")
        .write("in/3.csv", "a,b\r\n5,6\r\n")
        .write("in/4[x].csv", "a,b\n7,8\n  \n")
        .write("in/5.csv.gz", zipped.toByteArray());

    assertThat(folder.read("in/*", "a BIGINT; b BIGINT"))
        .containsExactlyInAnyOrder("1|2", "3|4", "5|6", "7|8", "9|10");
  }

  @Test
  void misfitsAreCountedOverAllFiles() {
    folder.write("1.csv", "a\nx\n").write("2.csv", "a\n1\n").write("3.csv", "a\n1\ny\n");

    assertThat(folder.refusal("?.csv", "a BIGINT"))
        .hasMessageContainingAll("2 rows break", "1.csv, line 2", "3.csv, line 3");
  }

  @Test
  void aFileThatExistsIsNotAPattern() {
    folder.write("t[1].csv", "a\n1\n").write("t1.csv", "a\n2\n");

    assertThat(folder.read("t[1].csv", "a BIGINT")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "in/order.csv | there is no such file; did you mean orders.csv?",
        "out/orders.csv | there is no such file",
        "in/*.parquet | no file matches",
        "in | this is not a file",
        "in/orders.xlsx | the name does not end in .csv",
      })
  void aWrongLocationIsBadInput(String location, String message) {
    RunException refusal =
        folder
            .write("in/orders.csv", "a\n1\n")
            .write("in/orders.xlsx", "PK")
            .refusal(location, "a BIGINT");

    assertThat(refusal).hasMessageStartingWith(location + ": " + message);
    assertThat(refusal.kind()).isEqualTo(RunException.Kind.BAD_INPUT);
  }

  @Test
  void aLaterChangeDoesNotReachTheCopy() {
    folder.write("t.csv", "a\n1\n");
    DataFile file = DataFile.find(path, "t.csv", database).get(0);
    new FileSource(path, "t.csv", CsvOptions.DEFAULTS)
        .copy(Folder.source("a BIGINT"), Set.of(), database, "earlier");
    assertThat(file.hasChanged()).isFalse();

    folder.write("t.csv", "a\n-1\n");

    assertThat(folder.rows("FROM earlier")).containsExactly("1");
    assertThat(file.hasChanged()).isTrue();
  }

  @Test
  void aLargeFileKeepsOnlyWhatIsNeededButIsCheckedWhole() {
    String rows = "id,a,b\n" + "1,20000,30000\n".repeat(100_000);
    Source source = Folder.source("id BIGINT; a BIGINT; b BIGINT");
    Set<Column> needed = Set.of(source.table().columns().get(2));
    FileSource file = new FileSource(path, "t.csv", CsvOptions.DEFAULTS);

    folder.write("t.csv", rows);
    assertThat(file.copy(source, needed, database, "narrow").kept())
        .extracting(Column::name)
        .containsExactly("id", "b");
    assertThat(folder.rows("SELECT count(a), sum(b) FROM narrow")).containsExactly("0|3000000000");

    folder.write("t.csv", rows + "1,1.5,3\n");
    assertThatThrownBy(() -> file.copy(source, needed, database, "refused"))
        .hasMessageContaining("line 100002: a is \"1.5\"");
  }

  @Test
  void whatDoesNotFitInMemorySpillsToAFolderThatIsRemoved() {
    folder.parquet(
        "t.parquet", "SELECT range AS id, repeat('x', 200) || range AS s FROM range(500000)");
    Source source = Folder.source("id BIGINT; s VARCHAR");
    Path temporary;
    try (TempDatabase small = TempDatabase.open("UTC")) {
      temporary = small.newFile().getParent();
      small.execute("SET threads = 1; SET memory_limit = '80MB'");

      new FileSource(path, "t.parquet", CsvOptions.DEFAULTS)
          .copy(source, Set.copyOf(source.table().columns()), small, "t");

      assertThat(small.counts("SELECT count(*) FROM t WHERE s LIKE '%x' || id"))
          .containsExactly(500_000L);
      assertThat(temporary).isNotEmptyDirectory();
    }
    assertThat(temporary).doesNotExist();
  }

  @Test
  void summarizesCsv() {
    folder.write(
        "t.csv",
        "Sales, March\n\nid;zip;price;paid;day;unclear;at;none\n"
            + "2;007;1.0;true;25/04/2022;03/04/2022;2022-01-01T09:00:00+00:00;\n"
            + "10;123;;FALSE;03/04/2022;03/04/2022;2022-01-01T11:00:00+00;\n");

    assertThat(summary("t.csv"))
        .containsExactly(
            "id BIGINT, 0 of 2, unique, 2 to 10",
            "zip VARCHAR, 0 of 2, unique, 007 to 123",
            "price DOUBLE, 1 of 2, unique, 1.0 to 1.0",
            "paid BOOLEAN, 0 of 2, unique, false to true",
            "day DATE, 0 of 2, unique, 2022-04-03 to 2022-04-25",
            "unclear VARCHAR, 0 of 2, repeats, 03/04/2022 to 03/04/2022",
            "at TIMESTAMP WITH TIME ZONE, 0 of 2, unique, 2022-01-01 09:00:00+00 to 2022-01-01 11:00:00+00",
            "none VARCHAR, 2 of 2, repeats, - to -");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n\n1\n", "Report,\n,\nn,m\n1,2\n", ",n\n0,1\n", "Totals\nn\tm\n1\t2,5\n"})
  void findsTheHeaderWithNoNamesToGoBy(String text) {
    folder.write("t.csv", text);

    assertThat(summary("t.csv")).startsWith("n BIGINT, 0 of 1, unique, 1 to 1");
  }

  @Test
  void summarizesJsonAndParquet() {
    folder
        .write(
            "t.jsonl",
            "{\"n\":1,\"code\":\"12\",\"day\":\"2022-01-31\",\"tags\":[\"a\"]}\n{\"n\":2.5}\n")
        .parquet("t.parquet", "SELECT 1::TINYINT AS n, '2022-01-31' AS day");

    assertThat(summary("t.jsonl"))
        .containsExactly(
            "n DOUBLE, 0 of 2, unique, 1.0 to 2.5",
            "code VARCHAR, 1 of 2, unique, 12 to 12",
            "day DATE, 1 of 2, unique, 2022-01-31 to 2022-01-31",
            "tags VARCHAR[], 1 of 2, unique, [a] to [a]");
    assertThat(summary("t.parquet"))
        .containsExactly(
            "n TINYINT, 0 of 1, unique, 1 to 1",
            "day VARCHAR, 0 of 1, unique, 2022-01-31 to 2022-01-31");
  }

  @Test
  void aWideFileIsSummarizedAndRefusedInFull() {
    int width = 40;
    folder.write("t.csv", Part.list(width, i -> "c" + i) + "\n" + Part.list(width, i -> i + ".5"));

    assertThat(summary("t.csv"))
        .hasSize(width)
        .endsWith("c39 DOUBLE, 0 of 1, unique, 39.5 to 39.5");
    assertThat(
            folder
                .refusal("t.csv", Part.list(width, i -> "c" + i + " BIGINT").replace(',', ';'))
                .breaches())
        .hasSize(width);
  }

  private List<String> summary(String location) {
    return Lists.map(
        new FileSource(path, location, CsvOptions.DEFAULTS).summarize("UTC"),
        each ->
            String.format(
                "%s %s, %s of %s, %s, %s to %s",
                each.column().name(),
                each.column().type(),
                each.nulls(),
                each.rows(),
                each.unique() ? "unique" : "repeats",
                each.min().orElse("-"),
                each.max().orElse("-")));
  }
}
