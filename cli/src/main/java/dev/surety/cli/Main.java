package dev.surety.cli;

import dev.surety.Surety;
import dev.surety.SuretyException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The entry point. */
public final class Main {
  private static final List<String> NOT_BUILT = List.of("export", "dbt", "engines");

  private Main() {}

  /** Runs one command, and ends the process with its exit code. */
  public static void main(String[] args) {
    if (args.length > 0 && !args[0].startsWith("-")) {
      Surety.warmUp();
    }
    System.exit(
        run(
            args,
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err)));
  }

  static int run(String[] args, OutputStream out, OutputStream err) {
    Console console = new Console(out, err);
    return Math.max(execute(args, console), console.finish());
  }

  private static int execute(String[] args, Console console) {
    try {
      return dispatch(commands().parseArgs(args), console);
    } catch (ParameterException e) {
      StringWriter suggestions = new StringWriter();
      CommandLine.UnmatchedArgumentException.printSuggestions(
          e, new PrintWriter(suggestions, true));
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      console.log(
          "error: " + e.getMessage() + "\n" + suggestions + "See `" + command + " --help`.");
      return Exit.BAD_INPUT;
    } catch (SuretyException e) {
      console.log(String.valueOf(e.getMessage()));
      return Exit.of(e);
    } catch (RuntimeException | Error e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace, true));
      console.log("error: a fault in Surety itself; please report it\n" + trace);
      return Exit.OWN_FAULT;
    }
  }

  private static CommandLine commands() {
    CommandSpec root = CommandSpec.create().name("surety").mixinStandardHelpOptions(true);
    root.usageMessage().description("Proves a data pipeline's contracts before it runs.");
    CommandLine commands =
        new CommandLine(root)
            .addSubcommand(new CheckCommand())
            .addSubcommand(new RunCommand())
            .addSubcommand(new RefreshCommand())
            .addSubcommand(new ExplainCommand())
            .addSubcommand(new SqlCommand())
            .addSubcommand(new InitCommand());
    NOT_BUILT.forEach(name -> commands.addSubcommand(name, new NotBuiltCommand(name)));
    return commands.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  private static int dispatch(ParseResult parsed, Console console) {
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested()) {
      console.print("surety " + Main.class.getPackage().getImplementationVersion() + "\n");
    } else if (parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      console.print(usage(last));
    } else if (parsed.hasSubcommand()) {
      return ((Subcommand) last.commandSpec().userObject()).run(console);
    } else {
      console.log(usage(parsed));
      return Exit.BAD_INPUT;
    }
    return Exit.DONE;
  }

  private static String usage(ParseResult parsed) {
    return parsed.commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF);
  }
}
