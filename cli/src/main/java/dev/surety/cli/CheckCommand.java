package dev.surety.cli;

import dev.surety.Project;
import dev.surety.Report;
import dev.surety.UnsupportedException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.annotation.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code surety check}. */
@Command(name = "check", description = "Prove the contracts. Reads schemas, never rows.")
final class CheckCommand extends ProjectCommand {
  /** Each thread has a solver and two databases of its own, which bounds how many are worth it. */
  private static final int MAX_THREADS = 4;

  enum Format {
    TEXT,
    JSON,
    SARIF,
    JUNIT,
    HTML
  }

  @Parameters(paramLabel = "DIR", description = "The projects (default: this folder).")
  List<String> folders = List.of(".");

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Format format = Format.TEXT;

  @Option(names = "--fix", description = "Add the inferred preconditions to surety.yml.")
  boolean fix;

  @Option(names = "--certificate", paramLabel = "DIR", description = "Write each proof as SMT-LIB.")
  @Nullable
  Path certificates;

  @Option(names = "--plan", paramLabel = "FILE", hidden = true)
  @Nullable
  Path plan;

  @Override
  int run(Console console) {
    if (plan != null) {
      throw new UnsupportedException("--plan");
    }
    if (format != Format.TEXT && format != Format.JSON) {
      throw new UnsupportedException("--format " + label(format));
    }
    int exit = Exit.DONE;
    Set<String> notes = new LinkedHashSet<>();
    // A fix rewrites its project, which may be named twice, so fixes take turns.
    ExecutorService threads =
        Executors.newFixedThreadPool(
            fix ? 1 : Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()),
            CheckCommand::daemon);
    Deque<CompletableFuture<Report>> reports = new ArrayDeque<>();
    for (int i = 0; i < folders.size(); i++) {
      int index = i;
      reports.add(CompletableFuture.supplyAsync(() -> check(index, console), threads));
    }
    threads.shutdown();
    while (!reports.isEmpty()) {
      Report report = await(reports.remove());
      print(report, console);
      notes.addAll(report.notes());
      exit = Math.max(exit, Exit.of(report));
    }
    notes.forEach(note -> console.log("note: " + note));
    return exit;
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "surety-project");
    thread.setDaemon(true);
    return thread;
  }

  private static Report await(CompletableFuture<Report> report) {
    try {
      return report.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException ? (RuntimeException) e.getCause() : e;
    }
  }

  private Report check(int index, Console console) {
    Project project = project(folders.get(index));
    if (certificates != null) {
      // Projects may have models of one name, so each gets a folder, numbered from 1.
      project =
          project.withCertificates(
              folders.size() == 1 ? certificates : certificates.resolve(String.valueOf(index + 1)));
    }
    if (!fix) {
      return model == null ? project.check() : project.check(model);
    }
    Project.Fix fixed = model == null ? project.fix() : project.fix(model);
    console.log(
        "added "
            + fixed.added()
            + (fixed.added() == 1 ? " clause to " : " clauses to ")
            + Path.of(folders.get(index), "surety.yml").normalize());
    return fixed.report();
  }

  private void print(Report report, Console console) {
    if (format == Format.JSON) {
      console.print(report.toJson() + "\n");
    } else if (report.models().isEmpty() && !report.errors().isEmpty()) {
      console.log(report.toText());
    } else {
      console.print(
          folders.size() == 1
              ? report.toText()
              : "# " + report.project() + "\n\n" + report.toText() + "\n");
    }
    console.flush();
  }
}
