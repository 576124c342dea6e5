package dev.surety.delta;

import static dev.surety.delta.ForeignLog.PROTOCOL;
import static dev.surety.delta.ForeignLog.add;
import static dev.surety.delta.ForeignLog.file;
import static dev.surety.delta.ForeignLog.metadata;
import static dev.surety.delta.ForeignLog.remove;
import static dev.surety.delta.Tables.assertFails;
import static dev.surety.delta.Tables.field;
import static dev.surety.delta.Tables.locations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.LiteralText;
import dev.surety.core.store.LocalFolder;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableFormat;
import dev.surety.core.store.TableStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import javax.annotation.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  @Test
  void isFoundByItsName() {
    assertThat(ServiceLoader.load(TableFormat.class).stream().map(found -> found.get().name()))
        .contains("delta");
  }

  @Test
  void aFolderWithNoLogIsNoTable(@TempDir Path table) {
    assertThat(Tables.at(table.resolve("none")).latest()).isEmpty();
    assertThat(table).isEmptyDirectory();
  }

  @Test
  void s3NeedsItsModule() {
    assertFails(
        () -> new DeltaFormat().at("s3://bucket/table", Map.of()), Kind.UNSUPPORTED, "surety-s3");
  }

  @Test
  void readsNestedTypes(@TempDir Path table) throws IOException {
    String struct = "{'type':'struct','fields':[{'name':'a b','type':'decimal(5,2)'}]}";
    new ForeignLog(table)
        .write(
            PROTOCOL,
            metadata(
                "",
                "",
                "l:{'type':'array','elementType':" + struct + "}",
                "m:{'type':'map','keyType':'string','valueType':'timestamp'}"));

    assertThat(Tables.at(table).latest().orElseThrow().fields())
        .map(field -> field.type().sql())
        .containsExactly(
            "STRUCT(\"a b\" DECIMAL(5,2))[]", "MAP(VARCHAR, TIMESTAMP WITH TIME ZONE)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "string|'A/A %20'|A/A %20",
        "string|''|",
        "string|null|",
        "byte|'-7'|-7",
        "long|'9223372036854775807'|9223372036854775807",
        "decimal(5,2)|'1E+1'|10.00",
        "float|'0.1'|0.1",
        "double|'-Infinity'|-Infinity",
        "double|'NaN'|NaN",
        "boolean|'false'|false",
        "date|'1969-12-31'|1969-12-31",
        "timestamp|'1969-12-31T23:59:59.999999Z'|1969-12-31 23:59:59.999999+00",
        "binary|'a\\u0001é'|a\\x01\\xC3\\xA9"
      })
  void takesPartitionsFromTheLog(
      String type, String text, @Nullable String value, @TempDir Path table) throws IOException {
    new ForeignLog(table)
        .write(
            PROTOCOL,
            metadata("'k'", "", "k:" + type, "v:long"),
            file("add", "k=x%252Fy+z/f", "'partitionValues':{'k':" + text + "}"));

    StoredFile file = Tables.at(table).latest().orElseThrow().files().get(0);
    assertThat(file.partition().values()).map(LiteralText::cell).containsExactly(value);
    assertThat(Tables.at(table).fetch(file.location(), table))
        .isEqualTo(table.resolve("k=x%2Fy+z/f"));
  }

  @Test
  void doesNotGuessTheZoneOfATimestampPartition(@TempDir Path table) throws IOException {
    new ForeignLog(table)
        .write(
            PROTOCOL,
            metadata("'k'", "", "k:timestamp", "v:long"),
            file("add", "f", "'partitionValues':{'k':'2022-01-01 09:00:00.5'}"));

    assertFails(Tables.at(table)::latest, Kind.UNSUPPORTED, "partition_time_zone");
    TableStore told =
        new DeltaFormat().at(table.toString(), Map.of("partition_time_zone", "Asia/Tokyo"));
    assertThat(told.latest().orElseThrow().files().get(0).partition().values())
        .map(LiteralText::cell)
        .containsExactly("2022-01-01 00:00:00.5+00");

    // In another zone the same log holds other rows, so no sink may take them for those it has.
    TableStore other = new DeltaFormat().at(table.toString(), Map.of("partition_time_zone", "UTC"));
    assertThat(other.latest().orElseThrow().version().table())
        .isNotEqualTo(told.latest().orElseThrow().version().table());
  }

  @Test
  void knowsAFileByItsAbsolutePathToo(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    log.write(PROTOCOL, metadata("", "", "id:long"), add("a"), add("b"));
    log.write(remove(table.resolve("a").toUri().toString()));

    assertThat(locations(Tables.at(table).latest().orElseThrow().files())).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deletionVectors", "v2Checkpoint", "timestampNtz", "yetToBeInvented"})
  void refusesAFeatureByName(String feature, @TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    log.write(PROTOCOL, metadata("", "", "id:long"));
    TableStore warm = Tables.at(table);
    assertThat(warm.latest()).isPresent();
    log.write("{'protocol':{'minReaderVersion':3,'readerFeatures':['" + feature + "']}}");

    assertFails(warm::latest, Kind.UNSUPPORTED, feature);
    assertFails(Tables.at(table)::latest, Kind.UNSUPPORTED, feature);
  }

  @Test
  void refusesColumnMappingOnlyWhereItIsOn(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    log.write("{'protocol':{'minReaderVersion':2}}", metadata("", "", "id:long"));
    assertThat(Tables.at(table).latest()).isPresent();

    log.write(metadata("", "'delta.columnMapping.mode':'name'", "id:long"));
    assertFails(Tables.at(table)::latest, Kind.UNSUPPORTED, "column mapping");
  }

  @Test
  void refusesALogThatBeginsAtAV2Checkpoint(@TempDir Path table) throws IOException {
    new LocalFolder(table)
        .write("_delta_log/00000000000000000007.checkpoint.0a-1b.json", new byte[1]);

    assertFails(Tables.at(table)::latest, Kind.UNSUPPORTED, "V2 checkpoints");
  }

  @Test
  void namesTheDamageInALog(@TempDir Path table) throws IOException {
    ForeignLog log = new ForeignLog(table);
    log.write(PROTOCOL, metadata("", "", "id:long"));
    log.write(add("a"));
    log.write(add("b"));
    Path second = table.resolve(LogListing.commit(1));

    for (String damaged : List.of("", "{\"add\":{\"path\":\"a", "[]", "{\"add\":{}}")) {
      Files.writeString(second, damaged);
      assertFails(Tables.at(table)::latest, Kind.BAD_INPUT, "0001.json: ");
    }
    Files.delete(second);
    assertFails(Tables.at(table)::latest, Kind.BAD_INPUT, "0001.json is missing");
  }
}
