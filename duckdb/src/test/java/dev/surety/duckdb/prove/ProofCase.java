package dev.surety.duckdb.prove;

import dev.surety.core.plan.Lists;
import dev.surety.core.prove.Certificates;
import dev.surety.core.result.ModelResult;
import dev.surety.core.smt.Solver;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;

/**
 * One query of a file of cases. A line that starts with "table" declares a source for the queries
 * below it, up to the next heading; "query" starts a case; "+" is a true claim, "-" a false one,
 * and "?" a false one that is not shown to be. The claim "safe" is that the query cannot raise.
 */
final class ProofCase {
  static final String SAFE = "safe";

  private final List<String> sources;
  private final String query;
  private final List<String> claims = new ArrayList<>();

  private ProofCase(List<String> sources, String query) {
    this.sources = List.copyOf(sources);
    this.query = query;
  }

  static List<ProofCase> read(String... files) throws IOException {
    List<ProofCase> cases = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    for (String file : files) {
      try (InputStream in = ProofCase.class.getResourceAsStream("/prove/" + file + ".txt")) {
        for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
          if (line.startsWith("#")) {
            sources.clear();
          } else if (line.startsWith("table ")) {
            sources.add(line.substring("table ".length()));
          } else if (line.startsWith("query ")) {
            cases.add(new ProofCase(sources, line.substring("query ".length())));
          } else if (!line.isBlank()) {
            cases.get(cases.size() - 1).claims.add(line.strip());
          }
        }
      }
    }
    return cases;
  }

  List<String> claims() {
    return claims;
  }

  ModelResult verify(Solver solver, @Nullable Certificates certificates) {
    return verify(new Script(solver, certificates, sources));
  }

  ModelResult verifyByProofsAlone() {
    return verify(Script.forProofsAlone(sources));
  }

  private ModelResult verify(Script script) {
    List<String> clauses =
        Lists.filter(
            Lists.map(claims, claim -> claim.substring(2)), clause -> !clause.equals(SAFE));
    return script.model("result", query, clauses.toArray(String[]::new));
  }

  @Override
  public String toString() {
    return query;
  }
}
