package dev.surety.internal.text;

import dev.surety.BadInputException;
import dev.surety.Diagnostic;
import dev.surety.Location;
import dev.surety.core.plan.Names;
import dev.surety.core.plan.PlanException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.annotation.Nullable;

/** The diagnostics that several readers give. */
public final class Diagnostics {
  /** The code of a fault in Surety itself. */
  public static final String INTERNAL = "internal_error";

  private static final int FRAMES_SHOWN = 3;
  private static final int MOST_CHOICES_LISTED = 12;

  private Diagnostics() {}

  public static Diagnostic unsupported(String feature, @Nullable Location location) {
    return new Diagnostic(
        PlanException.UNSUPPORTED, feature + " is not supported yet", location, null);
  }

  /** An exception that nothing should have thrown. */
  public static Diagnostic internal(Throwable fault, @Nullable Location location) {
    return new Diagnostic(
        INTERNAL,
        "a fault in Surety itself: " + fault,
        location,
        "please report it, with "
            + Arrays.stream(fault.getStackTrace())
                .limit(FRAMES_SHOWN)
                .map(StackTraceElement::toString)
                .collect(Collectors.joining(" < ")));
  }

  /** The help for a name that is not among {@code choices}. */
  @Nullable
  public static String didYouMean(String name, Collection<String> choices) {
    Optional<String> nearest = Names.nearest(name, choices);
    if (nearest.isPresent()) {
      return "did you mean " + nearest.get() + "?";
    }
    return choices.isEmpty() || choices.size() > MOST_CHOICES_LISTED
        ? null
        : "choose from " + String.join(", ", choices);
  }

  /** A file that could not be read or written; {@code verb} says which. */
  public static BadInputException fileError(
      String verb, String name, IOException cause, @Nullable Location namedAt) {
    if (cause instanceof NoSuchFileException) {
      return new BadInputException("missing_file", name + " does not exist", namedAt, null);
    }
    String reason = cause.getMessage();
    if (cause instanceof CharacterCodingException) {
      reason = "it is not UTF-8 text";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileAlreadyExistsException) {
      reason = "a file of that name exists";
    }
    return new BadInputException(
        "file_error", "cannot " + verb + " " + name + ": " + reason, namedAt, null);
  }
}
