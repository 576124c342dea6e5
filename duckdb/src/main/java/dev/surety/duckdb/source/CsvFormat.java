package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.Type;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * CSV. The header is the line that has the declared names, which also settles the delimiter.
 * DuckDB's sniffer is not asked: it drops lines that start with # and the top of a ragged file.
 */
final class CsvFormat implements Format {
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

  private final TempDatabase database;
  private final CsvOptions options;

  CsvFormat(TempDatabase database, CsvOptions options) {
    this.database = database;
    this.options = options;
  }

  @Override
  public List<Column> columns(DataFile file) {
    List<String> names = Lists.map(evenest(file).guessHeader().cells(), String::strip);
    return Lists.map(
        Lists.filter(names, name -> !name.isEmpty()), name -> new Column(name, Type.VARCHAR));
  }

  @Override
  public List<Type> typesInText() {
    return List.of(
        Type.BOOLEAN,
        Type.BIGINT,
        Type.HUGEINT,
        Type.DOUBLE,
        Type.DATE,
        Type.TIMESTAMP,
        Type.TIMESTAMPTZ);
  }

  @Override
  public Part bind(DataFile file, List<Column> declared, boolean hasNotNull) {
    CsvLayout layout = options.hasHeader() ? byHeader(file, declared) : byPosition(file, declared);
    return new CsvPart(file, layout, declared, hasNotNull, options, database);
  }

  private CsvLayout byHeader(DataFile file, List<Column> declared) {
    CsvTop top = likeliest(file, declared);
    CsvRecord header = top.likeliestHeader(declared);
    String hint =
        CsvTop.named(header, declared) > 0
            ? ""
            : " (no line has a declared name: see the csv settings delim, skip and header)";
    List<Integer> places =
        new Header(header.cells())
            .bind(declared, cause -> file.badInput(header.line(), cause + hint));
    Optional<CsvRecord> above = top.rowAbove(header);
    if (above.isPresent()) {
      throw file.badInput(
          above.get().line(),
          String.format(
              "this may be a row, but the header is on line %s;"
                  + " to leave out what is above it, set csv: {skip: %s}",
              header.line(), header.line() - 1));
    }
    return new CsvLayout(top.delimiter(), true, header, places);
  }

  private CsvLayout byPosition(DataFile file, List<Column> declared) {
    CsvTop top = evenest(file);
    List<Integer> places = IntStream.range(0, declared.size()).boxed().collect(Collectors.toList());
    return new CsvLayout(top.delimiter(), false, top.records().get(0), places);
  }

  /** The top of the file under the first delimiter that shows the most declared names. */
  private CsvTop likeliest(DataFile file, List<Column> declared) {
    CsvTop best = null;
    long most = -1;
    for (String delimiter : delimiters()) {
      CsvTop top = new CsvTop(file, delimiter, options.skip());
      long named = CsvTop.named(top.likeliestHeader(declared), declared);
      if (named == declared.size()) {
        return top;
      }
      if (named > most) {
        best = top;
        most = named;
      }
    }
    return Objects.requireNonNull(best);
  }

  private CsvTop evenest(DataFile file) {
    return Collections.max(
        Lists.map(delimiters(), delimiter -> new CsvTop(file, delimiter, options.skip())),
        Comparator.comparingLong(CsvTop::evenness));
  }

  private List<String> delimiters() {
    return options.delimiter().map(List::of).orElse(DELIMITERS);
  }
}
