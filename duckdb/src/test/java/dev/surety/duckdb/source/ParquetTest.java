package dev.surety.duckdb.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.core.engine.RunException;
import dev.surety.core.plan.Column;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.plan.Type;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetTest extends InFolder {
  @Test
  void eachFileOfAGlobHasItsOwnSchema() {
    folder
        .parquet("a.parquet", "SELECT 1::INTEGER AS id, 'x' AS s")
        .parquet("b.parquet", "SELECT 'y' AS S, 5000000000 AS ID, 0 AS more")
        .parquet("c.parquet", "SELECT 6000000000 AS id, 'z' AS s");
    assertThat(folder.read("*.parquet", "id BIGINT; s VARCHAR"))
        .containsExactly("1|x", "5000000000|y", "6000000000|z");

    folder.parquet("d.parquet", "SELECT unnest([2, 2.5])::DOUBLE AS id, 'w' AS s");
    assertThat(folder.refusal("*.parquet", "id BIGINT; s VARCHAR"))
        .hasMessageContaining("d.parquet, row 2: id is \"2.5\", which is of type DOUBLE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "1.1::DOUBLE | DECIMAL(10,2) | 1.10",
        "1.50 | DOUBLE | 1.5",
        "'12' | BIGINT | 12",
        "12 | VARCHAR | 12",
        "NULL | DATE | NULL",
        "encode('\u00e9') | VARCHAR | \u00e9",
        "TIMESTAMP_NS '2024-01-01 10:00:00.5' | TIMESTAMP | 2024-01-01 10:00:00.5",
        "[1, NULL] | BIGINT[] | [1, NULL]",
      })
  void readsAnotherTypeIfNothingIsLost(String written, String declared, String value) {
    folder.parquet("t.parquet", "SELECT " + written + " AS x");

    assertThat(folder.read("t.parquet", "x " + declared)).containsExactly(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "9007199254740993 | DOUBLE",
        "0.1::DOUBLE | FLOAT",
        "1.239 | DECIMAL(10,2)",
        "'1.5' | BIGINT",
        "true | BIGINT",
        "300 | TINYINT",
        "TIMESTAMP '2024-01-01 10:00:00' | DATE",
        "TIMESTAMP_NS '2024-01-01 10:00:00.0000005' | TIMESTAMP",
        "DATE 'infinity' | DATE",
        "TIMESTAMP '10000-01-01' | TIMESTAMP",
        "[1.5] | INTEGER[]",
        "NULL::BIGINT | BIGINT NOT NULL",
      })
  void refusesWhatDoesNotFit(String written, String declared) {
    RunException refusal =
        folder
            .parquet("t.parquet", "SELECT " + written + " AS x")
            .refusal("t.parquet", "x " + declared);

    assertThat(refusal).hasMessageContaining("t.parquet, row 1: x is ");
    assertThat(refusal.kind()).isEqualTo(RunException.Kind.DATA_REFUSED);
  }

  @Test
  void aFolderDoesNotOverrideAColumn() {
    folder
        .parquet("a=9/t.parquet", "SELECT 1 AS a")
        .write("r0=9/c0=9/t.csv", "a\n1\n")
        .write("json=9/t.jsonl", "{\"a\":1}");

    for (String location : List.of("*/t.parquet", "*/*/t.csv", "*/t.jsonl")) {
      assertThat(folder.read(location, "a INTEGER")).containsExactly("1");
    }
  }

  /**
   * Arrow writes the bounds 1 and 5 for {1, NaN, 5}. Here a NaN is patched in behind such bounds.
   */
  @Test
  void aNaNThatTheBoundsLeaveOutIsSeen() throws IOException {
    Path file = path.resolve("t.parquet");
    folder.write("t.parquet", "");
    database.execute(
        "COPY (SELECT unnest([1, 3, 5])::DOUBLE AS x) TO "
            + LiteralText.quote(file.toString())
            + " (COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0)");
    String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
    folder.write(
        "t.parquet",
        bytes.replace(bytesOf(3), bytesOf(Double.NaN)).getBytes(StandardCharsets.ISO_8859_1));
    assertThat(folder.rows("SELECT max(x) FROM read_parquet(" + DataFile.sql(file) + ")"))
        .containsExactly("5.0");

    new FileSource(path, "t.parquet", CsvOptions.DEFAULTS)
        .copy(Folder.source("x DOUBLE"), Set.of(), database, "copied");

    assertThat(folder.rows("FROM copied WHERE NOT x BETWEEN 0 AND 9")).containsExactly("nan");
    assertThat(folder.rows("SELECT max(x) FROM copied")).containsExactly("nan");
  }

  @Test
  void theSchemaIsInTheProjectsTimeZone() {
    folder.parquet("t.parquet", "SELECT 1 AS id, now() AS seen, [1.5] AS list");
    FileSource source = new FileSource(path, "*.parquet", CsvOptions.DEFAULTS);

    assertThat(source.hasSchema()).isTrue();
    assertThat(source.schema("Europe/Oslo"))
        .extracting(Column::name, Column::type)
        .containsExactly(
            tuple("id", Type.INTEGER),
            tuple("seen", Type.timestampTz("Europe/Oslo")),
            tuple("list", Type.named("DECIMAL(2,1)[]")));
  }

  @Test
  void aDamagedFileOrAMissingColumnIsBadInput() {
    folder.write("bad.parquet", "id\n1\n2\n3\n4\n5\n6\n").parquet("t.parquet", "SELECT 1 AS ids");

    assertThat(folder.refusal("bad.parquet", "id BIGINT").kind())
        .isEqualTo(RunException.Kind.BAD_INPUT);
    assertThat(folder.refusal("t.parquet", "id BIGINT")).hasMessageContaining("did you mean ids?");
  }

  private static String bytesOf(double value) {
    long littleEndian = Long.reverseBytes(Double.doubleToLongBits(value));
    return new String(
        ByteBuffer.allocate(8).putLong(littleEndian).array(), StandardCharsets.ISO_8859_1);
  }
}
