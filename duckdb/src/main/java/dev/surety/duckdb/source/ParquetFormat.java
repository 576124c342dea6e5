package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.Type;
import java.util.List;

/** Parquet. Each file has its own schema, which DuckDB would cast to that of the first. */
final class ParquetFormat implements Format {
  private final TempDatabase database;
  private final CsvOptions options;

  ParquetFormat(TempDatabase database, CsvOptions options) {
    this.database = database;
    this.options = options;
  }

  @Override
  public List<Column> columns(DataFile file) {
    return database.describe(from(file.sql()));
  }

  @Override
  public List<Type> typesInText() {
    return List.of();
  }

  @Override
  public Part bind(DataFile file, List<Column> declared, boolean hasNotNull) {
    List<Column> own = columns(file);
    List<Column> bound =
        Lists.map(
            new Header(Lists.map(own, Column::name)).bind(declared, file::badInput), own::get);
    List<Conversion> conversions =
        Lists.zip(bound, declared, (found, wanted) -> conversion(found.type(), wanted.type()));
    String select = Part.list(bound.size(), i -> cell(bound.get(i)) + " AS r" + i);
    return Part.of(file, conversions, paths -> "SELECT " + select + " " + from(paths));
  }

  /** The cast changes nothing, but keeps files of different types out of one scan. */
  private String cell(Column own) {
    String value = "CAST(" + Names.quote(own.name()) + " AS " + own.type() + ")";
    return Conversion.isText(own.type()) ? options.orNull(value) : value;
  }

  private Conversion conversion(Type found, Type wanted) {
    return Conversion.isText(found)
        ? Conversion.fromText(wanted, options)
        : new TypedConversion(found, wanted);
  }

  /** Some writers leave NaN out of a column's bounds, and a folder may be named like a column. */
  private static String from(String paths) {
    return "FROM read_parquet(" + paths + ", can_have_nan = true, hive_partitioning = false)";
  }
}
