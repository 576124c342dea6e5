package dev.surety.sql.bind;

import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import java.util.Collection;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Makes the errors for text that cannot be read. */
public final class Errors {
  static final String SYNTAX = "syntax_error";
  static final String TYPE = "type_error";
  static final String INVALID = "invalid_query";
  static final String TOO_LARGE = "too_large";

  private static final Pattern KIND = Pattern.compile("^[A-Za-z ]+ Error: ");
  private static final Pattern SUGGESTION = Pattern.compile("Did you mean \"([^\"]+)\"");

  private Errors() {}

  static PlanException of(String code, String message, int position) {
    return new PlanException(code, message, position, null);
  }

  static PlanException invalid(String message, Node at) {
    return of(INVALID, message, at.position());
  }

  static PlanException unsupported(String construct, Node at) {
    return PlanException.unsupported(construct, at.position());
  }

  /** No {@code kind} of thing, such as a column, has this name. */
  static PlanException unknown(String kind, String name, int position, Collection<String> known) {
    String ending = "." + Names.fold(name);
    Optional<String> nearest =
        Names.nearest(name, known)
            .or(() -> known.stream().filter(each -> Names.fold(each).endsWith(ending)).findFirst());
    return new PlanException(
        "unknown_" + kind,
        "unknown " + kind + " " + name,
        position,
        nearest.map(Errors::didYouMean).orElse(null));
  }

  /** One of DuckDB's messages, cut to its first line and its suggestion. */
  public static PlanException ofDuckDb(String code, @Nullable String message, int position) {
    String text = String.valueOf(message);
    Matcher suggestion = SUGGESTION.matcher(text);
    return new PlanException(
        code,
        KIND.matcher(text.lines().findFirst().orElse(text)).replaceFirst("").replaceFirst("!$", ""),
        position,
        suggestion.find() ? didYouMean(suggestion.group(1)) : null);
  }

  static boolean isUnsupported(PlanException error) {
    return error.code().equals(PlanException.UNSUPPORTED);
  }

  private static String didYouMean(String name) {
    return "did you mean " + name + "?";
  }
}
