package dev.surety.iceberg;

import static dev.surety.iceberg.Writing.assertRefused;
import static dev.surety.iceberg.Writing.locations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Literal;
import dev.surety.core.plan.Type;
import dev.surety.core.store.Bounds;
import dev.surety.core.store.FileChanges;
import dev.surety.core.store.StoredFile;
import dev.surety.core.store.TableState;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void everyChangeOfRandomHistoryAddsUp(int seed, @TempDir Path folder) {
    Random random = new Random(seed);
    Foreign foreign = new Foreign(folder, seed == 1 ? 1 : 2);
    Map<String, List<Integer>> rowsAt = new LinkedHashMap<>();
    for (int step = 0; step < 40; step++) {
      TableState state = foreign.latest();
      List<Integer> rows = Lists.flatMap(foreign.scan(), foreign::rows);
      assertThat(foreign.rows(state.files())).containsExactlyInAnyOrderElementsOf(rows);
      rowsAt.putIfAbsent(state.version().number(), rows);
      rowsAt.forEach(
          (number, earlier) -> {
            FileChanges changes = foreign.store.changes(number, state);
            assertThat(changes.lost()).isEmpty();
            assertThat(Lists.concat(earlier, foreign.rows(changes.added())))
                .containsExactlyInAnyOrderElementsOf(
                    Lists.concat(rows, foreign.rows(changes.removed())));
          });
      if (step == 12) {
        foreign.table.updateSpec().addField("part").commit();
      }
      change(foreign, random, seed > 1);
    }
  }

  private static void change(Foreign foreign, Random random, boolean withDeletes) {
    Table table = foreign.table;
    List<FileScanTask> tasks = foreign.scan();
    List<Integer> ids = random.ints(3, 0, 12).boxed().collect(Collectors.toList());
    DataFile fresh = foreign.data(random.nextInt(2), ids);
    if (tasks.size() < 2) {
      table.newFastAppend().appendFile(fresh).commit();
      return;
    }
    FileScanTask task = tasks.get(random.nextInt(tasks.size()));
    DataFile old = task.file();
    switch (random.nextInt(withDeletes ? 11 : 6)) {
      case 0:
        table.newAppend().appendFile(fresh).commit();
        break;
      case 1:
        table.newOverwrite().deleteFile(old).addFile(fresh).commit();
        break;
      case 2:
        table.newDelete().deleteFile(old).commit();
        break;
      case 3:
        List<Integer> live = foreign.rows(task);
        table
            .newRewrite()
            .validateFromSnapshot(table.currentSnapshot().snapshotId())
            .rewriteFiles(Set.of(old), live.isEmpty() ? Set.of() : Set.of(foreign.data(0, live)))
            .commit();
        break;
      case 4:
        table.rewriteManifests().clusterBy(file -> 0).commit();
        break;
      case 5:
        table.manageSnapshots().rollbackTo(table.currentSnapshot().parentId()).commit();
        break;
      case 6:
        table
            .newRowDelta()
            .addDeletes(foreign.positionDelete(old, random.nextInt(3), random.nextBoolean()))
            .commit();
        break;
      case 7:
        // A position delete reaches the rows of its own commit, and an equality delete does not.
        table
            .newRowDelta()
            .addRows(fresh)
            .addDeletes(foreign.positionDelete(fresh, 0, true))
            .commit();
        break;
      case 8:
        table.newRowDelta().addRows(fresh).addDeletes(foreign.equalityDeletes(fresh, ids)).commit();
        break;
      default:
        table
            .newRowDelta()
            .addDeletes(foreign.equalityDeletes(random.nextBoolean() ? old : null, ids))
            .commit();
    }
  }

  @Test
  void changeNamesOnlyFilesThatItTouches(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 2);
    Table table = foreign.table;
    DataFile low = foreign.data(0, List.of(1, 2));
    DataFile middle = foreign.data(0, List.of(4, 5));
    DataFile high = foreign.data(0, List.of(8, 9));
    table.newAppend().appendFile(low).appendFile(middle).appendFile(high).commit();
    String before = foreign.latest().version().number();
    table
        .newRewrite()
        .rewriteFiles(Set.of(middle), Set.of(foreign.data(0, List.of(4, 5))))
        .commit();
    table.newRowDelta().addDeletes(foreign.positionDelete(low, 0, true)).commit();
    table.newRowDelta().addDeletes(foreign.equalityDeletes(null, List.of(2))).commit();

    FileChanges changes = foreign.store.changes(before, foreign.latest());
    assertThat(changes.versions()).isEqualTo(3);
    assertThat(locations(changes.removed())).containsExactly(low.path().toString());
    assertThat(locations(changes.added())).containsExactly(low.path().toString());
    assertThat(changes.added().get(0).deletes()).hasSize(2);
  }

  @Test
  void losesWhatItCannotTell(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 1);
    Table table = foreign.table;
    table.newAppend().appendFile(foreign.data(0, List.of(1))).commit();
    String first = foreign.latest().version().number();
    table.updateSchema().addColumn("more", Types.IntegerType.get()).commit();
    assertThat(foreign.store.changes(first, foreign.latest()).lost()).isEmpty();

    table.updateSchema().deleteColumn("x").commit();
    table.updateSchema().deleteColumn("more").addColumn("x", Types.DoubleType.get()).commit();
    String second = foreign.latest().version().number();
    assertThat(second).isNotEqualTo(first);
    assertThat(foreign.store.changes(first, foreign.latest()).lost().orElseThrow())
        .contains("x was replaced");

    table.newAppend().appendFile(foreign.data(0, List.of(2))).commit();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    assertThat(foreign.store.changes(second, foreign.latest()).lost().orElseThrow())
        .contains("expired");
    assertThat(foreign.store.changes("7", foreign.latest()).lost()).isPresent();
  }

  @Test
  void followsRenamedAndWidenedColumns(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 2);
    foreign.table.updateSpec().addField("part").commit();
    foreign.table.newAppend().appendFile(foreign.data(7, List.of(1, 5))).commit();
    foreign.latest();
    foreign
        .table
        .updateSchema()
        .updateColumn("part", Types.LongType.get())
        .updateColumn("id", Types.LongType.get())
        .commit();
    foreign.table.updateSchema().renameColumn("id", "key").commit();

    StoredFile file = foreign.latest().files().get(0);
    assertThat(file.partition()).isEqualTo(Map.of("part", Literal.of(Type.BIGINT, 7)));
    assertThat(file.bounds("key").high()).contains(Literal.of(Type.BIGINT, 5));
    assertThat(file.bounds("key").mayBeNull()).isFalse();
    assertThat(file.bounds("x").mayBeNull()).isTrue();
  }

  @Test
  void boundsOfDoublesRestOnCountOfNaNs(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 2);
    Map<Integer, ByteBuffer> one = Map.of(3, Conversions.toByteBuffer(Types.DoubleType.get(), 1.0));
    AppendFiles append = foreign.table.newAppend();
    for (Map<Integer, Long> nans : List.of(Map.of(3, 0L), Map.of(3, 1L), Map.<Integer, Long>of())) {
      append.appendFile(
          foreign
              .data(foreign.table.spec(), List.of(1))
              .withMetrics(new Metrics(2L, null, null, null, nans, one, one))
              .build());
    }
    append.commit();
    List<Bounds> bounds = Lists.map(foreign.latest().files(), file -> file.bounds("x"));
    assertThat(bounds)
        .extracting(each -> each.low().isPresent())
        .containsExactly(true, true, false);
    assertThat(bounds)
        .extracting(each -> each.high().isPresent())
        .containsExactly(true, false, false);
  }

  @Test
  void findsImportedColumnsByNameUntilOneIsRenamed(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 1);
    foreign
        .table
        .updateProperties()
        .set(
            TableProperties.DEFAULT_NAME_MAPPING,
            NameMappingParser.toJson(MappingUtil.create(Foreign.SCHEMA)))
        .commit();
    assertThat(foreign.latest().fields()).allMatch(field -> field.id().isEmpty());
    foreign.table.updateSchema().renameColumn("x", "y").commit();
    assertRefused(foreign::latest, Kind.UNSUPPORTED, "name mapping");
  }

  @Test
  void refusesStructWhoseMembersChangedPlaces(@TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 1);
    foreign
        .table
        .updateSchema()
        .addColumn("s", Types.StructType.of(NestedField.optional(1, "a", Types.LongType.get())))
        .commit();
    assertThat(foreign.latest().fields().get(3).type().sql()).isEqualTo("STRUCT(a BIGINT)");
    foreign.table.updateSchema().renameColumn("s.a", "b").commit();
    assertRefused(foreign::latest, Kind.UNSUPPORTED, "s.b");
  }

  @ParameterizedTest
  @EnumSource(
      value = FileFormat.class,
      names = {"ORC", "AVRO"})
  void refusesOtherFileFormats(FileFormat format, @TempDir Path folder) {
    Foreign foreign = new Foreign(folder, 1);
    foreign
        .table
        .newAppend()
        .appendFile(foreign.data(foreign.table.spec(), List.of(1)).withFormat(format).build())
        .commit();
    assertRefused(foreign::latest, Kind.UNSUPPORTED, format.name());
  }
}
