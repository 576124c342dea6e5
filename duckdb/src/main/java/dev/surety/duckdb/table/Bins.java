package dev.surety.duckdb.table;

import dev.surety.core.plan.Lists;
import dev.surety.core.store.StoredFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Plans which files are written again as one. */
final class Bins {
  /** So many files of about one size are merged, so a row is moved only a few times. */
  private static final int TIER = 8;

  /** Files with fewer rows are all of one size: to open them costs more than to read them. */
  private static final long TINY = 512;

  private Bins() {}

  /** Runs of files of one partition whose rows together fill no more than a file. */
  static List<List<StoredFile>> pack(List<StoredFile> files, Function<StoredFile, Long> rows) {
    List<List<StoredFile>> bins = new ArrayList<>();
    for (List<StoredFile> partition : grouped(files, StoredFile::partition)) {
      long room = -1;
      for (StoredFile file : partition) {
        if (rows.apply(file) > room) {
          bins.add(new ArrayList<>());
          room = FileWriter.FULL;
        }
        bins.get(bins.size() - 1).add(file);
        room -= rows.apply(file);
      }
    }
    return bins;
  }

  /** The small files that are due to be merged. */
  static List<List<StoredFile>> toCompact(List<StoredFile> files) {
    List<StoredFile> small = Lists.filter(files, file -> rows(file) < FileWriter.FULL / 2);
    return Lists.flatMap(
        Lists.filter(
            grouped(small, file -> List.of(file.partition(), tier(rows(file)))),
            tier -> tier.size() >= TIER),
        tier -> Lists.filter(pack(tier, Bins::rows), bin -> bin.size() > 1));
  }

  private static long rows(StoredFile file) {
    return file.rows().orElse(FileWriter.FULL);
  }

  private static int tier(long rows) {
    return rows < TINY ? 0 : 1 + tier(rows / TIER);
  }

  private static Collection<List<StoredFile>> grouped(
      List<StoredFile> files, Function<StoredFile, Object> key) {
    return files.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }
}
