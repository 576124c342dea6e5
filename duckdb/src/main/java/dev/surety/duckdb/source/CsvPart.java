package dev.surety.duckdb.source;

import dev.surety.core.plan.Column;
import dev.surety.core.plan.Lists;
import dev.surety.core.plan.LiteralText;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The rows of one CSV file, as text.
 *
 * <p>DuckDB reads a tidy file as it is, in its strict mode. Its lenient modes would also pass rows
 * that are cut short or too long, so for any other file it reads a tidy copy with line numbers.
 */
final class CsvPart implements Part {
  private static final String DIALECT =
      "auto_detect = false, strict_mode = true, quote = '\"', escape = '\"', comment = ''";

  private final DataFile file;
  private final CsvLayout layout;
  private final List<Column> declared;
  private final List<Boolean> isText;
  private final boolean hasNotNull;
  private final CsvOptions options;
  private final TempDatabase database;

  CsvPart(
      DataFile file,
      CsvLayout layout,
      List<Column> declared,
      boolean hasNotNull,
      CsvOptions options,
      TempDatabase database) {
    this.file = file;
    this.layout = layout;
    this.declared = declared;
    this.isText = Lists.map(declared, column -> Conversion.isText(column.type()));
    this.hasNotNull = hasNotNull;
    this.options = options;
    this.database = database;
  }

  @Override
  public DataFile file() {
    return file;
  }

  @Override
  public String unit() {
    return "line";
  }

  @Override
  public List<Conversion> conversions() {
    // Those who write a decimal comma separate their cells by something else.
    boolean mayGroupByPoints = !layout.delimiter.equals(",");
    return Lists.map(
        declared,
        column ->
            column.type().isNumeric()
                ? new NumberConversion(column.type(), options, mayGroupByPoints)
                : Conversion.fromText(column.type(), options));
  }

  @Override
  public String quick(String paths) {
    return "SELECT "
        + Part.list(declared.size(), i -> quickCell(i) + " AS r" + i)
        + " "
        + from(paths, layout.hasHeader);
  }

  /** DuckDB counts the lines that it skips in its own way, so it is asked where that left it. */
  @Override
  public boolean trustsQuick() {
    if (layout.linesAbove == 0) {
      return true;
    }
    List<List<Optional<String>>> start = database.query(from(file.sql(), false) + " LIMIT 1");
    return Lists.flatMap(start, row -> Lists.map(row, cell -> cell.orElse("")))
        .equals(layout.first.cells());
  }

  private String from(String paths, boolean header) {
    return String.format(
        "FROM read_csv(%s, %s, %s, delim = %s, skip = %s, header = %s,"
            + " nullstr = %s, columns = {%s})",
        paths,
        DIALECT,
        file.readerOptions(),
        LiteralText.quote(layout.delimiter),
        layout.linesAbove,
        header,
        LiteralText.quote(options.nullText()),
        Part.list(layout.width, i -> "c" + i + ": 'VARCHAR'"));
  }

  private String quickCell(int column) {
    String cell = "c" + layout.places.get(column);
    if (!isText.get(column)) {
      return options.nullText().isEmpty() ? cell : "nullif(" + cell + ", '')";
    }
    // Spaces inside quotes are meant, and only the lexer knows which those are.
    return options.trimsText()
        ? String.format(
            "CASE WHEN starts_with(%s, ' ') OR ends_with(%1$s, ' ')"
                + " THEN error('padded') ELSE %1$s END",
            cell)
        : cell;
  }

  @Override
  public String located() {
    Path copy = database.newFile();
    int longest = 0;
    try (CsvLexer lexer = new CsvLexer(file, layout.delimiter);
        Writer out = Files.newBufferedWriter(copy)) {
      lexer.skipLines(layout.linesAbove);
      if (layout.hasHeader) {
        lexer.next();
      }
      for (CsvRecord record = lexer.next(); record != null; record = lexer.next()) {
        if (!isEmptyRow(record)) {
          String line = tidy(record);
          longest = Math.max(longest, line.length());
          out.write(line);
        }
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    return String.format(
        "FROM read_csv(%s, %s, hive_partitioning = false, delim = ',',"
            + " new_line = '\\n', header = false,"
            + " allow_quoted_nulls = false, max_line_size = %s, columns = {place: 'BIGINT', %s})",
        DataFile.sql(copy),
        DIALECT,
        Math.max(2_000_000, 3L * longest),
        Part.list(declared.size(), i -> "r" + i + ": 'VARCHAR'"));
  }

  /**
   * A line of bare delimiters is a row of NULLs, as it is to DuckDB, if there can be such a row.
   */
  private boolean isEmptyRow(CsvRecord record) {
    return layout.width > 1 && record.reach() == 0 && (hasNotNull || record.isBlankLine());
  }

  private String tidy(CsvRecord record) {
    if (record.flaw().isPresent()) {
      throw file.badInput(record.line(), record.flaw().get());
    }
    int size = record.cells().size();
    if (size < layout.reach || record.reach() > layout.width) {
      throw file.badInput(
          record.line(),
          String.format(
              "expected %s values separated by %s, but found %s: %s",
              layout.reach,
              layout.delimiter.equals("\t") ? "tabs" : Conversion.show(layout.delimiter),
              size,
              Conversion.show(String.join(layout.delimiter, record.cells()))));
    }
    StringBuilder line = new StringBuilder().append(record.line());
    for (int i = 0; i < declared.size(); i++) {
      int place = layout.places.get(i);
      boolean text = isText.get(i);
      boolean keepsSpaces = text && (record.isQuoted(place) || !options.trimsText());
      String cell = keepsSpaces ? record.cells().get(place) : trim(record.cells().get(place));
      line.append(',');
      if (!cell.equals(options.nullText()) && (text || !cell.isEmpty())) {
        line.append('"').append(cell.replace("\"", "\"\"")).append('"');
      }
    }
    return line.append('\n').toString();
  }

  /** Drops spaces alone, unlike {@link String#trim}. */
  private static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && cell.charAt(start) == ' ') {
      start++;
    }
    while (start < end && cell.charAt(end - 1) == ' ') {
      end--;
    }
    return cell.substring(start, end);
  }
}
