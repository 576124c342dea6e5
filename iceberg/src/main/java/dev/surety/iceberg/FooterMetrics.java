package dev.surety.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.DelegatingSeekableInputStream;

/** The metrics of a Parquet file, by which readers skip it. What is not sure is left out. */
final class FooterMetrics {
  /** DuckDB has cut long strings already, and Iceberg's cut can end in half a character. */
  private static final MetricsConfig UNCUT =
      MetricsConfig.fromProperties(Map.of(TableProperties.DEFAULT_WRITE_METRICS_MODE, "full"));

  private FooterMetrics() {}

  static Metrics of(InputFile file, Schema schema) {
    ParquetMetadata footer = footer(file);
    Metrics metrics = ParquetUtil.footerMetrics(footer, Stream.empty(), UNCUT);
    Map<Integer, Long> nulls = new HashMap<>(metrics.nullValueCounts());
    Map<Integer, ByteBuffer> lows = new HashMap<>(metrics.lowerBounds());
    Map<Integer, ByteBuffer> highs = new HashMap<>(metrics.upperBounds());
    Map<Integer, Long> nans = new HashMap<>();
    // DuckDB gives no bounds to a row group with a NaN. Other writers just leave it out of them.
    boolean boundsRuleOutNaN =
        String.valueOf(footer.getFileMetaData().getCreatedBy()).startsWith("DuckDB");
    for (NestedField column : schema.columns()) {
      if (IcebergTypes.inDuckDb(column.type()).isFloating() && boundsRuleOutNaN) {
        nans.put(column.fieldId(), 0L);
      }
    }
    // The library would pass the bounds of some row groups off as those of all.
    for (BlockMetaData group : footer.getBlocks()) {
      for (ColumnChunkMetaData chunk : group.getColumns()) {
        org.apache.parquet.schema.Type.ID id =
            footer.getFileMetaData().getSchema().getType(chunk.getPath().toArray()).getId();
        if (id == null) {
          throw new IllegalArgumentException(file.location() + " has no id for " + chunk.getPath());
        }
        Statistics<?> statistics = chunk.getStatistics();
        if (!statistics.isNumNullsSet()) {
          nulls.remove(id.intValue());
        }
        if (!statistics.hasNonNullValue() && statistics.getNumNulls() != chunk.getValueCount()) {
          lows.remove(id.intValue());
          highs.remove(id.intValue());
          nans.remove(id.intValue());
        }
      }
    }
    return new Metrics(
        metrics.recordCount(),
        metrics.columnSizes(),
        metrics.valueCounts(),
        nulls,
        nans,
        lows,
        highs);
  }

  private static ParquetMetadata footer(InputFile file) {
    org.apache.parquet.io.InputFile parquet =
        new org.apache.parquet.io.InputFile() {
          @Override
          public long getLength() {
            return file.getLength();
          }

          @Override
          public DelegatingSeekableInputStream newStream() {
            SeekableInputStream in = file.newStream();
            return new DelegatingSeekableInputStream(in) {
              @Override
              public long getPos() throws IOException {
                return in.getPos();
              }

              @Override
              public void seek(long position) throws IOException {
                in.seek(position);
              }
            };
          }

          @Override
          public String toString() {
            return file.location();
          }
        };
    try (ParquetFileReader reader = ParquetFileReader.open(parquet)) {
      return reader.getFooter();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
