package dev.surety.benchmarks.cases;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.surety.Node;
import dev.surety.Project;
import dev.surety.core.plan.Lists;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Checks that, for every case of a corpus, {@code cases} yields inputs that meet the preconditions,
 * that most are not empty, and that all that is proved holds on them.
 */
public final class CheckCases {
  private static final ObjectMapper JSON = new ObjectMapper();

  private CheckCases() {}

  /** Takes folders that have a {@code corpus}, prints the counts, and exits with 1 on a fault. */
  public static void main(String[] args) throws IOException {
    if (args.length == 0) {
      System.err.println("usage: CheckCases FOLDER_WITH_CORPUS...");
      System.exit(2);
    }
    List<JsonNode> corpus = new ArrayList<>();
    for (String folder : args) {
      for (Path file : files(Path.of(folder, "corpus"))) {
        JSON.readTree(file.toFile()).forEach(corpus::add);
      }
    }
    List<CaseCheck> checks =
        corpus.parallelStream().map(CheckCases::check).collect(Collectors.toList());
    Map<String, Integer> counts = new LinkedHashMap<>(Map.of("cases", checks.size()));
    checks.forEach(
        check -> check.counts().forEach((name, n) -> counts.merge(name, n, Integer::sum)));
    List<String> faults = Lists.flatMap(checks, CaseCheck::faults);
    counts.put("faults", faults.size());
    faults.forEach(System.out::println);
    counts.forEach((name, count) -> System.out.printf(Locale.ROOT, "%7d %s%n", count, name));
    System.exit(faults.isEmpty() && !checks.isEmpty() ? 0 : 1);
  }

  private static Set<Path> files(Path corpus) throws IOException {
    Set<Path> files = new TreeSet<>();
    try (DirectoryStream<Path> found = Files.newDirectoryStream(corpus, "*.json")) {
      found.forEach(files::add);
    }
    return files;
  }

  private static CaseCheck check(JsonNode labelled) {
    String name = labelled.get("name").asText();
    try {
      return CaseCheck.of(name, node(labelled));
    } catch (IOException | RuntimeException e) {
      throw new IllegalStateException("cannot check " + name + ": " + e.getMessage(), e);
    }
  }

  /** The case's query with all its claims, true or false. */
  private static Node node(JsonNode labelled) throws IOException {
    Map<String, Object> model =
        Map.of(
            "sql",
            labelled.get("sql"),
            "ensures",
            labelled.get("claims").findValues("clause"),
            "on_unproved",
            "warn");
    Path folder = Files.createTempDirectory("surety-case");
    Path file = folder.resolve("surety.yml");
    try {
      JSON.writeValue(
          file.toFile(),
          Map.of("sources", labelled.get("sources"), "models", Map.of("result", model)));
      return Project.at(folder).node("result");
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }
}
