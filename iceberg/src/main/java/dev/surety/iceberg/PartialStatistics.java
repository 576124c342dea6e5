package dev.surety.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.core.plan.Lists;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;

/**
 * A row group with a NaN has a count of NULLs but no bounds. Iceberg 0.14 takes it to hold only
 * NULLs, and skips it for any comparison on that column. With no statistics at all, it is read.
 */
final class PartialStatistics {
  private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
  private static final int TAIL = Integer.BYTES + MAGIC.length;

  private PartialStatistics() {}

  /** Writes the footer of a Parquet file anew, if it has any such statistics. */
  static void dropFrom(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(file.length() - TAIL);
      int length = Integer.reverseBytes(file.readInt());
      long start = file.length() - TAIL - length;
      file.seek(start);
      byte[] bytes = new byte[length];
      file.readFully(bytes);
      FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes));
      List<ColumnMetaData> partial =
          Lists.filter(
              Lists.map(
                  Lists.flatMap(footer.getRow_groups(), RowGroup::getColumns),
                  ColumnChunk::getMeta_data),
              PartialStatistics::isPartial);
      if (!partial.isEmpty()) {
        partial.forEach(ColumnMetaData::unsetStatistics);
        ByteArrayOutputStream mended = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, mended);
        file.setLength(start);
        file.write(mended.toByteArray());
        file.writeInt(Integer.reverseBytes(mended.size()));
        file.write(MAGIC);
      }
    }
  }

  private static boolean isPartial(ColumnMetaData chunk) {
    Statistics statistics = chunk.getStatistics();
    // It makes no such mistake with long strings, which have no bounds either.
    return statistics != null
        && chunk.getType() != org.apache.parquet.format.Type.BYTE_ARRAY
        && !(statistics.isSetMin_value() && statistics.isSetMax_value())
        && statistics.getNull_count() < chunk.getNum_values();
  }
}
