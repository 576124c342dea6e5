package dev.surety.iceberg;

import dev.surety.core.engine.RunException;
import dev.surety.core.engine.RunException.Kind;
import dev.surety.core.store.LocalFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Keeps the credentials among a table's options out of messages. */
final class Secrets {
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)secret|passw|pwd|token|credential|auth|\\bkey\\b|^uri$|^header\\.");
  private static final Pattern PASSWORD_IN_URI = Pattern.compile("(?<=://)[^/:]*:(.+)@");
  private static final Pattern PARAMETER = Pattern.compile("[?&;]([^=&;]+)=([^&;]+)");
  private static final String HIDDEN = "***";

  private final List<String> values = new ArrayList<>();

  Secrets(Map<String, String> options) {
    options.forEach(
        (key, value) -> {
          if (SECRET_KEY.matcher(key).find()) {
            values.add(value);
            PASSWORD_IN_URI.matcher(value).results().forEach(found -> values.add(found.group(1)));
            PARAMETER
                .matcher(value)
                .results()
                .filter(found -> SECRET_KEY.matcher(found.group(1)).find())
                .forEach(found -> values.add(found.group(2)));
          }
        });
    values.removeIf(String::isEmpty);
    values.sort(Comparator.comparingInt(String::length).reversed());
  }

  /** A table's location is written all over its metadata, so it may hold no credentials. */
  static void refuseIn(String location) {
    if (!Storage.isLocal(location)
        && (PASSWORD_IN_URI.matcher(location).find() || PARAMETER.matcher(location).find())) {
      throw new RunException(
          Kind.BAD_INPUT,
          "the location of an Iceberg table must hold no credentials or parameters, since the"
              + " table records it: give them as options");
    }
  }

  /** An exception that says what failed and why. Its cause is left out if it may hold a secret. */
  RunException failure(Kind kind, String what, Throwable cause) {
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String why = describe(cause);
    if (!why.contains(describe(root))) {
      why += ": " + describe(root);
    }
    for (String value : values) {
      why = why.replace(value, HIDDEN);
    }
    return new RunException(kind, what + ": " + why, values.isEmpty() ? cause : null);
  }

  private static String describe(Throwable failure) {
    // A bare wrapper's message is that of its cause, after the name of its class.
    Throwable own =
        failure instanceof UncheckedIOException
                && String.valueOf(failure.getCause()).equals(failure.getMessage())
            ? failure.getCause()
            : failure;
    if (own instanceof IOException) {
      return LocalFolder.inWords((IOException) own);
    }
    String message = failure.getMessage();
    // The message of these is often only a class.
    return message == null || failure instanceof LinkageError ? failure.toString() : message;
  }
}
