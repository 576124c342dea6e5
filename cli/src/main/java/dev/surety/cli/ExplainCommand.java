package dev.surety.cli;

import picocli.CommandLine.Command;

/** {@code surety explain}. */
@Command(name = "explain", description = "Show a model's plan, and what is known of its rows.")
final class ExplainCommand extends ModelCommand {
  @Override
  int run(Console console) {
    console.print(project(folder).explain(modelName()));
    return Exit.DONE;
  }
}
