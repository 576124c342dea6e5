package dev.surety.duckdb.source;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A file bound to a source's columns. Its queries give them, unconverted, as r0, r1 and so on. */
interface Part {
  DataFile file();

  /** One for each declared column. */
  List<Conversion> conversions();

  /**
   * The fastest query of the rows, which may raise on a file that is harmlessly untidy.
   *
   * @param paths an SQL list of this file and any others whose parts have the same query
   */
  String quick(String paths);

  /** Whether {@link #quick} gives the right rows or raises. If not, it must not be used. */
  default boolean trustsQuick() {
    return true;
  }

  /** A query of this file's rows that adds where each stands, as {@code place}. */
  default String located() {
    return "SELECT *, row_number() OVER () AS place FROM (" + quick(file().sql()) + ")";
  }

  /** What a place counts. */
  default String unit() {
    return "row";
  }

  /** A part whose quick query reads any file that can be read at all. */
  static Part of(DataFile file, List<Conversion> conversions, UnaryOperator<String> query) {
    return new Part() {
      @Override
      public DataFile file() {
        return file;
      }

      @Override
      public List<Conversion> conversions() {
        return conversions;
      }

      @Override
      public String quick(String paths) {
        return query.apply(paths);
      }
    };
  }

  /** A comma-separated list of what {@code item} gives for each index below {@code count}. */
  static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
  }
}
