package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The first records of a CSV file under one delimiter, among which the header is sought. */
final class CsvTop {
  private static final int SEARCHED = 50;

  private final String delimiter;
  private final List<CsvRecord> records = new ArrayList<>();

  CsvTop(DataFile file, String delimiter, int skip) {
    this.delimiter = delimiter;
    try (CsvLexer lexer = new CsvLexer(file, delimiter)) {
      lexer.skipLines(skip);
      for (CsvRecord next = lexer.next();
          next != null && records.size() < SEARCHED;
          next = lexer.next()) {
        records.add(next);
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    records.removeIf(CsvRecord::isBlankLine);
    if (records.isEmpty()) {
      throw file.badInput(skip == 0 ? "the file is empty" : "the file is empty after csv.skip");
    }
  }

  String delimiter() {
    return delimiter;
  }

  /** Those that are not blank lines. There is at least one. */
  List<CsvRecord> records() {
    return records;
  }

  /** The first record that names the most of the columns. */
  CsvRecord likeliestHeader(List<Column> columns) {
    CsvRecord best = records.get(0);
    long most = 0;
    for (int i = 0; i < records.size() && most < columns.size(); i++) {
      long named = named(records.get(i), columns);
      if (named > most) {
        best = records.get(i);
        most = named;
      }
    }
    return best;
  }

  static long named(CsvRecord record, List<Column> columns) {
    return new Header(record.cells())
        .find(columns).stream().filter(places -> !places.isEmpty()).count();
  }

  /** A record above the header that is too full to be a title, and so may be a row. */
  Optional<CsvRecord> rowAbove(CsvRecord header) {
    return records.stream()
        .filter(record -> record.line() < header.line())
        .filter(record -> !record.isComment() && record.filled() >= header.filled())
        .findFirst();
  }

  /** With no names to go by: the first record that has the usual width and is mostly filled. */
  CsvRecord guessHeader() {
    int width = usualWidth();
    List<CsvRecord> usual = Lists.filter(records, record -> record.cells().size() == width);
    int fullest = Collections.max(Lists.<CsvRecord, Integer>map(usual, CsvRecord::filled));
    // An exported index column has no name.
    Predicate<CsvRecord> isIndexed =
        record -> record.filled() == width - 1 && record.reach() == width;
    return usual.stream()
        .filter(record -> 2 * record.filled() > fullest || isIndexed.test(record))
        .findFirst()
        .orElse(usual.get(0));
  }

  /** How well the delimiter splits the file: by the records that agree on a width, then by that. */
  long evenness() {
    int width = usualWidth();
    return width == 1 ? 0 : (countOfWidth(width) << 32) + width;
  }

  private int usualWidth() {
    return records.stream()
        .map(record -> record.cells().size())
        .max(Comparator.comparingLong(this::countOfWidth).thenComparing(Comparator.naturalOrder()))
        .orElseThrow();
  }

  private long countOfWidth(int width) {
    return records.stream().filter(record -> record.cells().size() == width).count();
  }
}
