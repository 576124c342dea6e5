package dev.surety.duckdb.source;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.plan.Type;
import dev.surety.duckdb.DuckDb;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The way of every other driver: by the standard codes and getters alone. */
class JdbcColumnTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true | BOOLEAN | true",
        "1::SMALLINT | SMALLINT | 1",
        "1::BIGINT | BIGINT | 1",
        "1.50 | DECIMAL(3,2) | 1.50",
        "0.5::DOUBLE | DOUBLE | 0.5",
        "chr(97) | VARCHAR | a",
        "make_date(2022, 1, 31) | DATE | 2022-01-31",
        "make_time(1, 2, 3) | TIME | 01:02:03",
        "make_timestamp(1) | TIMESTAMP | 1970-01-01T00:00:00.000001",
        "encode(chr(97)) | BLOB | \\x61",
        "[1] | none | [1]"
      })
  void hasATypeAndAValue(String cell, String type, String value) throws SQLException {
    try (Connection connection = DuckDb.openSandbox();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT " + cell)) {
      JdbcColumn column = JdbcColumn.all(rows.getMetaData()).get(0);
      rows.next();

      assertThat(column.type(false).map(Type::sql).orElse("none")).isEqualTo(type);
      assertThat(JavaValues.show(requireNonNull(column.read(rows)))).isEqualTo(value);
    }
  }
}
