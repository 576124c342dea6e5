package dev.surety.duckdb.source;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An error that DuckDB raised, without the SQL that it quotes and its advice on its own options.
 */
public final class DuckDbFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final Pattern TYPED =
      Pattern.compile("^([A-Za-z ]+) Error: (.*)", Pattern.MULTILINE);

  private final String type;

  private DuckDbFailure(String type, String message, SQLException cause) {
    super(message, cause);
    this.type = type;
  }

  public static DuckDbFailure of(SQLException error) {
    String type = "";
    String text = String.valueOf(error.getMessage());
    // The driver may put a line of its own before that of the real error.
    Matcher typed = TYPED.matcher(text.replaceFirst("^.*pending query result\\s+(Error: )?", ""));
    if (typed.find()) {
      type = typed.group(1);
      text = typed.group(2);
    }
    return new DuckDbFailure(type, text.strip(), error);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** Whether its type, such as "Conversion", is among these. */
  public boolean is(String... types) {
    return Arrays.asList(types).contains(type);
  }
}
