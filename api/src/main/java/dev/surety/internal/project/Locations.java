package dev.surety.internal.project;

import dev.surety.BadInputException;
import dev.surety.internal.text.Snippet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands {@code ${NAME}} in locations. */
public final class Locations {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");

  private Locations() {}

  /**
   * The location with its variables replaced. It is called only when the location is needed, so
   * that a check does not need the settings of a run.
   *
   * @throws BadInputException if a variable is not set, or the result is no path
   */
  public static String expand(Snippet location) {
    String expanded =
        VARIABLE
            .matcher(location.text())
            .replaceAll(
                variable -> {
                  String value = System.getenv(variable.group(1));
                  if (value == null) {
                    throw new BadInputException(
                        "unset_variable",
                        "the environment variable " + variable.group(1) + " is not set",
                        location.locate(variable.start()),
                        null);
                  }
                  return Matcher.quoteReplacement(value);
                });
    if (expanded.indexOf(0) >= 0) {
      throw location.error("bad_value", "a location cannot hold NUL", null);
    }
    return expanded;
  }
}
