package dev.surety.cli;

import dev.surety.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** A command whose name is reserved. */
@Command(hidden = true, description = "Not supported yet.")
final class NotBuiltCommand extends Subcommand {
  @Unmatched List<String> arguments = new ArrayList<>();

  private final String name;

  NotBuiltCommand(String name) {
    this.name = name;
  }

  @Override
  int run(Console console) {
    throw new UnsupportedException("`surety " + name + "`");
  }
}
