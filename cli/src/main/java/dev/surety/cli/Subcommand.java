package dev.surety.cli;

import java.util.Locale;
import picocli.CommandLine.Option;

/** One of the commands under {@code surety}. */
abstract class Subcommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** Does the work, and gives the exit code. */
  abstract int run(Console console);

  /** The name of an option's value, as the user writes it. */
  static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
