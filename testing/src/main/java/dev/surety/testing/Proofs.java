package dev.surety.testing;

import dev.surety.ClauseReport;
import dev.surety.ModelReport;
import dev.surety.Node;
import dev.surety.Report;
import dev.surety.Verdict;
import dev.surety.core.plan.Lists;
import java.util.ArrayList;
import java.util.List;

/** The assertion on verdicts. */
final class Proofs {
  private Proofs() {}

  static void assertComplete(Node node) {
    Report report = node.report();
    List<String> open = new ArrayList<>();
    for (ModelReport step : report.models()) {
      for (ClauseReport link : unproved(step.requires())) {
        open.add(line(step, "requires of " + link.subject() + ":", link));
      }
      unproved(step.ensures()).forEach(clause -> open.add(line(step, "ensures", clause)));
    }
    if (!open.isEmpty()) {
      String summary =
          "the contract of " + node.name() + " is not proved\n" + String.join("", open);
      throw new AssertionError((summary + "\n" + report.diagnosticsText()).stripTrailing());
    }
  }

  private static List<ClauseReport> unproved(List<ClauseReport> clauses) {
    return Lists.filter(clauses, clause -> clause.verdict() != Verdict.PROVED);
  }

  private static String line(ModelReport step, String role, ClauseReport clause) {
    return String.format(
        "  %s: %s %s %s\n", clause.verdict().label(), step.name(), role, clause.clause());
  }
}
